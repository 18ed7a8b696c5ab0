#include "game/physics/study.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"
#include "formats/raster.h"
#include "os/file.h"

enum { KINDS = 1 << FLAW_SNAG | 1 << FLAW_POP, MOST_SPOTS = 50000 };

static bool claim(const study_t *study, const char *stem, const char *extension, path_t *path,
                  problem_t *problem) {
  return finding_files_claim(&study->files, path_format("%s%s", stem, extension).text, path,
                             problem);
}

static bool claim_first_files(study_t *study, problem_t *problem) {
  static const char *const fixed[] = {"-start.keys", "-start.png", ".html", NULL};
  static const finding_names_t names = {"physics", fixed, .kinds = flaw_names};
  const study_plan_t *plan = study->plan;
  return finding_files_open(&study->files, &names, plan->reports, plan->game, plan->keys_path,
                            problem) &&
         claim(study, "-start", ".keys", &study->opening_path, problem) &&
         claim(study, "-start", ".png", &study->screen_path, problem) &&
         claim(study, "", ".html", &study->page_path, problem);
}

/* ---- The body ---- */

static bool read_body(void *context, body_state_t *state) {
  const study_t *study = context;
  const coordinate_t *x = &study->location.x, *y = &study->location.y;
  state->x = body_read_number(study->jig, &x->variable) / x->units;
  if (y->variable.type) state->y = body_read_number(study->jig, &y->variable) / fabs(y->units);
  return true;
}

static bool play_first_keys(study_t *study, problem_t *problem) {
  const char *path = study->plan->keys_path;
  scoped_keys_t keys = {0};
  if (path && !keys_load(&keys, path, problem)) return false;
  if (jig_play(study->jig, &keys)) return true;
  scoped_buffer_t text = {0};
  jig_describe_failure(study->jig, &text);
  return problem_set(problem, "%s: the game fails while these are played: %s", path,
                     buffer_text(&text));
}

static bool explain_no_hero(const study_plan_t *plan, problem_t *problem) {
  if (plan->x)
    problem_set(problem, "%s: left and right never moved '%s'", plan->game, plan->x);
  else
    problem_set(
        problem,
        "%s: could not tell where the hero is: no number in RAM both follows left and right "
        "and moves him on the screen\nname his place with --x and --y",
        plan->game);
  return problem_append(problem,
                        "\nif a title or menu is in the way, give --keys with a recording that "
                        "ends in play; `ardujig play --record` makes one");
}

static bool find_body(study_t *study, problem_t *problem) {
  bool is_in_play;
  location_t *location = &study->location;
  if (!play_first_keys(study, problem) || !study_read_places(study, problem)) return false;
  if (!locate_in_play(study->jig, location, &is_in_play) ||
      !jig_inputs(study->jig, &study->opening, &(bool){true}))
    return problem_out_of_memory(problem);
  if (!is_in_play) return explain_no_hero(study->plan, problem);
  study_name_places(study);
  if (!location->x.units) location->x.units = location->y.units ? fabs(location->y.units) : 1;
  if (!location->y.units) location->y.units = fabs(location->x.units);
  study->body = (body_t){read_body, .context = study, .has_y = location->y.variable.type,
                         .is_y_up = location->y.units < 0, .step = -1};
  return body_read(&study->body, &study->start);
}

/* The screen, with a frame round what was taken for the hero. */
static bool save_screen(const study_t *study, problem_t *problem) {
  enum { SCALE = 4 };
  const box_t *box = &study->location.box;
  rgba_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
  picture_t screen;
  jig_screen(study->jig, &screen);
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++) {
      int outside =
          (int)fmax(fmax(box->left - x, x - box->right), fmax(box->top - y, y - box->bottom));
      uint8_t shade = screen.shade[y][x];
      pixels[y][x] = study->location.has_box && outside == 2 ? (rgba_t){255, 60, 60, 255}
                                                             : (rgba_t){shade, shade, shade, 255};
    }
  return raster_save(&(raster_t){SCREEN_WIDTH, SCREEN_HEIGHT, pixels[0]}, SCALE,
                     study->screen_path.text, problem);
}

static bool measure(study_t *study, problem_t *problem) {
  experiment_t experiment = experiment_begin(study->jig, &study->body);
  tracks_t tracks;
  tracks_find(&experiment, &tracks);
  study->can_rest = tracks.can_rest;
  study->has_run = feel_measure_run(&experiment, &tracks, &study->run);
  feel_measure_jump(&experiment, &tracks, &study->jump);
  tracks_free(&tracks);
  return experiment_end(&experiment) || problem_out_of_memory(problem);
}

/* ---- The search ---- */

static void note_spot(void *context, const trail_t *trail) {
  study_t *study = context;
  spot_t spot = {(float)floor(trail->now.x / SPOT_SIZE) * SPOT_SIZE + 0.0F,
                 (float)floor(trail->now.y / SPOT_SIZE) * SPOT_SIZE + 0.0F};
  if (trail->now.is_alive && trail_length(trail) > 1 && study->spot_count < MOST_SPOTS &&
      key_set_add(&study->spots_seen,
                  random_mix((uint64_t)(int64_t)spot.x) + (uint64_t)(int64_t)spot.y))
    array_add(&study->spots, &study->spot_count, &study->spot_capacity, &spot, sizeof spot);
}

