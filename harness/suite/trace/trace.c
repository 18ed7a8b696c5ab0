#include "suite/trace/trace.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "formats/base64.h"
#include "formats/json.h"
#include "formats/text.h"
#include "game/jig/planes.h"
#include "game/jig/retrace.h"
#include "os/file.h"
#include "suite/trace/excerpt.h"
#include "suite/trace/frame_log.h"
#include "suite/trace/witness.h"

enum {
  MOST_BYTES = 4500000,
  MOST_BYTES_BEFORE_PICTURES = 2500000,
  LAST_PICTURES_KEPT = 600,
  MOST_LINES = 400,
  LINES_OF_CONTEXT = 4,
};

static void write_string(buffer_t *json, const char *text, size_t size) {
  json_write_line(json, json_of_bytes(text, size));
}

static void write_column(buffer_t *json, const frame_log_t *log, const char *name, size_t offset) {
  buffer_printf(json, ",\n\"%s\":[", name);
  for (size_t i = 0; i < log->count; i++)
    buffer_printf(json, "%s%" PRIu64, i ? "," : "",
                  *(const uint64_t *)((const char *)&log->frames[i] + offset));
  buffer_printf(json, "]");
}

static void write_value_names(buffer_t *json, const type_t *type) {
  if (type->kind == TYPE_BOOL) buffer_printf(json, ",\"names\":{\"0\":\"false\",\"1\":\"true\"}");
  if (type->kind != TYPE_ENUM) return;
  buffer_printf(json, ",\"names\":{");
  for (uint32_t i = 0; i < type->count; i++) {
    buffer_printf(json, "%s\"%" PRId64 "\":", i ? "," : "", type->enumerators[i].value);
    write_string(json, type->enumerators[i].name, strlen(type->enumerators[i].name));
  }
  buffer_printf(json, "}");
}

static void write_variables(buffer_t *json, const frame_log_t *log) {
  const lanes_t *lanes = log->lanes;
  buffer_printf(json, ",\n\"variables\":[");
  size_t i = 0;
  for (; i < lanes->count && json->size < MOST_BYTES_BEFORE_PICTURES; i++) {
    const reading_t *reading = &lanes->items[i];
    buffer_printf(json, "%s\n{\"name\":", i ? "," : "");
    write_string(json, reading->path, strlen(reading->path));
    write_value_names(json, reading->object.type);
    buffer_printf(json, ",\"values\":[");
    int digits = reading->object.type->kind == TYPE_FLOAT ? 7 : 15;
    for (size_t at = 0; at < log->count; at++) {
      double value = log->values[at * lanes->count + i];
      buffer_printf(json, isfinite(value) ? "%s%.*g" : "%snull", at ? "," : "", digits, value);
    }
    buffer_printf(json, "]}");
  }
  buffer_printf(json, "],\n\"variables_failing\":%zu,\"variables_left_out\":%zu", lanes->failing,
                lanes->left_out + lanes->count - i);
}

/* The scenario's lines, as far as the run got; if there are too many, those around its end. */
static void choose_lines(const frame_log_t *log, const trace_request_t *request, uint64_t *first,
                         uint64_t *last) {
  const result_run_t *record = request->run->record;
  bool ends_here = strcmp(buffer_text(&record->file), buffer_text(&request->scenario->file)) == 0;
  uint64_t start = request->scenario->line, end = ends_here ? record->line : 0;
  if (end == 0) end = log->frames[log->count - 1].line;
  if (end == 0) end = start;
  *first = start < end ? start : end;
  *last = start < end ? end : start;
  for (size_t i = 0; i < log->count; i++) {
    uint64_t line = log->frames[i].line;
    if (line && line < *first) *first = line;
    if (line > *last) *last = line;
  }
  *last += LINES_OF_CONTEXT;
  if (*last > end + MOST_LINES / 4) *last = end + MOST_LINES / 4;
  if (*last >= *first + MOST_LINES) *first = *last - MOST_LINES + 1;
}

static void write_source(buffer_t *json, const frame_log_t *log, const trace_request_t *request) {
  uint64_t first, last;
  choose_lines(log, request, &first, &last);
  scoped_buffer_t lines = {0};
  excerpt_quote(buffer_text(&request->scenario->file), first, last, &lines);
  buffer_printf(json, ",\n\"first_line\":%" PRIu64 ",\"source\":[", first ? first : 1);
  for (text_line_t line = text_lines(lines.data, lines.size); text_next_line(&line);) {
    if (line.number > 1) buffer_printf(json, ",");
    write_string(json, line.start, line.size);
  }
  buffer_printf(json, "]");
}

/* Pictures that will not compress enough are thinned: before the last few hundred, only every
 * `step`th is kept, and stands in for those that follow it. */
static void write_pictures(buffer_t *json, frame_log_t *log, const trace_request_t *request) {
  size_t thinned = log->count > LAST_PICTURES_KEPT ? log->count - LAST_PICTURES_KEPT : 0;
  uLong size = log->count * SCREEN_BYTES;
  uLongf room = json->size < MOST_BYTES ? (MOST_BYTES - json->size) / 4 * 3 : 0, used = 0;
  uint8_t *packed = malloc(room + 1);
  int status = packed ? Z_BUF_ERROR : Z_MEM_ERROR;
  for (size_t step = 1; status == Z_BUF_ERROR && step <= LOG_MOST_FRAMES; step *= 2) {
    for (size_t at = 0; at < thinned; at++)
      if (at % step) memcpy(log->pictures[at], log->pictures[at - 1], SCREEN_BYTES);
    heartbeat_beat(request->heartbeat);
    used = room;
    status = compress(packed, &used, (const Bytef *)log->pictures, size);
    if (status == Z_OK && step > 1)
      buffer_printf(json, ",\n\"thinned\":{\"count\":%zu,\"step\":%zu}", thinned, step);
  }
  buffer_printf(json, ",\n\"pictures\":\"");
  if (status == Z_OK) base64_encode(json, packed, used);
  if (status != Z_OK) json->failed = true;
  buffer_printf(json, "\"");
  free(packed);
}

