/* The report of a parallel search. Each finding is described from a replay of its own keys on a
 * game that has just been opened. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/text.h"
#include "game/explore/parallel.h"
#include "os/file.h"
#include "os/path.h"
#include "os/process.h"

typedef char cause_name_t[32];

/* The failures that have been reported. Two that were found apart may shrink to the same. */
typedef struct {
  cause_name_t causes[PARALLEL_MOST_FAILURES];
  size_t count, hangs;
} reported_t;

/* One finding, after its replay. */
typedef struct {
  const parallel_search_t *search;
  const seeded_finding_t *found;
  const char *reports;
  game_options_t options; /* With its seed. */
  jig_t *jig;
  keys_t keys;        /* From power-on. */
  cause_name_t cause; /* In the names of its files. */

  buffer_t text;
} replayed_t;

static void describe_maximum(replayed_t *replay) {
  const probe_frame_t *frame = jig_last_frame(replay->jig);
  bool is_stack = replay->search->plan.maximize == EXPLORE_STACK;
  snprintf(replay->cause, sizeof replay->cause, is_stack ? "deepest" : "slowest");
  if (is_stack)
    buffer_printf(&replay->text, "deepest stack: %u bytes", frame->stack);
  else
    buffer_printf(&replay->text, "slowest frame: %" PRIu64 " cycles of work (%.2f ms)", frame->work,
                  (double)frame->work / CYCLES_PER_MS);
  buffer_printf(&replay->text, ", in frame %" PRIu64, frame->number);
  if (!is_stack && !frame->waited)
    buffer_printf(&replay->text, "\nno waiting was recognised in it, so all of it counts as work");
}

static void describe_failure(replayed_t *replay) {
  const fault_t *fault = &jig_failure(replay->jig)->fault;
  buffer_printf(&replay->text, "FAIL  ");
  if (replay->found->finding.kind == FINDING_HANG) {
    snprintf(replay->cause, sizeof replay->cause, "hang-%04x", jig_pc(replay->jig));
    buffer_printf(&replay->text, "hang at ");
    jig_describe_pc(replay->jig, jig_pc(replay->jig), &replay->text);
    buffer_printf(&replay->text,
                  ": after frame %" PRIu64 " no picture came in a minute, whatever was pressed",
                  jig_frame(replay->jig));
  } else {
    snprintf(replay->cause, sizeof replay->cause, "%s-%04x", fault_name(fault->kind), fault->pc);
    jig_describe_failure(replay->jig, &replay->text);
  }
}

static bool write_scenario(const replayed_t *replay, const char *path, problem_t *problem) {
  buffer_t text = {0};
  buffer_printf(&text, "scenario(\"plays the inputs that led to %s\",\n  { ", replay->cause);
  game_options_format_scenario(&replay->options, replay->search->game, &text);
  buffer_printf(&text, " }, function(game)\n");
  explore_format_play(&replay->keys, &text);
  buffer_printf(&text, "end)\n");
  return file_write_buffer(path, &text, problem);
}

static path_t path_of(const replayed_t *replay, const char *extension) {
  const char *name = path_name(replay->search->game), *dot = strrchr(name, '.');
  return path_format("%s/explore/%.*s-%s.%s", replay->reports,
                     (int)(dot ? (size_t)(dot - name) : strlen(name)), name, replay->cause,
                     extension);
}

static bool add_if_new(reported_t *reported, const replayed_t *replay) {
  for (size_t i = 0; i < reported->count; i++)
    if (strcmp(reported->causes[i], replay->cause) == 0) return false;
  memcpy(reported->causes[reported->count++], replay->cause, sizeof replay->cause);
  reported->hangs += replay->found->finding.kind == FINDING_HANG;
  return true;
}

static bool replay_and_write(replayed_t *replay, reported_t *reported, problem_t *problem) {
  const finding_t *finding = &replay->found->finding;
  bool should_fail = finding->kind != FINDING_MAXIMUM;
  if (jig_play(replay->jig, &finding->keys) == should_fail)
    return problem_set(problem, "a finding did not replay, which is a bug in ardujig");
  if (!keys_extend(&replay->keys, &replay->search->first_keys) ||
      !keys_extend(&replay->keys, &finding->keys))
    return problem_out_of_memory(problem);
  (should_fail ? describe_failure : describe_maximum)(replay);
  if (should_fail && !add_if_new(reported, replay)) {
    replay->text.size = 0;
    return true;
  }
  buffer_printf(&replay->text, "\nit takes ");
  explore_describe_size(finding, &replay->text);
  buffer_printf(&replay->text,
                replay->search->first_keys.count ? " after --keys" : " from power-on");

  path_t keys = path_of(replay, "keys"), scenario = path_of(replay, "lua");
  if (!keys_save(&replay->keys, keys.text, problem)) return false;
  buffer_printf(&replay->text, "\n");
  game_options_format_again(&replay->options, replay->search->game, keys.text, &replay->text);
  if (!should_fail) return true;
  if (!write_scenario(replay, scenario.text, problem)) return false;
  buffer_printf(&replay->text, "\nas a scenario: %s", scenario.text);
  return true;
}

static bool report_finding(const parallel_search_t *search, const seeded_finding_t *found,
                           const char *reports, reported_t *reported, buffer_t *text,
                           problem_t *problem) {
  replayed_t replay = {search, found, reports, .options = search->options};
  replay.options.seed = found->seed;
  replay.jig = parallel_search_open_game(search, &replay.options, problem);
  bool is_written = replay.jig && replay_and_write(&replay, reported, problem);
  for (text_line_t line = text_lines(replay.text.data, replay.text.size); text_next_line(&line);)
    buffer_printf(text, "%s%.*s\n", line.number > 1 ? "      " : "", (int)line.size, line.start);
  if (replay.text.size) buffer_printf(text, "\n");
  jig_close(replay.jig);
  keys_free(&replay.keys);
  buffer_free(&replay.text);
  return is_written;
}

static void describe_summary(const parallel_search_t *search, const reported_t *reported,
                             buffer_t *text) {
  explore_tally_t tally = parallel_search_tally(search);
  if (interrupt_signal()) buffer_printf(text, "interrupted; ");
  explore_describe_tally(&tally, text);
  size_t hangs = reported->hangs, faults = reported->count - hangs;
  if (reported->count == 0)
    buffer_printf(text, "\nno fault%s was found, which is no proof that there is none\n",
                  search->plan.reports_hangs ? " or hang" : "");
  else
    buffer_printf(text, "\n%zu fault%s and %zu hang%s found\n", faults, PLURAL(faults), hangs,
                  PLURAL(hangs));
}

bool parallel_search_report(const parallel_search_t *search, const char *reports, buffer_t *text,
                            problem_t *problem) {
  reported_t reported = {0};
  for (size_t i = 0; i < search->failure_count; i++)
    if (!report_finding(search, &search->failures[i], reports, &reported, text, problem))
      return false;
  if (search->maximum.finding.kind != FINDING_NONE &&
      !report_finding(search, &search->maximum, reports, &reported, text, problem))
    return false;
  describe_summary(search, &reported, text);
  return true;
}