static bool write_scenario(const study_t *study, const study_finding_t *finding, const keys_t *keys,
                           problem_t *problem) {
  buffer_t text = {0};
  buffer_printf(&text, "scenario(\"no %s at (%.0f, %.0f)\",\n  { ", flaw_names[finding->flaw.kind],
                finding->flaw.x, finding->flaw.y);
  game_options_format_scenario(&study->plan->options, study->plan->game, &text);
  buffer_printf(&text, " }, function(game)\n");
  explore_format_play(&study->opening, &text);
  buffer_printf(&text, "  ");
  study_format_body(study, &text);
  buffer_printf(&text, "\n  body:check { keys = ");
  explore_format_keys(keys, &text);
  buffer_printf(&text, " }\nend)\n");
  return file_write_buffer(finding->scenario.text, &text, problem);
}

static bool is_listed(const study_t *study, const flaw_t *flaw) {
  enum { SAME_PLACE = 8 };
  for (size_t i = 0; i < study->finding_count; i++) {
    const flaw_t *other = &study->findings[i].flaw;
    if (other->kind == flaw->kind && hypot(other->x - flaw->x, other->y - flaw->y) < SAME_PLACE)
      return true;
  }
  return false;
}

static bool add_finding(study_t *study, const finding_t *found, problem_t *problem) {
  flaw_replay_t replay;
  if (!flaw_replay(study->jig, &study->body, KINDS, &found->keys, &replay))
    return problem_out_of_memory(problem);
  study->fault_count += replay.has_failed;
  if (!replay.has_flaw || is_listed(study, &replay.flaw)) return true;

  study_finding_t *finding = &study->findings[study->finding_count];
  *finding = (study_finding_t){replay.flaw, .frames = found->frames, .presses = found->presses};
  path_t stem = path_format("-%s-%zu", flaw_names[replay.flaw.kind], ++study->finding_count);
  if (!claim(study, stem.text, ".keys", &finding->keys, problem) ||
      !claim(study, stem.text, ".lua", &finding->scenario, problem) ||
      !claim(study, stem.text, ".png", &finding->picture, problem))
    return false;
  scoped_keys_t whole = {0};
  if (!keys_extend(&whole, &study->opening) || !keys_extend(&whole, &found->keys))
    return problem_out_of_memory(problem);
  return keys_save(&whole, finding->keys.text, problem) &&
         write_scenario(study, finding, &found->keys, problem) &&
         flaw_save_picture(&replay, &study->body, finding->picture.text, problem);
}

/* A game that never sleeps can be many times slower to emulate. */
static uint64_t choose_effort(const study_t *study) {
  enum { USUAL = 60000, IF_NEVER_ASLEEP = 12000 };
  const probe_frame_t *frame = jig_last_frame(study->jig);
  if (study->plan->effort) return study->plan->effort;
  return frame->awake < frame->period ? USUAL : IF_NEVER_ASLEEP;
}

static bool search(study_t *study, problem_t *problem) {
  explore_plan_t plan = {.seed = study->plan->options.seed,
                         .buttons = ALL_BUTTONS,
                         .depth = FLAW_USUAL_DEPTH,
                         .effort = choose_effort(study),
                         .failure_shrinking = choose_effort(study) / 10,
                         .finds_all = true};
  watcher_t watcher = {study->jig, &study->body, KINDS, note_spot, .context = study};
  explore_outcome_t outcome = {0};
  jig_snapshot_t *start = jig_save(study->jig);
  bool is_fine =
      start ? flaw_search(&watcher, &plan, &outcome, problem) : problem_out_of_memory(problem);
  study->tally = outcome.tally;
  for (size_t i = 0; is_fine && i < outcome.finding_count; i++) {
    is_fine = add_finding(study, &outcome.findings[i], problem);
    jig_restore(study->jig, start);
  }
  jig_snapshot_free(start);
  explore_outcome_free(&outcome);
  return is_fine;
}

bool study_make(study_t *study, const study_plan_t *plan, problem_t *problem) {
  study->plan = plan;
  study->jig = jig_open(plan->game, &plan->options, problem);
  return study->jig && claim_first_files(study, problem) && find_body(study, problem) &&
         keys_save(&study->opening, study->opening_path.text, problem) &&
         save_screen(study, problem) && measure(study, problem) &&
         (!study->body.has_y || search(study, problem)) && study_write_page(study, problem);
}

void study_free(study_t *study) {
  finding_files_close(&study->files);
  jig_close(study->jig);
  keys_free(&study->opening);
  for (axis_t axis = 0; axis < AXIS_COUNT; axis++) buffer_free(&study->names[axis]);
  free(study->spots);
  key_set_free(&study->spots_seen);
}
