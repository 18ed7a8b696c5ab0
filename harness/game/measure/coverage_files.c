/* A record of coverage, file by file: leaving out libraries, and a table. */
#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "formats/escape.h"
#include "game/measure/coverage.h"
#include "game/measure/sources.h"

void coverage_drop_libraries(coverage_t *coverage, const char *root) {
  size_t kept = 0;
  for (size_t first = 0; first < coverage->count;) {
    coverage_t file = coverage_of_file(coverage, first);
    first += file.count;
    if (source_is_of_library(file.items->file, root)) continue;
    memmove(coverage->items + kept, file.items, file.count * sizeof *file.items);
    kept += file.count;
  }
  coverage->count = kept;
}

double coverage_percent(coverage_share_t share) {
  uint64_t tenths = share.all ? share.covered * 1000 / share.all : 1000;
  return (double)tenths / 10;
}

void coverage_format_table(const coverage_t *coverage, buffer_t *text) {
  static const coverage_kind_t columns[] = {COVERAGE_LINE, COVERAGE_BRANCH, COVERAGE_FUNCTION};
  buffer_printf(text, "%16s%16s%16s  file\n", "lines", "branches", "functions");
  for (size_t first = 0; first < coverage->count;) {
    coverage_t file = coverage_of_file(coverage, first);
    first += file.count;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
      coverage_share_t share = coverage_share(&file, columns[i]);
      if (share.all)
        buffer_printf(text, "  %5.1f%% of %4" PRIu64, coverage_percent(share), share.all);
      else
        buffer_printf(text, "%16s", "-");
    }
    buffer_printf(text, "  ");
    escape_bytes(text, ESCAPE_LINE, file.items->file, strlen(file.items->file));
    buffer_printf(text, "\n");
  }
}
