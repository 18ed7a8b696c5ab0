/* Explains how two builds part, and makes sure that their speed is not the cause. */
#include <inttypes.h>
#include <string.h>

#include "formats/golden.h"
#include "game/compare/values.h"
#include "game/compare/verdict.h"
#include "game/explore/presses.h"
#include "game/jig/likeness.h"

static const char *const side_names[SIDES] = {"old", "new"};

/* ---- How they part ---- */

static void describe_pictures(jig_t *const jigs[SIDES], buffer_t *text) {
  golden_t old = {0};
  picture_t new;
  jig_screen(jigs[OLD], &old.picture);
  jig_screen(jigs[NEW], &new);
  buffer_printf(text, "\npicture: ");
  if (golden_matches(&old, &new))
    buffer_printf(text, "the contrast went from %u to %u", jig_contrast(jigs[OLD]),
                  jig_contrast(jigs[NEW]));
  else
    golden_describe_difference(&old, &new, text);
}

static void describe_sound(jig_t *const jigs[SIDES], buffer_t *text) {
  char tones[SIDES][32];
  for (side_t side = OLD; side < SIDES; side++)
    snprintf(tones[side], sizeof tones[side], jig_tone(jigs[side]) > 0 ? "%.0f Hz" : "no tone",
             jig_tone(jigs[side]));
  if (strcmp(tones[OLD], tones[NEW]) == 0)
    buffer_printf(text, "\nsound: the speaker moves differently within the frame");
  else
    buffer_printf(text, "\nsound: %s in the old build, and %s in the new", tones[OLD], tones[NEW]);
}

static void describe_saves(jig_t *const jigs[SIDES], heartbeat_t heartbeat, buffer_t *text) {
  uint32_t in_fx = jig_first_fx_difference(jigs[OLD], jigs[NEW]);
  if (in_fx < FX_BYTES)
    buffer_printf(text, "\nsaves: the FX flash differs from address 0x%06" PRIX32, in_fx);
  twin_variable_t byte = {
      .objects[OLD] = {SPACE_EEPROM, .type = type_builtin("u8", &(problem_t){""})}};
  for (uint32_t address = 0; address < EEPROM_BYTES; address++) {
    byte.objects[OLD].address = address;
    byte.objects[NEW] = byte.objects[OLD];
    if (!values_differ(jigs, &byte)) continue;
    buffer_printf(text, "\nsaves: the EEPROM differs from address %" PRIu32, address);
    divergence_describe_writers(jigs, &byte, heartbeat, text);
    return;
  }
}

static void describe_variable(void *context, const twin_variable_t *scalar) {
  buffer_printf(context, "\nvariable: %s", scalar->name);
}

static void describe_parts(pair_t *pair, heartbeat_t heartbeat, buffer_t *text) {
  jig_t **jigs = pair->jigs;
  if (pair_parts_by(pair, PART_PICTURE)) describe_pictures(jigs, text);
  if (pair_parts_by(pair, PART_SOUND)) describe_sound(jigs, text);
  if (pair_parts_by(pair, PART_SAVES)) describe_saves(jigs, heartbeat, text);
  if (pair_parts_by(pair, PART_LED)) {
    uint8_t old[3], new[3];
    jig_led(jigs[OLD], old);
    jig_led(jigs[NEW], new);
    buffer_printf(
        text,
        "\nled: red, green and blue are %u, %u, %u in the old build, and %u, %u, %u in the new",
        old[0], old[1], old[2], new[0], new[1], new[2]);
  }
  if (pair_parts_by(pair, PART_PACE))
    buffer_printf(
        text, "\npace: the frame is meant to last %.1f ms in the old build, and %.1f ms in the new",
        (double)jig_steady_clock(jigs[OLD])->last_frame.length / CYCLES_PER_MS,
        (double)jig_steady_clock(jigs[NEW])->last_frame.length / CYCLES_PER_MS);
  for (size_t i = 0; i < pair->variable_count; i++)
    values_compare(jigs, &pair->variables[i], describe_variable, text);
  if (pair_parts_by(pair, PART_FAULT)) {
    side_t side = pair->has_failed[OLD] ? OLD : NEW;
    buffer_printf(text, "\nonly the %s build fails: ", side_names[side]);
    jig_describe_failure(jigs[side], text);
  }
  if (pair_parts_by(pair, PART_STOPPED)) {
    side_t side = jig_frame(jigs[OLD]) < jig_frame(jigs[NEW]) ? OLD : NEW;
    buffer_printf(text, "\nonly the %s build shows the picture; the %s is still at ",
                  side_names[!side], side_names[side]);
    jig_describe_here(jigs[side], text);
  }
}

/* ---- Causes that are no change of the source ---- */

static bool is_same_ram(jig_t *const jigs[SIDES]) {
  uint8_t ram[SIDES][RAM_BYTES] = {0};
  for (side_t side = OLD; side < SIDES; side++)
    jig_read(jigs[side], SPACE_DATA, RAM_START, ram[side], jig_static_size(jigs[side]));
  return memcmp(ram[OLD], ram[NEW], RAM_BYTES) == 0;
}

/* Sets the old build against itself, under a clock that lets its loops spin for longer. A count of
 * such spins may not show at once, so if it is there the two play on. */
