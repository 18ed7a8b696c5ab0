/* A route as a scenario and its pictures. */
#include <inttypes.h>
#include <string.h>

#include "formats/escape.h"
#include "formats/lua_tokens.h"
#include "front/play/route.h"
#include "os/file.h"

/* A wait has run_until's usual 600 frames, or twice what it took. */
enum { USUAL_WITHIN = 600 };

typedef struct {
  const route_t *route;
  const char *path;
  path_t stem; /* The scenario's name, and the folder of its pictures. */
  buffer_t text;
  size_t done, waits, goldens;
} writer_t;

bool route_may_save(const char *path, problem_t *problem) {
  if (!path_has_extension(path, ".lua") || strlen(path_name(path)) == strlen(".lua"))
    return problem_set(problem, "%s: a scenario's name ends in .lua", path);
  return !file_exists(path) ||
         problem_set(problem,
                     "%s: is there already, and may have been edited; delete it first, or "
                     "choose another name",
                     path);
}

static void write_string(buffer_t *text, const char *string) {
  escape_lua_string(text, string, strlen(string));
}

/* ---- Presses ---- */

static bool are_alike(keys_step_t a, keys_step_t b) {
  return a.buttons == b.buttons && a.unit == b.unit;
}

static void write_presses(writer_t *writer, size_t until) {
  scoped_keys_t keys = {0};
  for (; writer->done < until; writer->done++)
    writer->text.failed |= !keys_append(&keys, writer->route->pieces[writer->done]);
  if (keys.count == 1 && are_alike(keys.steps[0], (keys_step_t){.unit = KEYS_FRAMES})) {
    buffer_printf(&writer->text, "  game:run(%" PRIu32 ")\n", keys.steps[0].length);
  } else if (keys.count > 0) {
    buffer_printf(&writer->text, "  game:play [[\n");
    for (const keys_step_t *step = keys.steps; step < keys.steps + keys.count; step++)
      buffer_printf(&writer->text, "    %" PRIu32 "%s%s%s\n", step->length,
                    step->unit == KEYS_MS ? "ms" : "", step->buttons ? " " : "",
                    keys_label(step->buttons).text);
    buffer_printf(&writer->text, "  ]]\n");
  }
}

static void write_hold(buffer_t *text, uint8_t buttons) {
  const char *before = "  game:hold(";
  for (unsigned bit = 1; bit <= ALL_BUTTONS; bit <<= 1) {
    if (!(buttons & bit)) continue;
    buffer_printf(text, "%s\"%s\"", before, keys_label((uint8_t)bit).text);
    before = ", ";
  }
  if (buttons) buffer_printf(text, ")\n");
}

/* ---- Cues ---- */

/* Whether it can follow `game.vars.`, and so has no "::" and no keyword of Lua. */
static bool is_plain_path(const char *path) {
  token_scanner_t scanner = {path, path + strlen(path), 1};
  for (token_t token; (token = token_scan(&scanner)).kind != TOKEN_END;)
    if (token.kind != TOKEN_NAME && !token_is(&token, ".")) return false;
  return true;
}

static void write_comparison(buffer_t *text, const route_state_t *state, int64_t value) {
  const type_t *type = state->object.type;
  if (is_plain_path(state->path)) {
    buffer_printf(text, "game.vars.%s == ", state->path);
  } else {
    buffer_printf(text, "game.vars[");
    write_string(text, state->path);
    buffer_printf(text, "] == ");
  }
  if (type_enum_name(type, value))
    write_string(text, type_enum_name(type, value));
  else if (type->kind == TYPE_BOOL)
    buffer_printf(text, value ? "true" : "false");
  else
    buffer_printf(text, "%" PRId64, value);
}

static bool write_picture(writer_t *writer, const cue_t *cue, const char *kind, size_t number,
                          problem_t *problem) {
  path_t name = path_format("%s/%s-%zu.png", writer->stem.text, kind, number);
  write_string(&writer->text, name.text);
  return golden_save(cue->picture, path_beside(writer->path, name.text).text, problem);
}

