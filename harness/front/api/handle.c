#include "front/api/handle.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "game/measure/replay_profile.h"

static void set_status(ardujig_t *game, ardujig_status_t status, const char *format,
                       va_list arguments) {
  if (game->status != ARDUJIG_OK) return;
  char text[4096];
  vsnprintf(text, sizeof text, format, arguments);
  game->status = status;
  buffer_printf(&game->message, "%s", text);
  if (status != ARDUJIG_FAILED) return;

  buffer_printf(&game->message, "\nframe %" PRIu64, jig_frame(game->jig));
  if (jig_buttons(game->jig))
    buffer_printf(&game->message, ", holding %s since frame %" PRIu64,
                  keys_label(jig_buttons(game->jig)).text, jig_buttons_since(game->jig));
}

bool handle_error(ardujig_t *game, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_status(game, ARDUJIG_ERROR, format, arguments);
  va_end(arguments);
  return false;
}

bool handle_fail(ardujig_t *game, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_status(game, ARDUJIG_FAILED, format, arguments);
  va_end(arguments);
  return false;
}

bool handle_fail_run(ardujig_t *game) {
  if (jig_failure(game->jig)->kind == JIG_OUT_OF_MEMORY) return handle_error(game, "out of memory");
  buffer_t text = {0};
  jig_describe_failure(game->jig, &text);
  jig_blame_budget(game->jig, NULL, &text);
  handle_fail(game, "%s", buffer_text(&text));
  buffer_free(&text);
  return false;
}

bool handle_can_drive(ardujig_t *game) {
  return handle_is_ok(game) &&
         (!game->in_test ||
          handle_error(game, "a test or a rule may look at the game, but not drive it"));
}

static bool read_memory(void *jig, probe_space_t space, uint32_t address, void *bytes,
                        size_t size) {
  return jig_read(jig, space, address, bytes, size);
}

scope_t *handle_scope(ardujig_t *game) {
  if (!handle_is_ok(game)) return NULL;
  if (!game->scope && jig_symbols(game->jig))
    game->scope = scope_open(jig_symbols(game->jig), (memory_t){read_memory, game->jig});
  if (!game->scope) handle_error(game, "out of memory");
  return game->scope;
}

static bool find_names(ardujig_t *game, const ardujig_options_t *options, jig_setup_t *setup,
                       problem_t *problem) {
  if (!options->frame_end && !options->work_while) return true;
  if (!handle_scope(game)) return problem_out_of_memory(problem);
  if (options->frame_end && !symbols_function_address(jig_symbols(game->jig), options->frame_end,
                                                      &setup->frame_end, problem))
    return problem_prefix(problem, "frame_end: ");
  if (!options->work_while) return true;

  object_t flag;
  if (!scope_find(game->scope, options->work_while, &flag, problem))
    return problem_prefix(problem, "work_while: ");
  if (flag.space != SPACE_DATA || flag.bit_size)
    return problem_set(problem, "work_while: %s is not a whole number of bytes in RAM",
                       options->work_while);
  setup->work_while.address = (uint16_t)flag.address;
  setup->work_while.size = (uint16_t)object_size(&flag);
  return true;
}

static bool start(ardujig_t *game, const char *path, const ardujig_options_t *options,
                  problem_t *problem) {
  jig_setup_t setup = {.seed = options->seed,
                       .eeprom = options->eeprom ? JIG_EEPROM_FILE : JIG_EEPROM_BLANK,
                       .eeprom_path = options->eeprom,
                       .fx_data_path = options->flash,
                       .fx_save_path = options->flash_save};
  for (const char *const *name = options->allow; name && *name; name++)
    if (!fault_set_add(&setup.allowed, *name, problem)) return false;
  game->jig = jig_open(path, options->simavr_engine ? JIG_ENGINE_SIMAVR : JIG_ENGINE_FAST, problem);
  return game->jig && find_names(game, options, &setup, problem) &&
         jig_start(game->jig, &setup, problem);
}

static void close_jig(ardujig_t *game) {
  if (game->scope) scope_close(game->scope);
  jig_close(game->jig);
  game->scope = NULL;
  game->jig = NULL;
}

ardujig_t *ardujig_open(const char *path, const ardujig_options_t *options) {
  ardujig_t *game = calloc(1, sizeof *game);
  problem_t problem;
  if (!game || start(game, path, options ? options : &(ardujig_options_t){0}, &problem))
    return game;
  close_jig(game);
  handle_error(game, "%s", problem.message);
  return game;
}

void ardujig_close(ardujig_t *game) {
  if (!game) return;
  close_jig(game);
  for (rule_t *rule = game->rules, *next; rule; rule = next) {
    next = rule->next;
    free(rule);
  }
  buffer_free(&game->message);
  buffer_free(&game->text);
  free(game->stats);
  free(game);
}

ardujig_status_t ardujig_status(const ardujig_t *game) {
  return game ? game->status : ARDUJIG_ERROR;
}

const char *ardujig_message(const ardujig_t *game) {
  return !game || game->message.failed ? "out of memory" : buffer_text(&game->message);
}

void ardujig_clear(ardujig_t *game) {
  if (!game || !game->jig) return;
  game->status = ARDUJIG_OK;
  buffer_free(&game->message);
}