static bool test_speed(const comparison_t *comparison, uint64_t seed, const keys_t *after,
                       verdict_t *verdict, problem_t *problem) {
  game_options_t options[SIDES] = {comparison->options, comparison->options};
  options[OLD].seed = options[NEW].seed = seed;
  options[NEW].is_clock_sluggish = true;
  scoped_pair_t pair = {.ignored = comparison->ignored};
  const char *games[SIDES] = {comparison->games[OLD], comparison->games[OLD]};
  if (!pair_open(&pair, games, options, problem)) return false;
  twin_verdict_t with_itself = pair_play(&pair, verdict->route, NULL, NULL);
  if (with_itself == TWIN_AGREES && !is_same_ram(pair.jigs))
    with_itself = pair_play(&pair, after, NULL, NULL);
  if (with_itself != TWIN_DIFFERS) return true;

  verdict->kind = VERDICT_UNSURE;
  const steady_clock_t *clock = jig_steady_clock(pair.jigs[OLD]);
  buffer_printf(&verdict->text,
                "\nspeed alone may be the cause: at another speed, the old build parts from itself "
                "in frame %" PRIu64,
                pair.frame);
  if (!clock->forced_ticks) return true;
  buffer_printf(&verdict->text,
                "\nit does something, such as count or draw random numbers, on each turn of a loop "
                "that waits for a timer, around ");
  jig_describe_pc(pair.jigs[OLD], clock->forced_at, &verdict->text);
  return true;
}

/* What a stray pointer or an unset variable gives depends on the layout. */
static bool test_memory(const comparison_t *comparison, uint64_t seed, verdict_t *verdict,
                        problem_t *problem) {
  comparison_t checked = *comparison;
  checked.options.check = true;
  scoped_pair_t pair = {0};
  if (!comparison_open(&checked, seed, &pair, problem)) return false;
  pair_play(&pair, verdict->route, NULL, NULL);
  for (side_t side = OLD; side < SIDES; side++) {
    const fault_log_t *log = jig_faults(pair.jigs[side]);
    const fault_t *fault = pair.has_failed[side] && log->fatal.cause ? &log->fatal : NULL;
    for (size_t i = log->noted_count; !fault && i-- > 0;)
      if (log->noted[i].cause) fault = &log->noted[i];
    if (!fault) continue;
    buffer_printf(&verdict->text,
                  "\non the way, the checker finds this in the %s build, which may be the cause: ",
                  side_names[side]);
    jig_describe_fault(pair.jigs[side], fault, &verdict->text);
    break;
  }
  return true;
}

/* ---- The whole ---- */

/* They follow the parting, for the cost and the test of speed. */
static bool add_random_presses(keys_t *keys, uint64_t seed, const explore_plan_t *plan) {
  enum { MOST_FRAMES = 1200, SHARE_OF_EFFORT = 10, FRAMES_OF_STYLE = 120 };
  random_t random = {seed};
  presses_t presses;
  for (unsigned frame = 0; frame < MOST_FRAMES && frame <= plan->effort / SHARE_OF_EFFORT;
       frame++) {
    if (frame % FRAMES_OF_STYLE == 0) presses = presses_begin(&random, plan->buttons, 0);
    if (!keys_append(keys, (keys_step_t){1, KEYS_FRAMES, presses_next(&presses, &random)}))
      return false;
  }
  return true;
}

static void describe_size(const comparison_t *comparison, const comparison_outcome_t *outcome,
                          buffer_t *text) {
  if (outcome->size.kind == FINDING_NONE) {
    buffer_printf(text, "\nit comes during the inputs that were played first");
    return;
  }
  buffer_printf(text, "\nfound after %" PRIu64 " frame%s; it takes ", outcome->size.found_after,
                PLURAL(outcome->size.found_after));
  explore_describe_size(&outcome->size, text);
  buffer_printf(text, comparison->first_keys.count ? " after the inputs that were played first"
                                                   : " from power-on");
}

bool verdict_explain_parting(const comparison_t *comparison, const comparison_outcome_t *outcome,
                             heartbeat_t heartbeat, verdict_t *verdict, problem_t *problem) {
  pair_t *pair = &verdict->pair;
  buffer_t *text = &verdict->text;
  verdict->kind = VERDICT_DIFFERENT;
  verdict->route = &outcome->routes[ROUTE_PARTING];
  scoped_keys_t after = {0}, whole = {0};
  scoped_buffer_t variables = {0};
  if (!add_random_presses(&after, outcome->seed, &comparison->plan) ||
      !keys_extend(&whole, verdict->route) || !keys_extend(&whole, &after) ||
      !cost_measure(pair, &whole, 1, outcome->usage, heartbeat, &verdict->cost) ||
      !divergence_find(pair, verdict->route, heartbeat, &verdict->divergence, &variables))
    return problem_out_of_memory(problem);
  if (!pair->parts)
    return problem_set(problem, "a difference did not replay, which is a bug in ardujig");

  buffer_printf(text, "the builds part in frame %" PRIu64, pair->frame);
  jig_describe_buttons(pair->jigs[NEW], text);
  describe_parts(pair, heartbeat, text);
  describe_size(comparison, outcome, text);
  buffer_printf(text, "%s", buffer_text(&variables));
  return test_speed(comparison, outcome->seed, &after, verdict, problem) &&
         (pair_parts_by(pair, PART_FAULT) ||
          test_memory(comparison, outcome->seed, verdict, problem));
}