/* It takes over from the last change of buttons, if what it waits for is not yet so by then. */
static bool write_wait(writer_t *writer, const cue_t *cue, problem_t *problem) {
  const keys_step_t *pieces = writer->route->pieces, last = pieces[cue->after - 1];
  size_t from = cue->after - 1;
  while (from > writer->done && from > cue->false_since && are_alike(pieces[from - 1], last))
    from--;
  write_presses(writer, from);
  write_hold(&writer->text, last.buttons);
  buffer_printf(&writer->text, "  game:run_until(function() return ");
  writer->waits++;
  if (cue->kind == CUE_VARIABLE) {
    write_comparison(&writer->text, &writer->route->states[cue->state], cue->value);
  } else {
    buffer_printf(&writer->text, "game.screen:find(");
    if (!write_picture(writer, cue, "wait", writer->waits, problem)) return false;
    buffer_printf(&writer->text, ") ~= nil");
  }
  buffer_printf(&writer->text, " end");
  if (2 * (cue->after - from) > USUAL_WITHIN)
    buffer_printf(&writer->text, ", { within = %zu }", 2 * (cue->after - from));
  buffer_printf(&writer->text, ")\n%s", last.buttons ? "  game:release()\n" : "");
  writer->done = cue->after;
  return true;
}

static bool write_golden(writer_t *writer, const cue_t *cue, buffer_t *notes, problem_t *problem) {
  write_presses(writer, cue->after);
  buffer_printf(&writer->text, "  expect(game.screen):matches(");
  if (!write_picture(writer, cue, "golden", ++writer->goldens, problem)) return false;
  buffer_printf(&writer->text, ")\n%s", cue->after < writer->route->piece_count ? "\n" : "");
  if (cue->is_unsteady)
    buffer_printf(notes,
                  "note: golden %zu is another picture if the first press comes a little later, as "
                  "when that seeds random numbers, so a change of timing will break it\n",
                  writer->goldens);
  return true;
}

static bool write_body(writer_t *writer, buffer_t *notes, problem_t *problem) {
  const route_t *route = writer->route;
  for (const cue_t *cue = route->cues; cue < route->cues + route->cue_count; cue++)
    if (!(cue->kind == CUE_GOLDEN ? write_golden(writer, cue, notes, problem)
                                  : write_wait(writer, cue, problem)))
      return false;
  write_presses(writer, route->piece_count);
  return true;
}

bool route_save(const route_t *route, const jig_t *jig, const game_options_t *options,
                const char *path, buffer_t *notes, problem_t *problem) {
  if (!route_may_save(path, problem)) return false;
  const char *name = path_name(path);
  writer_t writer = {route, path,
                     .stem = path_format("%.*s", (int)(strlen(name) - strlen(".lua")), name)};
  /* An empty file first makes the folder, from which the game's path is spelt. */
  if (!file_write(path, "", 0, problem)) return false;
  buffer_printf(&writer.text, "-- Recorded by `ardujig play`. Edit it as you like.\nscenario(");
  write_string(&writer.text, writer.stem.text);
  buffer_printf(&writer.text, ", { ");
  game_options_format_beside(options, jig_path(jig), path, &writer.text);
  buffer_printf(&writer.text, " }, function(game)\n");
  bool is_whole = write_body(&writer, notes, problem);
  buffer_printf(&writer.text, "end)\n");
  if (writer.waits == 0)
    buffer_printf(notes, "note: no state was found to wait for, so it counts every frame\n");
  buffer_printf(notes, "wrote a scenario with %zu wait%s and %zu golden%s\nagain: ardujig test",
                writer.waits, PLURAL(writer.waits), writer.goldens, PLURAL(writer.goldens));
  escape_shell_word(notes, path);
  buffer_printf(notes, "\n");
  is_whole = is_whole && file_write_buffer(path, &writer.text, problem);
  buffer_free(&writer.text);
  if (!is_whole) file_remove(path);
  return is_whole;
}
