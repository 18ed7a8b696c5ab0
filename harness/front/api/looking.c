/* The public calls that read and write memory, and read the screen and other outputs. */
#include "formats/golden.h"
#include "front/api/handle.h"
#include "game/jig/silence.h"

_Static_assert((int)ARDUJIG_EEPROM == SPACE_EEPROM && (int)ARDUJIG_FLASH == SPACE_FLASH,
               "spaces pass unchanged");

static bool find(ardujig_t *game, const char *path, object_t *object) {
  if (!handle_scope(game)) return false;
  return handle_check(game, scope_find(jig_scope(game->jig), path, object, &game->problem) &&
                                object_check(object, &game->problem));
}

static bool read_scalar(ardujig_t *game, const char *path, object_t *object, uint8_t *bytes) {
  if (!find(game, path, object)) return false;
  if (!type_is_scalar(object->type))
    return handle_error(game, "%s is a %s, not a number", path, object->type->name);
  return jig_read(game->jig, object->space, object->address, bytes, object_size(object));
}

double ardujig_get(ardujig_t *game, const char *path) {
  object_t object;
  uint8_t bytes[SCALAR_MOST_BYTES];
  return read_scalar(game, path, &object, bytes) ? object_get_number(&object, bytes) : 0;
}

int64_t ardujig_get_integer(ardujig_t *game, const char *path) {
  object_t object;
  uint8_t bytes[SCALAR_MOST_BYTES];
  if (!read_scalar(game, path, &object, bytes)) return 0;
  if (object.type->kind != TYPE_FLOAT && object.type->kind != TYPE_FIXED)
    return object_get_integer(&object, bytes);
  handle_error(game, "%s is a %s, not an integer; use ardujig_get", path, object.type->name);
  return 0;
}

static buffer_t *fresh_text(ardujig_t *game) {
  buffer_free(&game->text);
  return &game->text;
}

const char *ardujig_get_text(ardujig_t *game, const char *path) {
  object_t object;
  uint8_t bytes[FLASH_BYTES];
  if (!find(game, path, &object)) return "";
  jig_read(game->jig, object.space, object.address, bytes, object_size(&object));
  object_format(&object, bytes, fresh_text(game));
  return buffer_text(&game->text);
}

bool ardujig_set(ardujig_t *game, const char *path, double value) {
  object_t object;
  uint8_t bytes[SCALAR_MOST_BYTES];
  if (!read_scalar(game, path, &object, bytes)) return false;
  if (!object_set_number(&object, bytes, value, &game->problem))
    return handle_error(game, "%s: %s", path, game->problem.message);
  return ardujig_poke(game, (ardujig_space_t)object.space, object.address, bytes,
                      object_size(&object));
}

bool ardujig_declare(ardujig_t *game, const char *name, uint16_t address, const char *type) {
  return handle_scope(game) &&
         handle_check(game, scope_declare(jig_scope(game->jig), name, SPACE_DATA, address, type,
                                          &game->problem));
}

static bool is_space(ardujig_t *game, ardujig_space_t space) {
  return space <= ARDUJIG_FLASH || handle_error(game, "%d is not an ardujig_space_t", (int)space);
}

static bool out_of_range(ardujig_t *game, ardujig_space_t space, uint32_t address, size_t size) {
  return handle_error(game, "%zu bytes at 0x%X do not lie in %s", size, address,
                      space_name((space_t)space));
}

bool ardujig_peek(ardujig_t *game, ardujig_space_t space, uint32_t address, void *bytes,
                  size_t size) {
  if (!handle_is_ok(game) || !is_space(game, space)) return false;
  return jig_read(game->jig, (space_t)space, address, bytes, size) ||
         out_of_range(game, space, address, size);
}

bool ardujig_poke(ardujig_t *game, ardujig_space_t space, uint32_t address, const void *bytes,
                  size_t size) {
  if (!handle_can_drive(game) || !is_space(game, space)) return false;
  if (space == ARDUJIG_FLASH) return handle_error(game, "the flash cannot be written");
  return jig_write(game->jig, (space_t)space, address, bytes, size) ||
         out_of_range(game, space, address, size);
}

static bool look(ardujig_t *game, picture_t *picture) {
  if (!handle_is_ok(game)) return false;
  jig_screen(game->jig, picture);
  return true;
}

bool ardujig_pixel(ardujig_t *game, int x, int y) {
  picture_t picture;
  if (!look(game, &picture)) return false;
  if (x < 0 || x >= picture.width || y < 0 || y >= picture.height)
    return handle_error(game, "pixel (%d, %d) is off the screen", x, y);
  return picture_is_lit(&picture, x, y);
}

int ardujig_lit(ardujig_t *game) {
  picture_t picture;
  return look(game, &picture) ? picture_count_lit(&picture) : 0;
}

bool ardujig_expect_screen(ardujig_t *game, const char *png_path) {
  picture_t picture;
  golden_t golden;
  if (!look(game, &picture)) return false;
  if (!handle_check(game,
                    golden_load(&golden, png_path, picture.width, picture.height, &game->problem)))
    return false;
  if (golden_matches(&golden, &picture)) return true;
  golden_describe_difference(&golden, &picture, fresh_text(game));
  return handle_fail(game, "the screen does not match %s: %s", png_path, buffer_text(&game->text));
}

bool ardujig_save_screen(ardujig_t *game, const char *png_path) {
  picture_t picture;
  return look(game, &picture) &&
         handle_check(game, screenshot_save(&picture, 1, png_path, &game->problem));
}

const char *ardujig_serial(ardujig_t *game) {
  if (!handle_is_ok(game)) return "";
  buffer_free(&game->serial);
  jig_serial(game->jig, &game->serial);
  return buffer_text(&game->serial);
}

uint32_t ardujig_led(ardujig_t *game) {
  uint8_t rgb[3] = {0};
  if (handle_is_ok(game)) jig_led(game->jig, rgb);
  return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

double ardujig_tone(ardujig_t *game) { return handle_is_ok(game) ? jig_tone(game->jig) : 0; }

static void describe_idle_checks(const ardujig_t *game, buffer_t *text) {
  static const char never[] = "was never checked, since no frame ended after it was set";
  if (game->is_budget_unchecked) buffer_printf(text, "the budget %s\n", never);
  for (const rule_t *rule = game->rules; rule; rule = rule->next)
    if (!rule->is_checked) buffer_printf(text, "the rule \"%s\" %s\n", rule->name, never);
  if (jig_frame(game->jig) > 0 && !game->has_worked)
    buffer_printf(text, "no frame had any work, since the work_while variable was never set\n");
}

const char *ardujig_warnings(ardujig_t *game) {
  if (!handle_is_ok(game)) return "";
  const fault_log_t *log = jig_faults(game->jig);
  buffer_t *text = fresh_text(game);
  for (size_t i = 0; i < log->noted_count; i++) {
    jig_describe_fault(game->jig, &log->noted[i], text);
    buffer_printf(text, "\n");
  }
  for (size_t i = 0; i < game->warnings.count; i++)
    buffer_printf(text, "%s\n", game->warnings.items[i].data);
  if (game->in_test) return buffer_text(text);
  describe_idle_checks(game, text);
  if (silence_is_endless(game->jig, (heartbeat_t){0})) {
    silence_describe_stop(game->jig, text);
    buffer_printf(text, "\n");
  }
  return buffer_text(text);
}
