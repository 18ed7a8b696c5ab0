/* The figures of `run` and `profile`, for programs. docs/formats.md lists the fields. */

#include "base/array.h"
#include "formats/json.h"
#include "game/run/run.h"

enum { RUN_JSON_VERSION = 1 };

static json_t *count_json(uint64_t count) { return json_integer((json_int_t)count); }

static json_t *spread_json(const spread_t *spread) {
  if (spread->count == 0) return json_null();
  return json_pack("{so sf so so}", "min", count_json(spread->min), "mean", spread_mean(spread),
                   "p99", count_json(spread_percentile(spread, 99)), "max",
                   count_json(spread->max));
}

static json_t *row_json(const char *key, const char *name, source_line_t line,
                        profile_cost_t cost) {
  return json_pack("{so so so so so so}", key, json_of_text(name), "file",
                   line.file ? json_of_text(line.file->path) : json_null(), "line",
                   line.file ? count_json(line.number) : json_null(), "calls",
                   count_json(cost.calls), "self", count_json(cost.self), "total",
                   count_json(cost.total));
}

static json_t *profile_json(const profile_t *profile) {
  json_t *functions = json_array(), *lines = json_array();
  for (size_t i = 0; i < profile->function_count; i++) {
    const profile_function_t *function = &profile->functions[i];
    json_array_append_new(functions,
                          row_json("name", function->name, function->declared, function->cost));
  }
  for (size_t i = 0; i < profile->line_count; i++) {
    const profile_line_t *line = &profile->lines[i];
    json_array_append_new(lines, row_json("function", profile->functions[line->function].name,
                                          line->line, line->cost));
  }
  return json_pack("{so sb so so}", "cycles", count_json(profile->cycles), "truncated",
                   profile->is_truncated, "functions", functions, "lines", lines);
}

static json_t *fault_json(const char *kind, const char *message) {
  return json_pack("{ss so}", "kind", kind, "message", json_of_text(message));
}

static json_t *warnings_json(const run_t *run) {
  jig_t *jig = run->jig;
  json_t *list = json_array();
  const fault_log_t *log = jig_faults(jig);
  for (size_t i = 0; i < log->noted_count; i++) {
    scoped_buffer_t message = {0};
    jig_describe_fault(jig, &log->noted[i], &message);
    json_array_append_new(list, fault_json(fault_name(log->noted[i].kind), buffer_text(&message)));
  }
  if (run->stop.size) json_array_append_new(list, fault_json("hang", run->stop.data));
  return list;
}

static json_t *failure_json(const run_t *run) {
  if (!run->failed) return json_null();
  const jig_failure_t *failure = jig_failure(run->jig);
  const char *other = failure->kind == JIG_NO_PICTURE ? "no-picture" : "out-of-memory";
  return fault_json(failure->kind == JIG_FAULT ? fault_name(failure->fault.kind) : other,
                    buffer_text(&run->failure));
}

void run_format_json(const run_t *run, uint64_t seed, buffer_t *text) {
  const frame_stats_t *stats = &run->stats;
  scoped_buffer_t serial = {0};
  jig_serial(run->jig, &serial);
  const struct {
    const char *key;
    json_t *value;
  } fields[] = {
      {"format", json_string("ardujig run")},
      {"version", count_json(RUN_JSON_VERSION)},
      {"game", json_of_text(jig_path(run->jig))},
      {"seed", count_json(seed)},
      {"frames", count_json(jig_frame(run->jig))},
      {"cycles", count_json(jig_cycle(run->jig))},
      {"measured_frames", count_json(stats->frames)},
      {"waiting_recognised", json_boolean(stats->frames_that_waited > 0)},
      {"work", spread_json(&stats->work)},
      {"awake", spread_json(&stats->awake)},
      {"period", spread_json(&stats->period)},
      {"worst_frame", stats->frames ? count_json(stats->worst.number) : json_null()},
      {"frame_length", count_json(run_frame_length(run))},
      {"dropped_frames", count_json(run_dropped_frames(run))},
      {"stack", count_json(run->stack)},
      {"heap", count_json(jig_heap_peak(run->jig))},
      {"ram", count_json(jig_static_size(run->jig))},
      {"flash", count_json(jig_image(run->jig)->flash_used)},
      {"presses", count_json(run->presses)},
      {"serial", json_of_bytes(buffer_text(&serial), serial.size)},
      {"warnings", warnings_json(run)},
      {"failure", failure_json(run)},
      {"profile", run->is_profiled ? profile_json(&run->whole) : json_null()},
      {"worst_frame_profile",
       run->is_profiled && stats->frames ? profile_json(&run->worst) : json_null()},
  };
  json_t *root = json_object();
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    root = json_with(root, fields[i].key, fields[i].value);
  /* ASCII keeps a game's control characters off the terminal. */
  json_write(text, root, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
  buffer_printf(text, "\n");
}
