#include "suite/trace/trace.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "formats/base64.h"
#include "os/file.h"
#include "suite/result/fields.h"
#include "suite/trace/frame_log.h"
#include "suite/trace/hotspots.h"

enum {
  MOST_BYTES = 4500000,
  MOST_BYTES_BEFORE_PICTURES = 2500000,
  LAST_PICTURES_KEPT = 600,
  SCRIPT_LIMIT = 64 << 20,
  MOST_LINES = 400,
  MOST_LINE_BYTES = 400,
  LINES_OF_CONTEXT = 4,
};

static void write_string(buffer_t *json, const char *text, size_t size) {
  fields_append(json, fields_string(text, size));
}

static void write_column(buffer_t *json, const film_t *film, const char *name, size_t offset) {
  buffer_printf(json, ",\n\"%s\":[", name);
  for (size_t i = 0; i < film->count; i++)
    buffer_printf(json, "%s%" PRIu64, i ? "," : "",
                  *(const uint64_t *)((const char *)&film->shots[i] + offset));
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

static void write_variables(buffer_t *json, const film_t *film, const views_t *views) {
  buffer_printf(json, ",\n\"variables\":[");
  size_t i = 0;
  for (; i < film->reading_count && json->size < MOST_BYTES_BEFORE_PICTURES; i++) {
    const view_reading_t *reading = views_reading(views, i);
    buffer_printf(json, "%s\n{\"name\":", i ? "," : "");
    write_string(json, reading->path, strlen(reading->path));
    write_value_names(json, reading->object.type);
    buffer_printf(json, ",\"values\":[");
    int digits = reading->object.type->kind == TYPE_FLOAT ? 7 : 15;
    for (size_t at = 0; at < film->count; at++) {
      double value = film->readings[at * film->reading_count + i];
      buffer_printf(json, isfinite(value) ? "%s%.*g" : "%snull", at ? "," : "", digits, value);
    }
    buffer_printf(json, "]}");
  }
  buffer_printf(json, "],\n\"variables_left_out\":%zu", film->reading_count - i);
}

/* The scenario's lines, as far as the run got; if there are too many, those around its end. */
static void choose_lines(const film_t *film, const trace_request_t *request, uint64_t *first,
                         uint64_t *last) {
  const result_run_t *record = request->run->record;
  bool ends_here = strcmp(buffer_text(&record->file), buffer_text(&request->scenario->file)) == 0;
  uint64_t start = request->scenario->line, end = ends_here ? record->line : 0;
  if (end == 0) end = film->shots[film->count - 1].line;
  if (end == 0) end = start;
  *first = start < end ? start : end;
  *last = start < end ? end : start;
  for (size_t i = 0; i < film->count; i++) {
    uint64_t line = film->shots[i].line;
    if (line && line < *first) *first = line;
    if (line > *last) *last = line;
  }
  *last += LINES_OF_CONTEXT;
  if (*last > end + MOST_LINES / 4) *last = end + MOST_LINES / 4;
  if (*last >= *first + MOST_LINES) *first = *last - MOST_LINES + 1;
}

static void write_source(buffer_t *json, const film_t *film, const trace_request_t *request) {
  uint64_t first, last;
  choose_lines(film, request, &first, &last);
  buffer_t script = {0};
  problem_t ignored; /* The viewer does without. */
  file_read(buffer_text(&request->scenario->file), SCRIPT_LIMIT, &script, &ignored);

  buffer_printf(json, ",\n\"first_line\":%" PRIu64 ",\"source\":[", first ? first : 1);
  const char *text = buffer_text(&script), *comma = "";
  for (uint64_t line = 1; *text && line <= last; line++) {
    size_t size = strcspn(text, "\r\n");
    if (line >= first) {
      buffer_printf(json, "%s", comma);
      write_string(json, text, size < MOST_LINE_BYTES ? size : MOST_LINE_BYTES);
      comma = ",";
    }
    text += size;
    text += *text == '\r';
    text += *text == '\n';
  }
  buffer_printf(json, "]");
  buffer_free(&script);
}

/* Pictures that will not compress enough are thinned: before the last few hundred, only every
 * `step`th is kept, and stands in for those that follow it. */
static void write_pictures(buffer_t *json, film_t *film, const trace_request_t *request) {
  size_t thinned = film->count > LAST_PICTURES_KEPT ? film->count - LAST_PICTURES_KEPT : 0;
  uLong size = film->count * FILM_PICTURE_BYTES;
  uLongf room = json->size < MOST_BYTES ? (MOST_BYTES - json->size) / 4 * 3 : 0, used = 0;
  uint8_t *packed = malloc(room + 1);
  int status = packed ? Z_BUF_ERROR : Z_MEM_ERROR;
  for (size_t step = 1; status == Z_BUF_ERROR && step <= FILM_MOST_FRAMES; step *= 2) {
    for (size_t at = 0; at < thinned; at++)
      if (at % step) memcpy(film->pictures[at], film->pictures[at - 1], FILM_PICTURE_BYTES);
    trace_beat(request);
    used = room;
    status = compress(packed, &used, (const Bytef *)film->pictures, size);
    if (status == Z_OK && step > 1)
      buffer_printf(json, ",\n\"thinned\":{\"count\":%zu,\"step\":%zu}", thinned, step);
  }
  buffer_printf(json, ",\n\"pictures\":\"");
  if (status == Z_OK) base64_encode(json, packed, used);
  if (status != Z_OK) json->failed = true;
  buffer_printf(json, "\"");
  free(packed);
}

static void write_trace(buffer_t *json, film_t *film, const trace_request_t *request) {
  buffer_printf(json,
                "{\"format\":\"ardujig-trace\",\"version\":%d,\"first_frame\":%" PRIu64
                ",\"ends_mid_frame\":%s,\"planes\":%u",
                RESULT_VERSION, film->first_frame, film->ends_mid_frame ? "true" : "false",
                film->planes);
  buffer_printf(json,
                ",\n\"budget\":{\"from\":%" PRIu64 ",\"work\":%" PRIu64 ",\"period\":%" PRIu64
                ",\"stack\":%" PRIu64 "}",
                film->budget_from, film->budget.work, film->budget.period, film->budget.stack);
  write_column(json, film, "work", offsetof(film_shot_t, work));
  write_column(json, film, "period", offsetof(film_shot_t, period));
  write_column(json, film, "stack", offsetof(film_shot_t, stack));
  write_column(json, film, "buttons", offsetof(film_shot_t, buttons));
  write_column(json, film, "line", offsetof(film_shot_t, line));
  write_source(json, film, request);
  if (request->with_profile) hotspots_write(json, film, request);
  write_variables(json, film, request->run->views);
  write_pictures(json, film, request);
  buffer_printf(json, "}\n");
}

static bool save_gif(const film_t *film, const trace_request_t *request, problem_t *problem) {
  buffer_t path = {0};
  buffer_printf(&path, "%s/%s.gif", request->folder, request->name);
  bool saved = film_save_gif(film, buffer_text(&path), problem);
  buffer_free(&path);
  buffer_t *attachment = saved ? result_add_text(&request->run->record->attachments) : NULL;
  if (attachment) buffer_printf(attachment, "%s.gif", request->name);
  return saved;
}

static bool save_json(film_t *film, const trace_request_t *request, problem_t *problem) {
  buffer_t path = {0}, json = {0};
  buffer_printf(&path, "%s/%s.json", request->folder, request->name);
  write_trace(&json, film, request);
  bool saved = file_write_buffer(buffer_text(&path), &json, problem);
  if (saved) buffer_printf(&request->run->record->trace, "%s.json", request->name);
  buffer_free(&path);
  buffer_free(&json);
  return saved;
}

bool trace_save(const trace_request_t *request, problem_t *problem) {
  if (jig_cycle(request->run->jig) == 0) return true; /* There is nothing to see. */
  film_t film;
  bool saved = (film_record(&film, request) || problem_out_of_memory(problem)) &&
               (!request->with_gif || save_gif(&film, request, problem)) &&
               save_json(&film, request, problem);
  film_free(&film);
  return saved;
}
