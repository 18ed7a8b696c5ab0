/* `screen:text`, and the ways in which a script names a font. */
#include "base/array.h"
#include "game/text/reader.h"
#include "os/path.h"
#include "script/calls/shared.h"
#include "script/views/views.h"

enum { FONT = 2, STEPS_PER_READING = 5000, SPRITE_HEADER_BYTES = 2 };

static font_order_t check_order(lua_State *lua) {
  font_order_t order = {.first = ' '};
  if (lua_getfield(lua, FONT, "characters") != LUA_TNIL)
    order.list = script_check_string(lua, -1, "'characters'", "a string such as \"0123456789\"");
  if (lua_getfield(lua, FONT, "first") == LUA_TNIL) return order;
  if (order.list) script_error(lua, "give a font 'first' or 'characters', not both");
  if (lua_type(lua, -1) == LUA_TSTRING && lua_rawlen(lua, -1) == 1)
    order.first = (uint8_t)*lua_tostring(lua, -1);
  else
    order.first = (uint8_t)script_check_integer(lua, -1, "'first', unless one character,", 0, '~');
  return order;
}

static bool is_side(unsigned pixels) { return pixels >= 1 && pixels <= FONT_MOST_SIDE; }

/* An array of glyphs gives their width by its type, and a sprite in its first two bytes. Returns
 * how many bytes come before the glyphs. */
static size_t find_size(const view_range_t *table, const uint8_t *bytes, font_t *font) {
  const type_t *element =
      table->type && table->type->kind == TYPE_ARRAY ? table->type->target : NULL;
  if (element && element->kind == TYPE_ARRAY) {
    if (!font->width) font->width = (int)element->size / ((font->height + 7) / 8 + !font->height);
    return 0;
  }
  if (table->size <= SPRITE_HEADER_BYTES || !is_side(bytes[0]) || !is_side(bytes[1]) ||
      (font->width && font->width != bytes[0]) || (font->height && font->height > bytes[1]) ||
      (table->size - SPRITE_HEADER_BYTES) % (bytes[0] * ((bytes[1] + 7U) / 8)))
    return 0;
  font->width = bytes[0];
  font->height = bytes[1];
  return SPRITE_HEADER_BYTES;
}

static void read_table(lua_State *lua, int source, font_order_t order, font_t *font) {
  view_range_t table = view_check_range(lua, source);
  uint8_t bytes[FLASH_BYTES];
  if (!jig_read(scenario_of(lua)->jig, table.space, table.address, bytes, table.size))
    script_error(lua, "the font does not fit in %s", space_name(table.space));
  size_t header = find_size(&table, bytes, font);
  if (!font->height) font->height = 8;
  if (!is_side((unsigned)font->width))
    script_error(lua, "the font's table does not say how wide a glyph is; give its 'width'");
  problem_t problem;
  view_check(lua, font_from_table(font, bytes + header, table.size - header, order, &problem),
             "the font", &problem);
}

static void read_source(lua_State *lua, int source, font_t *font) {
  font->width = (int)script_integer_field(lua, FONT, "width", 0, 1, FONT_MOST_SIDE);
  font->height = (int)script_integer_field(lua, FONT, "height", 0, 1, FONT_MOST_SIDE);
  font_order_t order = check_order(lua);
  if (lua_type(lua, source) != LUA_TSTRING ||
      !path_has_extension(lua_tostring(lua, source), ".png")) {
    read_table(lua, source, order, font);
    return;
  }
  if (!font->width || !font->height)
    script_error(lua, "give the 'width' and 'height' of one glyph in the picture");
  problem_t problem;
  script_check(lua, font_from_picture(font, script_push_path(lua, source), order, &problem),
               &problem);
}

/* Its source comes first: "font", or { "font", width = 5 }. */
static void check_font(lua_State *lua, font_t *font) {
  static const char *const names[] = {"width", "height", "advance", "first", "characters"};
  int source = script_split_options(lua, FONT, names, COUNT_OF(names));
  int advance = (int)script_integer_field(lua, FONT, "advance", 0, 1, SCREEN_WIDTH);
  if (lua_isnil(lua, source) && script_push_keys(lua, FONT) > (advance != 0))
    script_error(lua, "name the font's table or picture first, as in { \"font\", width = 5 }");
  if (!lua_isnil(lua, source))
    read_source(lua, source, font);
  else if (!font_find_usual(font, jig_image(scenario_of(lua)->jig)->flash))
    script_error(lua, "this game does not have Arduboy2's font; name its own table or a picture "
                      "of it, as in screen:text { \"font\", width = 3 }");
  font->advance = advance;
}

static int text(lua_State *lua) {
  const picture_t *picture = screen_check(lua);
  font_t font = {0};
  if (lua_isnone(lua, FONT))
    lua_newtable(lua);
  else if (lua_isnil(lua, FONT))
    script_refuse(lua, FONT, "the font", "a name or a table");
  check_font(lua, &font);
  script_spend(lua, STEPS_PER_READING);
  buffer_t *lines = script_text(lua);
  font_read_screen(picture, &font, lines);
  if (lines->failed) script_error(lua, "out of memory");
  lua_pushstring(lua, buffer_text(lines));
  return 1;
}

static void add_to_screens(lua_State *lua) {
  static const luaL_Reg methods[] = {{"text(font)", text}, {NULL, NULL}};
  class_define(lua, SCREEN_CLASS, NULL, methods, NULL);
}

const script_module_t text_module = {.open = add_to_screens};
