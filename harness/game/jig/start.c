/* From a game's options to the game at power-on. */
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "game/jig/internal.h"
#include "os/file.h"

static bool name_option(const game_options_t *options, const char *flag, problem_t *problem) {
  if (options->is_from_command_line) return problem_prefix(problem, "--%s: ", flag);
  return problem_prefix(problem, "%s: ", game_option_key(game_option_named(flag)).text);
}

/* Tools save only as much of the EEPROM as was used, so the rest stays blank. */
static bool read_eeprom(const char *path, uint8_t *eeprom, problem_t *problem) {
  scoped_buffer_t contents = {0};
  if (!file_read(path, EEPROM_BYTES, &contents, problem)) return false;
  memset(eeprom, 0xFF, EEPROM_BYTES);
  memcpy(eeprom, contents.data, contents.size);
  return contents.size > 0 || problem_set(problem, "%s: the EEPROM image is empty", path);
}

static bool make_eeprom(const game_options_t *options, uint8_t *eeprom, problem_t *problem) {
  const char *text = options->eeprom ? options->eeprom : "255";
  if (game_eeprom_is_file(text)) return read_eeprom(text, eeprom, problem);
  uint64_t byte;
  if (option_is_number(text, &byte)) {
    memset(eeprom, (uint8_t)byte, EEPROM_BYTES);
    return byte <= UINT8_MAX ||
           problem_set(problem, "expected a byte from 0 to 255, got %s", text) ||
           name_option(options, "eeprom", problem);
  }
  random_t random = {~options->seed};
  for (int i = 0; i < EEPROM_BYTES; i++) eeprom[i] = (uint8_t)random_below(&random, 256);
  return true;
}

bool jig_power_on(jig_t *jig, problem_t *problem) {
  board_start(jig->board, &jig->setup);
  board_snapshot_free(jig->at_power_on);
  jig->at_power_on = board_save(jig->board);
  return jig->at_power_on || problem_out_of_memory(problem);
}

static bool start_checker(jig_t *jig, problem_t *problem) {
  jig->checker = jig_symbols(jig) ? board_start_checker(jig->board, jig_symbols(jig)) : NULL;
  jig_probes(jig)->checker = jig->checker;
  return jig->checker || problem_out_of_memory(problem);
}

bool jig_set_frame_end(jig_t *jig, const char *function, problem_t *problem) {
  if (!jig_symbols(jig)) return problem_out_of_memory(problem);
  return symbols_function_address(jig_symbols(jig), function, &jig->setup.frame_end, problem) &&
         jig_power_on(jig, problem);
}

/* "0x100", or "0x100..0x101". */
static bool is_address_range(const char *text, uint64_t *from, uint64_t *to) {
  char first[32];
  const char *dots = strstr(text, "..");
  snprintf(first, sizeof first, "%.*s", (int)strcspn(text, dots ? "." : ""), text);
  return option_is_number(first, from) && option_is_number(dots ? dots + 2 : text, to);
}

bool jig_set_work_while(jig_t *jig, const char *place, problem_t *problem) {
  object_t flag = {.space = SPACE_DATA};
  uint64_t from, to;
  if (!is_address_range(place, &from, &to)) {
    if (!jig_scope(jig)) return problem_out_of_memory(problem);
    if (!scope_locate(jig_scope(jig), place, &flag, problem)) return false;
    from = flag.address;
    to = from + object_size(&flag) - 1;
  }
  if (flag.space != SPACE_DATA || from < RAM_START || to < from || to >= RAM_END)
    return problem_set(problem, "%s is not a place of known size in RAM", place);
  unsigned end_bit = (flag.bit_offset + flag.bit_size) % 8U;
  jig->setup.work_flag = (uint16_t)from;
  jig->setup.work_flag_size = (uint16_t)(to + 1 - from);
  jig->setup.work_flag_skips[0] = (uint8_t)((1U << flag.bit_offset) - 1);
  jig->setup.work_flag_skips[1] = (uint8_t)(end_bit ? 0xFFU << end_bit : 0);
  return jig_power_on(jig, problem);
}

bool jig_start(jig_t *jig, const game_options_t *options, problem_t *problem) {
  if (!make_eeprom(options, jig->eeprom, problem) || !jig_load_fx(jig, options, problem))
    return false;
  scope_close(jig->scope);
  jig->scope = NULL;
  history_assign(&jig->history, NULL);
  jig->history_lost = false;
  jig->start_id++;
  jig->checker = NULL;
  jig->progress = (progress_t){0};
  jig->attached = (attached_t){0};
  *jig_probes(jig) = (probes_t){0};
  *board_faults(jig->board) = (fault_log_t){.allowed = options->allowed};
  jig->setup = (board_setup_t){.seed = options->seed,
                               .eeprom = jig->eeprom,
                               .fx = jig->fx,
                               .fx_start = jig->fx_start,
                               .cart = jig->fx_layout.cart};
  if (options->steady_clock)
    jig->setup.clock = options->is_clock_sluggish ? CLOCK_STEADY_SLUGGISH : CLOCK_STEADY;
  if ((options->check && !start_checker(jig, problem)) || !jig_power_on(jig, problem)) return false;

  if (options->types && !jig_scope(jig)) return problem_out_of_memory(problem);
  if (options->types && !scope_add_types(jig_scope(jig), options->types, problem)) return false;
  if (options->frame_end && !jig_set_frame_end(jig, options->frame_end, problem))
    return name_option(options, "frame-end", problem);
  if (options->work_while && !jig_set_work_while(jig, options->work_while, problem))
    return name_option(options, "work-while", problem);
  return true;
}
