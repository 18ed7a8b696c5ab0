/* What `ardujig explore` prints and writes. Each finding is described from a replay of its own keys
 * on a game that has just been opened. */
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "front/cli/print.h"
#include "game/explore/parallel.h"
#include "os/file.h"
#include "suite/report/wording.h"

typedef char cause_name_t[32];

/* The failures that have been reported. Two that were found apart may shrink to the same. */
typedef struct {
  cause_name_t causes[SURVEY_MOST_FAILURES];
  size_t count, hangs;
} reported_t;

/* One finding, after its replay. */
typedef struct {
  const survey_t *survey;
  const seeded_finding_t *found;
  jig_t *jig;
  keys_t keys;        /* From power-on. */
  cause_name_t cause; /* In the names of its files. */
  buffer_t path;      /* Of the file that was written last. */
  buffer_t text;
} replay_t;

/* ---- Words ---- */

static void describe_maximum(replay_t *replay) {
  const probe_frame_t *frame = jig_last_frame(replay->jig);
  bool is_stack = replay->survey->plan.maximize == EXPLORE_STACK;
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

static void describe_failure(replay_t *replay) {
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

static void append_option(buffer_t *text, const char *name, const char *value) {
  if (!value) return;
  buffer_printf(text, " --%s", name);
  describe_shell_word(text, value, strlen(value));
}

static void describe_command(replay_t *replay, const char *keys_path) {
  const survey_t *survey = replay->survey;
  buffer_t *text = &replay->text;
  buffer_printf(text, "\nagain: ardujig run");
  describe_shell_word(text, jig_path(replay->jig), strlen(jig_path(replay->jig)));
  append_option(text, "keys", keys_path);
  if (replay->found->seed) buffer_printf(text, " --seed %" PRIu64, replay->found->seed);
  append_option(text, "eeprom", survey->settings->game.eeprom);
  append_option(text, "flash", survey->settings->game.flash);
  append_option(text, "flash-save", survey->settings->game.flash_save);
  for (fault_kind_t kind = 0; kind < FAULT_KIND_COUNT; kind++)
    if (survey->arguments->allowed >> kind & 1) append_option(text, "allow", fault_name(kind));
}

static void print_indented(const buffer_t *text) {
  const char *line = buffer_text(text);
  for (bool is_first = true; *line; is_first = false) {
    size_t size = strcspn(line, "\n");
    print_safely(stdout, "%s%.*s\n", is_first ? "" : "      ", (int)size, line);
    line += size + (line[size] == '\n');
  }
  putchar('\n');
}

/* ---- The scenario ---- */

/* Whole, so that the scenario runs from wherever it is pasted. */
static void format_path(buffer_t *text, const char *option, const char *path) {
  char whole[PATH_MAX];
  if (!path) return;
  buffer_printf(text, "%s = \"", option);
  for (const char *c = realpath(path, whole) ? whole : path; *c; c++)
    buffer_printf(text, iscntrl((unsigned char)*c) || strchr("\"\\", *c) ? "\\%03d" : "%c", *c);
  buffer_printf(text, "\", ");
}

static void format_options(const replay_t *replay, buffer_t *text) {
  const run_settings_t *game = &replay->survey->settings->game;
  format_path(text, "firmware", jig_path(replay->jig));
  char *end = NULL;
  if (game->eeprom && isdigit((unsigned char)*game->eeprom)) (void)strtod(game->eeprom, &end);
  if (end && !*end)
    buffer_printf(text, "eeprom = %s, ", game->eeprom);
  else if (game->eeprom && strcmp(game->eeprom, "random") == 0)
    buffer_printf(text, "eeprom = \"random\", ");
  else
    format_path(text, "eeprom", game->eeprom);
  if (game->flash || game->flash_save) {
    buffer_printf(text, "flash = { ");
    format_path(text, "data", game->flash);
    format_path(text, "save", game->flash_save);
    buffer_printf(text, "}, ");
  }
  fault_set_t allowed = replay->survey->arguments->allowed;
  if (allowed) buffer_printf(text, "allow = { ");
  for (fault_kind_t kind = 0; kind < FAULT_KIND_COUNT; kind++)
    if (allowed >> kind & 1) buffer_printf(text, "\"%s\", ", fault_name(kind));
  buffer_printf(text, "%sseed = %" PRId64, allowed ? "}, " : "", (int64_t)replay->found->seed);
}

static bool write_scenario(const replay_t *replay, const char *path, problem_t *problem) {
  buffer_t text = {0};
  buffer_printf(&text, "scenario(\"plays the inputs that led to %s\",\n  { ", replay->cause);
  format_options(replay, &text);
  buffer_printf(&text, " }, function(game)\n");
  explore_format_play(&replay->keys, &text);
  buffer_printf(&text, "end)\n");
  bool is_written = file_write_buffer(path, &text, problem);
  buffer_free(&text);
  return is_written;
}

/* ---- Each finding ---- */

static const char *make_path(replay_t *replay, const char *extension) {
  const char *game = jig_path(replay->jig), *slash = strrchr(game, '/');
  const char *name = slash ? slash + 1 : game, *dot = strrchr(name, '.');
  buffer_free(&replay->path);
  buffer_printf(&replay->path, "%s/explore/%.*s-%s.%s", replay->survey->arguments->reports,
                (int)(dot ? (size_t)(dot - name) : strlen(name)), name, replay->cause, extension);
  return buffer_text(&replay->path);
}

static bool join_keys(replay_t *replay) {
  const keys_t *parts[] = {&replay->survey->first_keys, &replay->found->finding.keys};
  for (size_t part = 0; part < 2; part++)
    for (size_t i = 0; i < parts[part]->count; i++)
      if (!keys_append(&replay->keys, parts[part]->steps[i])) return false;
  return true;
}

static bool add_if_new(reported_t *reported, const replay_t *replay) {
  for (size_t i = 0; i < reported->count; i++)
    if (strcmp(reported->causes[i], replay->cause) == 0) return false;
  memcpy(reported->causes[reported->count++], replay->cause, sizeof replay->cause);
  reported->hangs += replay->found->finding.kind == FINDING_HANG;
  return true;
}

static bool replay_and_write(replay_t *replay, reported_t *reported, problem_t *problem) {
  const finding_t *finding = &replay->found->finding;
  bool should_fail = finding->kind != FINDING_MAXIMUM;
  if (jig_play(replay->jig, &finding->keys) == should_fail)
    return problem_set(problem, "a finding did not replay, which is a bug in ardujig");
  if (!join_keys(replay)) return problem_out_of_memory(problem);
  (should_fail ? describe_failure : describe_maximum)(replay);
  if (should_fail && !add_if_new(reported, replay)) {
    replay->text.size = 0;
    return true;
  }
  buffer_printf(&replay->text, "\nit takes ");
  explore_describe_size(finding, &replay->text);
  buffer_printf(&replay->text,
                replay->survey->first_keys.count ? " after --keys" : " from power-on");

  if (!keys_save(&replay->keys, make_path(replay, "keys"), problem)) return false;
  describe_command(replay, buffer_text(&replay->path));
  if (!should_fail) return true;
  if (!write_scenario(replay, make_path(replay, "lua"), problem)) return false;
  buffer_printf(&replay->text, "\nas a scenario: %s", buffer_text(&replay->path));
  return true;
}

static bool report_finding(const survey_t *survey, const seeded_finding_t *found,
                           reported_t *reported, problem_t *problem) {
  replay_t replay = {survey, found, .jig = survey_open_game(survey, found->seed, problem)};
  bool is_written = replay.jig && replay_and_write(&replay, reported, problem);
  if (replay.text.size) print_indented(&replay.text);
  jig_close(replay.jig);
  keys_free(&replay.keys);
  buffer_free(&replay.path);
  buffer_free(&replay.text);
  return is_written;
}

static void print_summary(const survey_t *survey, const reported_t *reported,
                          bool was_interrupted) {
  explore_tally_t tally = survey_tally(survey);
  buffer_t text = {0};
  explore_describe_tally(&tally, &text);
  printf("%s%s\n", was_interrupted ? "interrupted; " : "", buffer_text(&text));
  buffer_free(&text);

  size_t hangs = reported->hangs, faults = reported->count - hangs;
  if (reported->count == 0)
    printf("no fault%s was found, which is no proof that there is none\n",
           survey->plan.reports_hangs ? " or hang" : "");
  else
    printf("%zu fault%s and %zu hang%s found\n", faults, faults == 1 ? "" : "s", hangs,
           hangs == 1 ? "" : "s");
}

bool survey_report(const survey_t *survey, bool was_interrupted, problem_t *problem) {
  reported_t reported = {0};
  for (size_t i = 0; i < survey->failure_count; i++)
    if (!report_finding(survey, &survey->failures[i], &reported, problem)) return false;
  if (survey->maximum.finding.kind != FINDING_NONE &&
      !report_finding(survey, &survey->maximum, &reported, problem))
    return false;
  print_summary(survey, &reported, was_interrupted);
  return true;
}