static void write_members(buffer_t *json, frame_log_t *log, const trace_request_t *request) {
  buffer_printf(json,
                "{\"format\":\"ardujig-trace\",\"version\":%d,\"first_frame\":%" PRIu64
                ",\"ends_mid_frame\":%s,\"planes\":%u",
                RESULT_VERSION, log->first_frame, log->ends_mid_frame ? "true" : "false",
                jig_is_greyscale(request->run->jig) ? PLANES_USUAL : 1U);
  buffer_printf(json,
                ",\n\"budget\":{\"from\":%" PRIu64 ",\"work\":%" PRIu64 ",\"period\":%" PRIu64
                ",\"stack\":%" PRIu64 "}",
                log->budget_from, log->budget.work, log->budget.period, log->budget.stack);
  write_column(json, log, "work", offsetof(struct logged_frame, frame.work));
  write_column(json, log, "period", offsetof(struct logged_frame, frame.period));
  write_column(json, log, "stack", offsetof(struct logged_frame, stack));
  write_column(json, log, "buttons", offsetof(struct logged_frame, buttons));
  write_column(json, log, "line", offsetof(struct logged_frame, line));
  write_source(json, log, request);
  if (request->with_profile) hotspots_write(json, log, request);
  write_variables(json, log);
  write_pictures(json, log, request);
}

/* The trace of another game, with the same lanes and no script, less its closing brace. */
static bool format_other(jig_t *jig, const lanes_t *lanes, const trace_request_t *request,
                         buffer_t *members) {
  lanes_t twins;
  lanes_in_build(lanes, request->run->jig, jig, &twins);
  result_t scenario = {0};
  trace_request_t other = {&(script_run_t){.jig = jig, .record = &scenario.run}, &scenario,
                           .heartbeat = request->heartbeat};
  frame_log_t log;
  if (frame_log_record(&log, &other, &twins)) write_members(members, &log, &other);
  frame_log_free(&log);
  return members->size && !members->failed;
}

/* The scenario's own game is given what the bug build was, so that any difference is the bug's. */
static void write_good_build(buffer_t *json, const lanes_t *lanes, const trace_request_t *request) {
  const script_run_t *run = request->run;
  scoped_buffer_t good = {0};
  if (run->good && jig_retrace(run->good, run->jig, request->heartbeat) && jig_cycle(run->good) &&
      format_other(run->good, lanes, request, &good))
    buffer_printf(json, ",\n\"good\":%s}", good.data);
}

static void write_witness(buffer_t *json, const lanes_t *lanes, const trace_request_t *request) {
  scoped_pair_t pair = {0};
  scoped_buffer_t bad = {0}, good = {0};
  if (witness_find(request->run, request->heartbeat, &pair) &&
      format_other(pair.jigs[NEW], lanes, request, &bad) &&
      format_other(pair.jigs[OLD], lanes, request, &good))
    buffer_printf(json, ",\n\"witness\":%s,\n\"good\":%s}}", bad.data, good.data);
}

static void write_trace(buffer_t *json, frame_log_t *log, const trace_request_t *request) {
  write_members(json, log, request);
  write_good_build(json, log->lanes, request);
  write_witness(json, log->lanes, request);
  buffer_printf(json, "}\n");
}

static bool save_gif(const frame_log_t *log, const trace_request_t *request, problem_t *problem) {
  /* It lingers on the failure before it loops. */
  uint64_t end = jig_cycle(request->run->jig) + CYCLES_PER_SECOND;
  if (!gif_save(log->gif, end, path_format("%s/%s.gif", request->folder, request->name).text,
                problem))
    return false;
  texts_add(&request->run->record->attachments, path_format("%s.gif", request->name).text);
  return true;
}

static bool save_json(frame_log_t *log, const trace_request_t *request, problem_t *problem) {
  buffer_t json = {0};
  write_trace(&json, log, request);
  if (!file_write_buffer(path_format("%s/%s.json", request->folder, request->name).text, &json,
                         problem))
    return false;
  buffer_printf(&request->run->record->trace, "%s.json", request->name);
  return true;
}

/* The last run's traces are gone by now, so a file of that name is the user's. */
static bool has_room(const trace_request_t *request, const char *extension, problem_t *problem) {
  path_t path = path_format("%s/%s.%s", request->folder, request->name, extension);
  return (!file_exists(path.text) && !file_is_link(path.text)) ||
         problem_set(problem, "%s is in the way, and ardujig did not write it", path.text);
}

bool trace_save(const trace_request_t *request, problem_t *problem) {
  if (jig_cycle(request->run->jig) == 0) return true; /* There is nothing to see. */
  if (!has_room(request, "json", problem) || !has_room(request, "gif", problem)) return false;
  lanes_t lanes;
  lanes_choose(request->run, &lanes);
  frame_log_t log;
  bool saved = (frame_log_record(&log, request, &lanes) || problem_out_of_memory(problem)) &&
               save_json(&log, request, problem) &&
               (!request->with_gif || save_gif(&log, request, problem));
  frame_log_free(&log);
  return saved;
}

void trace_format(const trace_request_t *request, buffer_t *json) {
  lanes_t lanes;
  lanes_choose(request->run, &lanes);
  frame_log_t log;
  if (frame_log_record(&log, request, &lanes))
    write_trace(json, &log, request);
  else
    json->failed = true;
  frame_log_free(&log);
}
