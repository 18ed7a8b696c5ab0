#include "suite/trace/excerpt.h"

#include "formats/text.h"
#include "script/runtime/runtime.h"

enum { MOST_LINE_BYTES = 400, LINES_BEFORE = 10, LINES_AFTER = 4 };

void excerpt_quote(const char *path, uint64_t first, uint64_t last, buffer_t *text) {
  scoped_buffer_t script = {0};
  problem_t ignored; /* The viewer does without. */
  text_read(path, SCRIPT_LARGEST_FILE, &script, &ignored);
  for (text_line_t line = text_lines(script.data, script.size);
       text_next_line(&line) && line.number <= last;) {
    if (line.number < first) continue;
    buffer_append(text, line.start, line.size < MOST_LINE_BYTES ? line.size : MOST_LINE_BYTES);
    buffer_printf(text, "\n");
  }
}

void excerpt_attach(result_run_t *run) {
  uint64_t line = run->helper.size ? run->helper_line : run->line;
  if (line == 0 || (run->trace.size && !run->helper.size)) return;
  run->excerpt_line = line > LINES_BEFORE ? line - LINES_BEFORE : 1;
  excerpt_quote(buffer_text(run->helper.size ? &run->helper : &run->file), run->excerpt_line,
                line + LINES_AFTER, &run->excerpt);
}
