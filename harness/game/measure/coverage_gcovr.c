/* gcovr's JSON format 0.3, the only one that gcovr 5.2 reads. It needs every key. */
#include "formats/json.h"
#include "game/measure/coverage.h"

static json_t *last_of(const json_t *array) {
  return json_array_get(array, json_array_size(array) - 1);
}

static bool add_item(json_t *file, const coverage_item_t *item) {
  json_int_t line = item->line, count = (json_int_t)item->count;
  json_t *list = json_object_get(file, "lines"), *json;
  if (item->kind == COVERAGE_FUNCTION) {
    list = json_object_get(file, "functions");
    json = json_pack("{so sI sI}", "name", json_of_text(item->function), "lineno", line,
                     "execution_count", count);
  } else if (item->kind == COVERAGE_LINE) {
    json = json_pack("{sI sI s[] sb sb}", "line_number", line, "count", count, "branches",
                     "gcovr/noncode", false, "gcovr/excluded", false);
  } else {
    list = json_object_get(last_of(list), "branches");
    json = json_pack("{sI sb sb}", "count", count, "fallthrough", item->outcome % 2 == 0, "throw",
                     false);
  }
  return json_array_append_new(list, json) == 0;
}

void coverage_format_gcovr(const coverage_t *coverage, buffer_t *text) {
  json_auto_t *root = json_pack("{ss s[]}", "gcovr/format_version", "0.3", "files");
  json_t *files = json_object_get(root, "files");
  bool good = root && !coverage->failed;
  for (size_t i = 0; good && i < coverage->count; i++) {
    const coverage_item_t *item = &coverage->items[i];
    if (i == 0 || item->file != item[-1].file)
      good =
          json_array_append_new(files, json_pack("{so s[] s[]}", "file", json_of_text(item->file),
                                                 "functions", "lines")) == 0;
    good = good && add_item(last_of(files), item);
  }
  json_write_line(text, good ? json_incref(root) : NULL);
  buffer_printf(text, "\n");
}
