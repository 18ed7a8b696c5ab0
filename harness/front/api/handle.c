#include "front/api/handle.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "game/measure/blame.h"
#include "os/file.h"

bool handle_stop(ardujig_t *game, ardujig_status_t status, const char *format, ...) {
  if (game->status != ARDUJIG_OK) return false;
  game->status = status;
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(&game->message, format, arguments);
  va_end(arguments);
  if (status != ARDUJIG_FAILED) return false;
  buffer_printf(&game->message, "\nframe %" PRIu64, jig_frame(game->jig));
  jig_describe_buttons(game->jig, &game->message);
  return false;
}

bool handle_fail_run(ardujig_t *game) {
  if (jig_failure(game->jig)->kind == JIG_OUT_OF_MEMORY) return handle_error(game, "out of memory");
  scoped_buffer_t text = {0};
  blame_describe_failure(game->jig, (heartbeat_t){0}, &text);
  return handle_fail(game, "%s", buffer_text(&text));
}

bool handle_can_drive(ardujig_t *game) {
  return handle_is_ok(game) &&
         (!game->in_test ||
          handle_error(game, "a test or a rule may look at the game, but not drive it"));
}

scope_t *handle_scope(ardujig_t *game) {
  if (handle_is_ok(game) && !jig_scope(game->jig)) handle_error(game, "out of memory");
  return handle_is_ok(game) ? jig_scope(game->jig) : NULL;
}

static jig_t *open_jig(const char *path, const ardujig_options_t *given, problem_t *problem) {
  game_options_t options = {.seed = given->seed,
                            .eeprom = given->eeprom,
                            .flash = given->flash,
                            .flash_save = given->flash_save,
                            .types = given->types,
                            .check = given->check,
                            .steady_clock = given->steady_clock,
                            .frame_end = given->frame_end,
                            .work_while = given->work_while,
                            .engine = given->simavr_engine     ? JIG_ENGINE_SIMAVR
                                      : given->portable_engine ? JIG_ENGINE_PORTABLE
                                                               : JIG_ENGINE_FAST};
  for (const char *const *name = given->allow; name && *name; name++)
    if (!option_read(game_option_named("allow"), *name, &options, problem)) return NULL;
  /* A program may have an image whose name is "random" or a number. */
  path_t image = path_format("./%s", options.eeprom ? options.eeprom : "");
  if (options.eeprom && !game_eeprom_is_file(options.eeprom) &&
      file_status(image.text).kind == FILE_REGULAR)
    options.eeprom = image.text;
  return jig_open(path, &options, problem);
}

static bool note_frame(void *context, const probe_frame_t *frame) {
  ardujig_t *game = context;
  game->is_budget_unchecked = false;
  game->has_worked |= frame->work > 0;
  return true;
}

ardujig_t *ardujig_open(const char *path, const ardujig_options_t *options) {
  ardujig_t *game = calloc(1, sizeof *game);
  if (game) game->jig = open_jig(path, options ? options : &(ardujig_options_t){0}, &game->problem);
  if (!game || !handle_check(game, game->jig)) return game;
  game->observer = (jig_observer_t){.on_frame = note_frame, .context = game};
  jig_observe(game->jig, &game->observer);
  return game;
}

void ardujig_close(ardujig_t *game) {
  if (!game) return;
  jig_close(game->jig);
  for (rule_t *rule = game->rules, *next; rule; rule = next) {
    next = rule->next;
    free(rule);
  }
  buffer_free(&game->message);
  buffer_free(&game->text);
  buffer_free(&game->serial);
  texts_free(&game->warnings);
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
