#include "suite/report/comparison.h"

#include <inttypes.h>

#include "formats/json.h"
#include "formats/text.h"
#include "game/explore/finding_files.h"
#include "os/file.h"
#include "suite/report/page.h"
#include "suite/trace/trace.h"

const char *comparison_report_word(const comparison_report_t *report) {
  static const char *const words[] = {[VERDICT_SAME] = "SAME",
                                      [VERDICT_THIN] = "SAME SO FAR",
                                      [VERDICT_DIFFERENT] = "DIFFERENT",
                                      [VERDICT_UNSURE] = "CANNOT TELL"};
  return report->is_too_slow ? "TOO SLOW" : words[report->verdict->kind];
}

/* ---- The page ---- */

static json_t *rows_to_json(const cost_row_t *rows, size_t count) {
  json_t *json = json_array();
  for (const cost_row_t *row = rows; row < rows + count; row++)
    json =
        json_plus(json, json_pack("{sosIsIss}", "name", json_of_text(row->name), "old",
                                  (json_int_t)row->figures[OLD], "new",
                                  (json_int_t)row->figures[NEW], "change", cost_change(row).text));
  return json;
}

static json_t *comparison_to_json(const comparison_report_t *report, const buffer_t *again) {
  const verdict_t *verdict = report->verdict;
  const cost_t *cost = &verdict->cost;
  scoped_buffer_t totals = {0}, functions = {0};
  cost_describe_totals(cost, &totals);
  cost_describe_functions(cost, &functions);
  return json_pack(
      "{sssbsbsosososos[{soso}{soso}]}", "word", comparison_report_word(report), "has_parted",
      verdict_has_parted(verdict), "is_too_slow", report->is_too_slow, "old",
      json_of_text(report->comparison->games[OLD]), "new",
      json_of_text(report->comparison->games[NEW]), "message",
      json_of_text(buffer_text(&verdict->text)), "again", json_of_text(buffer_text(again)), "costs",
      "title", json_of_text(buffer_text(&totals)), "rows", rows_to_json(cost->totals, COST_TOTALS),
      "title", json_of_text(buffer_text(&functions)), "rows",
      rows_to_json(cost->functions, cost->function_count));
}

/* A trace plots the last reading on top. */
static void format_trace(const verdict_t *verdict, side_t side, buffer_t *json) {
  const divergence_t *divergence = &verdict->divergence;
  readings_t readings = {.count = divergence->count};
  for (size_t i = 0; i < readings.count; i++) {
    const twin_variable_t *scalar = &divergence->scalars[readings.count - 1 - i];
    snprintf(readings.items[i].path, sizeof readings.items[i].path, "%s", scalar->name);
    readings.items[i].object = scalar->objects[side];
  }
  result_t scenario = {0};
  script_run_t run = {verdict->pair.jigs[side], &scenario.run, .readings = &readings};
  trace_format(&(trace_request_t){&run, &scenario,
                                  .with_profile = side == NEW && !verdict_has_parted(verdict)},
               json);
}

static bool write_page(const comparison_report_t *report, const buffer_t *again, const char *path,
                       problem_t *problem) {
  scoped_buffer_t json = {0}, old = {0}, new = {0};
  json_write_line(&json, comparison_to_json(report, again));
  format_trace(report->verdict, OLD, &old);
  format_trace(report->verdict, NEW, &new);
  buffer_t html = {0};
  page_of_comparison(&json, &old, &new, &html);
  return file_write_buffer(path, &html, problem);
}

/* ---- The files ---- */

typedef enum { FILE_KEYS, FILE_PAGE, FILE_OLD, FILE_NEW, FILE_DIFFERENCE, FILE_COUNT } file_t;
static const char *const endings[FILE_COUNT + 1] = {"-diff.keys", "-diff.html", "-old.png",
                                                    "-new.png", "-difference.png"};

static bool write_files(const comparison_report_t *report, const finding_files_t *files,
                        buffer_t *text, problem_t *problem) {
  const verdict_t *verdict = report->verdict;
  bool has_parted = verdict_has_parted(verdict);
  path_t paths[FILE_COUNT];
  for (file_t file = has_parted ? FILE_KEYS : FILE_PAGE;
       file <= (has_parted ? FILE_DIFFERENCE : FILE_PAGE); file++)
    if (!finding_files_claim(files, endings[file], &paths[file], problem)) return false;

  scoped_buffer_t again = {0};
  if (has_parted) {
    if (!keys_save(verdict->route, paths[FILE_KEYS].text, problem) ||
        !verdict_save_pictures(verdict, paths[FILE_OLD].text, paths[FILE_NEW].text,
                               paths[FILE_DIFFERENCE].text, problem))
      return false;
    verdict_format_again(report->comparison, report->seed, paths[FILE_KEYS].text, &again);
    buffer_printf(text, "\npictures: %s, %s and %s\n%s", paths[FILE_OLD].text,
                  path_name(paths[FILE_NEW].text), path_name(paths[FILE_DIFFERENCE].text),
                  buffer_text(&again));
  }
  if (!write_page(report, &again, paths[FILE_PAGE].text, problem)) return false;
  buffer_printf(text, "\nside by side: %s", paths[FILE_PAGE].text);
  return true;
}

bool comparison_report_write(const comparison_report_t *report, const char *reports, buffer_t *text,
                             problem_t *problem) {
  const finding_names_t names = {"diff", endings, (const char *const[]){NULL}, endings[FILE_KEYS]};
  finding_files_t files;
  scoped_buffer_t lines = {0};
  buffer_printf(&lines, "%s", buffer_text(&report->verdict->text));
  bool is_written = finding_files_open(&files, &names, reports, report->comparison->games[NEW],
                                       report->keys_path, problem) &&
                    write_files(report, &files, &lines, problem);
  finding_files_close(&files);

  buffer_printf(text, "%s  ", comparison_report_word(report));
  text_hang(text, "      ", lines.data, lines.size);
  buffer_printf(text, "\n");
  cost_format(&report->verdict->cost, text);
  return is_written;
}
