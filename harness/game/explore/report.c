/* The report of a parallel search. Each finding is described from a replay of its own keys on a
 * game that has just been opened. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/text.h"
#include "game/explore/finding_files.h"
#include "game/explore/parallel.h"
#include "os/file.h"
#include "os/process.h"

typedef struct {
  const parallel_search_t *search;
  finding_files_t files;
  buffer_t *text;
  texts_t causes; /* Of the failures so far. Two that were found apart may shrink to the same. */
  size_t hangs, warnings;
} report_t;

/* One finding, after its replay. */
typedef struct {
  const parallel_search_t *search;
  const seeded_finding_t *found;
  game_options_t options; /* With its seed. */
  jig_t *jig;
  keys_t keys;    /* From power-on. */
  char cause[48]; /* In the names of its files. */
  bool is_hang;
  const char *warning; /* Its kind, if it is one. */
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

static void name_cause(replayed_t *replay, const fault_t *fault) {
  unsigned place = fault->cause ? fault->cause >> 8 : fault->pc;
  snprintf(replay->cause, sizeof replay->cause, "%s-%04x", fault_name(fault->kind), place);
}

/* The checker may stop the replay before the hang or fault that was found, at what caused it. */
static void describe_failure(replayed_t *replay) {
  const jig_failure_t *failure = jig_failure(replay->jig);
  replay->options.check = failure->kind == JIG_FAULT && failure->fault.cause;
  replay->is_hang = replay->found->finding.kind == FINDING_HANG && !replay->options.check;
  buffer_printf(&replay->text, "FAIL  ");
  if (replay->is_hang) {
    snprintf(replay->cause, sizeof replay->cause, "hang-%04x", jig_pc(replay->jig));
    buffer_printf(&replay->text, "hang at ");
    jig_describe_here(replay->jig, &replay->text);
    buffer_printf(&replay->text,
                  ": after frame %" PRIu64 " no picture came in a minute, whatever was pressed",
                  jig_frame(replay->jig));
  } else {
    name_cause(replay, &failure->fault);
    jig_describe_failure(replay->jig, &replay->text);
  }
}

static void describe_warning(replayed_t *replay, const fault_t *warning) {
  name_cause(replay, warning);
  replay->warning = fault_name(warning->kind);
  buffer_printf(&replay->text, "WARN  ");
  jig_describe_fault(replay->jig, warning, &replay->text);
  jig_describe_backtrace(replay->jig, warning, &replay->text);
}

/* Returns false if the finding did not come again. */
static bool replay_and_describe(replayed_t *replay) {
  const finding_t *finding = &replay->found->finding;
  jig_stop_at_warning(replay->jig, finding->warning);
  bool has_failed = !jig_play(replay->jig, &finding->keys);
  if (has_failed == (finding->kind == FINDING_MAXIMUM)) return false;
  if (finding->warning)
    describe_warning(replay, &jig_failure(replay->jig)->fault);
  else
    (has_failed ? describe_failure : describe_maximum)(replay);
  return true;
}

static bool write_scenario(const replayed_t *replay, const char *path, problem_t *problem) {
  buffer_t text = {0};
  buffer_printf(&text, "scenario(\"plays the inputs that led to %s\",\n  { ", replay->cause);
  game_options_format_scenario(&replay->options, replay->search->game, &text);
  buffer_printf(&text, " }, function(game)\n");
  explore_format_play(&replay->keys, &text);
  if (replay->warning)
    buffer_printf(&text,
                  "  for _, warning in ipairs(game.warnings) do\n"
                  "    expect(warning.kind, warning.message):differs(\"%s\")\n"
                  "  end\n",
                  replay->warning);
  buffer_printf(&text, "end)\n");
  return file_write_buffer(path, &text, problem);
}

static bool claim(const report_t *report, const replayed_t *replay, const char *extension,
                  path_t *path, problem_t *problem) {
  return finding_files_claim(&report->files, path_format("-%s.%s", replay->cause, extension).text,
                             path, problem);
}

static bool replay_and_write(report_t *report, replayed_t *replay, problem_t *problem) {
  const finding_t *finding = &replay->found->finding;
  bool should_fail = finding->kind != FINDING_MAXIMUM;
  if (!replay_and_describe(replay))
    return problem_set(problem, "a finding did not replay, which is a bug in ardujig");
  if (!keys_extend(&replay->keys, &replay->search->first_keys) ||
      !keys_extend(&replay->keys, &finding->keys))
    return problem_out_of_memory(problem);
  if (texts_have(&report->causes, replay->cause)) {
    replay->text.size = 0;
    return true;
  }
  if (should_fail && !texts_add(&report->causes, replay->cause))
    return problem_out_of_memory(problem);
  report->hangs += replay->is_hang;
  report->warnings += replay->warning != NULL;
  buffer_printf(&replay->text, "\nit takes ");
  explore_describe_size(finding, &replay->text);
  buffer_printf(&replay->text,
                replay->search->first_keys.count ? " after --keys" : " from power-on");

  path_t keys, scenario;
  if (!claim(report, replay, "keys", &keys, problem) ||
      !keys_save(&replay->keys, keys.text, problem))
    return false;
  buffer_printf(&replay->text, "\n");
  game_options_format_again(&replay->options, replay->search->game, keys.text, &replay->text);
  if (!should_fail) return true;
  if (!claim(report, replay, "lua", &scenario, problem) ||
      !write_scenario(replay, scenario.text, problem))
    return false;
  buffer_printf(&replay->text, "\nas a scenario: %s", scenario.text);
  return true;
}

static bool report_finding(report_t *report, const seeded_finding_t *found, problem_t *problem) {
  buffer_t *text = report->text;
  replayed_t replay = {report->search, found, .options = report->search->options};
  replay.options.seed = found->seed;
  if (found->finding.warning || found->finding.kind == FINDING_MAXIMUM)
    replay.options.check = found->finding.needs_checker;
  replay.jig = parallel_search_open_game(report->search, &replay.options, problem);
  bool is_written = replay.jig && replay_and_write(report, &replay, problem);
  text_hang(text, "      ", replay.text.data, replay.text.size);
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
  size_t hangs = report->hangs, warnings = report->warnings;
  size_t faults = report->causes.count - hangs - warnings;
  if (faults + hangs == 0)
    buffer_printf(text, "\nno fault%s was found, which is no proof that there is none",
                  report->search->plan.reports_hangs ? " or hang" : "");
  else
    buffer_printf(text, "\n%zu fault%s and %zu hang%s found", faults, PLURAL(faults), hangs,
                  PLURAL(hangs));
  if (warnings) buffer_printf(text, "; %zu warning%s", warnings, PLURAL(warnings));
  buffer_printf(text, "\n");
}

/* Before the search began: the warnings of the first keys, and what could not be checked. */
static bool describe_start(report_t *report, problem_t *problem) {
  jig_t *jig = parallel_search_open_game(report->search, &report->search->options, problem);
  if (!jig) return false;
  const fault_log_t *log = jig_faults(jig);
  for (const fault_t *fault = log->noted; fault < log->noted + log->noted_count; fault++) {
    if (!fault_is_warning(fault->kind)) continue;
    buffer_printf(report->text, "note: during --keys, ");
    jig_describe_fault(jig, fault, report->text);
    buffer_printf(report->text, "\n");
  }
  scoped_buffer_t unchecked = {0};
  jig_describe_unchecked(jig, &unchecked);
  if (unchecked.size) buffer_printf(report->text, "note: %s\n", buffer_text(&unchecked));
  jig_close(jig);
  return true;
}

bool parallel_search_report(const parallel_search_t *search, const char *reports, buffer_t *text,
                            problem_t *problem) {
  static const char *const maxima[] = {"-slowest.keys", "-deepest.keys", NULL};
  const char *kinds[FAULT_KIND_COUNT + 2] = {"hang"};
  memcpy(kinds + 1, fault_names, FAULT_KIND_COUNT * sizeof *kinds);
  const finding_names_t names = {"explore", maxima, .kinds = kinds};
  report_t report = {search, .text = text};
  bool good =
      finding_files_open(&report.files, &names, reports, search->game, search->keys_path, problem);
  for (size_t i = 0; good && i < search->failure_count; i++)
    good = report_finding(&report, &search->failures[i], problem);
  if (good && search->maximum.finding.kind != FINDING_NONE)
    good = report_finding(&report, &search->maximum, problem);
  good = good && describe_start(&report, problem);
  if (good) describe_summary(&report, text);
  finding_files_close(&report.files);
  texts_free(&report.causes);
  return good;
}
