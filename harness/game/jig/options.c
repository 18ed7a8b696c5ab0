/* From the options of `run` and `profile` to a game at power-on. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "game/run/run.h"
#include "program/scope/scope.h"

/* Decimal, or hexadecimal after 0x. */
static bool is_number(const char *text, unsigned long *number) {
  char *end;
  *number = strtoul(text, &end, text[0] == '0' && tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
  return isdigit((unsigned char)text[0]) && !*end;
}

static bool choose_eeprom(const char *text, jig_setup_t *setup, problem_t *problem) {
  unsigned long byte;
  if (is_number(text, &byte)) {
    setup->eeprom = JIG_EEPROM_FILL;
    setup->eeprom_fill = (uint8_t)byte;
    return byte <= UINT8_MAX ||
           problem_set(problem, "--eeprom: expected a byte from 0 to 255, got %s", text);
  }
  setup->eeprom = strcmp(text, "random") == 0 ? JIG_EEPROM_RANDOM : JIG_EEPROM_FILE;
  setup->eeprom_path = text;
  return true;
}

static bool find_work_while(const symbols_t *symbols, const char *name, jig_setup_t *setup,
                            problem_t *problem) {
  unsigned long address, size = 1;
  if (!is_number(name, &address)) {
    scope_t *scope = scope_open(symbols, (memory_t){0});
    if (!scope) return problem_out_of_memory(problem);
    object_t object;
    bool found = scope_find(scope, name, &object, problem);
    if (found) {
      address = object.space == SPACE_DATA && !object.bit_size ? object.address : RAM_END;
      size = object_size(&object);
    }
    scope_close(scope);
    if (!found) return false;
  }
  if (address >= RAM_END || size == 0 || size > RAM_END - address)
    return problem_set(problem, "%s is not a whole number of bytes in RAM", name);
  setup->work_while.address = (uint16_t)address;
  setup->work_while.size = (uint16_t)size;
  return true;
}

static bool find_names(const run_t *run, jig_setup_t *setup, problem_t *problem) {
  const char *work_while = run->settings->work_while, *frame_end = run->settings->frame_end;
  if (!work_while && !frame_end) return true;
  const symbols_t *symbols = jig_symbols(run->jig);
  if (!symbols) return problem_out_of_memory(problem);
  if (work_while && !find_work_while(symbols, work_while, setup, problem))
    return problem_prefix(problem, "--work-while: ");
  if (frame_end && !symbols_function_address(symbols, frame_end, &setup->frame_end, problem))
    return problem_prefix(problem, "--frame-end: ");
  return true;
}

bool run_start(run_t *run, const arguments_t *arguments, problem_t *problem) {
  const run_settings_t *settings = run->settings;
  jig_setup_t setup = {.seed = arguments->seed,
                       .allowed = arguments->allowed,
                       .fx_data_path = settings->flash,
                       .fx_save_path = settings->flash_save};
  if (settings->eeprom && !choose_eeprom(settings->eeprom, &setup, problem)) return false;
  run->seed = arguments->seed;
  run->jig = jig_open(arguments->operands[0], arguments->engine, problem);
  return run->jig && find_names(run, &setup, problem) && jig_start(run->jig, &setup, problem);
}
