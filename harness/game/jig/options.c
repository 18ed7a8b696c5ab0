#include "game/jig/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "formats/escape.h"
#include "os/path.h"

#define AT(field) .offset = offsetof(game_options_t, field)

const option_t game_option_table[] = {
    {"seed", "N", "Seed ADC noise and every other source of chance", OPTION_NUMBER, AT(seed),
     .most = INT64_MAX},
    {"allow", "FAULT", "Tolerate a kind of fault, such as bad-write; may be repeated", OPTION_SET,
     AT(allowed), .choices = fault_names, .noun = "fault"},
    {"eeprom", "FILE", "Start with this EEPROM image, a byte to fill it with, or 'random'",
     OPTION_FILE, AT(eeprom)},
    {"flash", "FILE", "Put this game data in the FX flash", OPTION_FILE, AT(flash)},
    {"flash-save", "FILE", "Put this save data in the FX flash", OPTION_FILE, AT(flash_save)},
    {"types", "PATH", "Take types from an object file, or a folder of them", OPTION_FILE,
     AT(types)},
    {"frame-end", "FUNCTION", "End a frame when this function or address returns", OPTION_TEXT,
     AT(frame_end)},
    {"work-while", "VARIABLE", "Count as work the time when this variable or address is not 0",
     OPTION_TEXT, AT(work_while)},
    {"check", NULL, "Look for stray pointers, unset values and misuse of the heap or hardware",
     OPTION_FLAG, AT(check)},
    {"steady-clock", NULL,
     "Stop the timers while the game works, so that its speed changes nothing", OPTION_FLAG,
     AT(steady_clock)},
    {"engine", "ENGINE", "Emulate with fast (the default), portable, or simavr, the reference",
     OPTION_CHOICE, AT(engine),
     .choices = (const char *const[]){"fast", "simavr", "portable", NULL}},
    {0},
};
_Static_assert(COUNT_OF(game_option_table) == GAME_RESULT_OPTIONS + 2, "only the engine follows");

const option_t *game_option_named(const char *name) {
  const option_t *option = game_option_table;
  while (strcmp(option->name, name) != 0) option++;
  return option;
}

option_key_t game_option_key(const option_t *option) {
  option_key_t key = {""};
  for (size_t i = 0; option->name[i]; i++)
    key.text[i] = (char)(option->name[i] == '-' ? '_' : option->name[i]);
  return key;
}

bool game_eeprom_is_file(const char *eeprom) {
  return strcmp(eeprom, "random") != 0 && !option_is_number(eeprom, &(uint64_t){0});
}

void game_options_transfer(message_t *message, game_options_t *options) {
  message_value(message, options); /* Its pointers are replaced below. */
  for (const option_t *option = game_option_table; option->name; option++)
    if (option_is_text(option)) message_text(message, option_field(option, options));
}

void game_options_format_flags(const game_options_t *options, buffer_t *text) {
  for (const option_t *option = game_option_table; option < game_option_table + GAME_RESULT_OPTIONS;
       option++) {
    const void *field = option_field(option, options);
    if (option_is_text(option)) option_format(text, option->name, *(const char *const *)field);
    if (option->kind == OPTION_FLAG && *(const bool *)field)
      buffer_printf(text, " --%s", option->name);
    if (option->kind == OPTION_NUMBER && *(const uint64_t *)field)
      buffer_printf(text, " --%s %" PRIu64, option->name, *(const uint64_t *)field);
    for (size_t i = 0; option->kind == OPTION_SET && option->choices[i]; i++)
      if (*(const uint32_t *)field >> i & 1) option_format(text, option->name, option->choices[i]);
  }
}

void game_options_format_again(const game_options_t *options, const char *game, const char *keys,
                               buffer_t *text) {
  buffer_printf(text, "again: ardujig run");
  escape_shell_word(text, game);
  option_format(text, "keys", keys);
  game_options_format_flags(options, text);
}

/* The absolute path as seen from the folder of `script`. */
static path_t path_from(const char *script, const char *path) {
  path_t folder = path_resolve(script), up = {""};
  for (char *slash; (slash = strrchr(folder.text, '/')); up = path_format("%s../", up.text)) {
    *slash = '\0';
    const char *below = path_below(folder.text, path);
    if (below) return path_format("%s%s", up.text, below);
  }
  return path_format("%s", path);
}

static void format_string(const char *value, bool is_path, const char *script, buffer_t *text) {
  path_t spelt = is_path ? path_resolve(value) : path_format("%s", value);
  if (is_path && script) spelt = path_from(script, spelt.text);
  escape_lua_string(text, spelt.text, strlen(spelt.text));
}

void game_options_format_scenario(const game_options_t *options, const char *game, buffer_t *text) {
  game_options_format_beside(options, game, NULL, text);
}

void game_options_format_beside(const game_options_t *options, const char *game, const char *script,
                                buffer_t *text) {
  buffer_printf(text, "firmware = ");
  format_string(game, true, script, text);
  for (const option_t *option = game_option_table; option < game_option_table + GAME_RESULT_OPTIONS;
       option++) {
    const void *field = option_field(option, options);
    const char *value = option_is_text(option) ? *(const char *const *)field : NULL;
    uint32_t set = option->kind == OPTION_SET ? *(const uint32_t *)field : 0;
    if (option->kind == OPTION_FLAG && *(const bool *)field)
      buffer_printf(text, ", %s = true", game_option_key(option).text);
    if (!value && !set && option->kind != OPTION_NUMBER) continue;
    buffer_printf(text, ", %s = ", game_option_key(option).text);
    bool is_fill = value && field == &options->eeprom && !game_eeprom_is_file(value);
    if (option->kind == OPTION_NUMBER)
      buffer_printf(text, "%" PRId64, *(const int64_t *)field);
    else if (is_fill && isdigit((unsigned char)*value))
      buffer_printf(text, "%s", value);
    else if (value)
      format_string(value, option->kind == OPTION_FILE && !is_fill, script, text);
    for (unsigned i = 0; set >> i; i++)
      if (set >> i & 1)
        buffer_printf(text, "%s\"%s\"%s", set % (1U << i) ? ", " : "{ ", option->choices[i],
                      set >> i == 1 ? " }" : "");
  }
}
