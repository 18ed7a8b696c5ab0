/* The report of a parallel search. Each finding is described from a replay of its own keys on a
 * game that has just been opened. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/text.h"
#include "game/explore/parallel.h"
#include "os/file.h"
#include "os/process.h"

typedef struct {
  const parallel_search_t *search;
  const char *folder;
  buffer_t *text;
  texts_t causes; /* Of the failures so far. Two that were found apart may shrink to the same. */
  size_t hangs;
} report_t;

/* One finding, after its replay. */
typedef struct {
  const parallel_search_t *search;
  const seeded_finding_t *found;
  game_options_t options; /* With its seed. */
  jig_t *jig;
  keys_t keys;    /* From power-on. */
  char cause[32]; /* In the names of its files. */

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
    jig_describe_here(replay->jig, &replay->text);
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

static path_t path_of(const report_t *report, const replayed_t *replay, const char *extension) {
  const char *name = path_name(replay->search->game), *dot = strrchr(name, '.');
  return path_format("%s/explore/%.*s-%s.%s", report->folder,
                     (int)(dot ? (size_t)(dot - name) : strlen(name)), name, replay->cause,
                     extension);
}

static bool replay_and_write(report_t *report, replayed_t *replay, problem_t *problem) {
  const finding_t *finding = &replay->found->finding;
  bool should_fail = finding->kind != FINDING_MAXIMUM;
  if (jig_play(replay->jig, &finding->keys) == should_fail)
    return problem_set(problem, "a finding did not replay, which is a bug in ardujig");
  if (!keys_extend(&replay->keys, &replay->search->first_keys) ||
      !keys_extend(&replay->keys, &finding->keys))
    return problem_out_of_memory(problem);
  (should_fail ? describe_failure : describe_maximum)(replay);
  if (texts_have(&report->causes, replay->cause)) {
    replay->text.size = 0;
    return true;
  }
  if (should_fail && !texts_add(&report->causes, replay->cause))
    return problem_out_of_memory(problem);
  report->hangs += finding->kind == FINDING_HANG;
  buffer_printf(&replay->text, "\nit takes ");
  explore_describe_size(finding, &replay->text);
  buffer_printf(&replay->text,
                replay->search->first_keys.count ? " after --keys" : " from power-on");

  path_t keys = path_of(report, replay, "keys"), scenario = path_of(report, replay, "lua");
  if (!keys_save(&replay->keys, keys.text, problem)) return false;
  buffer_printf(&replay->text, "\n");
  game_options_format_again(&replay->options, replay->search->game, keys.text, &replay->text);
  if (!should_fail) return true;
  if (!write_scenario(replay, scenario.text, problem)) return false;
  buffer_printf(&replay->text, "\nas a scenario: %s", scenario.text);
  return true;
}

static bool report_finding(report_t *report, const seeded_finding_t *found, problem_t *problem) {
  buffer_t *text = report->text;
  replayed_t replay = {report->search, found, .options = report->search->options};
  replay.options.seed = found->seed;
  replay.jig = parallel_search_open_game(report->search, &replay.options, problem);
  bool is_written = replay.jig && replay_and_write(report, &replay, problem);
  for (text_line_t line = text_lines(replay.text.data, replay.text.size); text_next_line(&line);)
    buffer_printf(text, "%s%.*s\n", line.number > 1 ? "      " : "", (int)line.size, line.start);
  if (replay.text.size) buffer_printf(text, "\n");
  jig_close(replay.jig);
  keys_free(&replay.keys);
  buffer_free(&replay.text);
  return is_written;
}

static void describe_summary(const report_t *report, buffer_t *text) {
  explore_tally_t tally = parallel_search_tally(report->search);
  if (interrupt_signal()) buffer_printf(text, "interrupted; ");
  explore_describe_tally(&tally, text);
  size_t hangs = report->hangs, faults = report->causes.count - hangs;
  if (report->causes.count == 0)
    buffer_printf(text, "\nno fault%s was found, which is no proof that there is none\n",
                  report->search->plan.reports_hangs ? " or hang" : "");
  else
    buffer_printf(text, "\n%zu fault%s and %zu hang%s found\n", faults, PLURAL(faults), hangs,
                  PLURAL(hangs));
}

bool parallel_search_report(const parallel_search_t *search, const char *reports, buffer_t *text,
                            problem_t *problem) {
  report_t report = {search, reports, .text = text};
  bool good = true;
  for (size_t i = 0; good && i < search->failure_count; i++)
    good = report_finding(&report, &search->failures[i], problem);
  if (good && search->maximum.finding.kind != FINDING_NONE)
    good = report_finding(&report, &search->maximum, problem);
  if (good) describe_summary(&report, text);
  texts_free(&report.causes);
  return good;
}
