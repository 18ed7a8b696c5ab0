#include "script/runtime/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "script/runtime/internal.h"

enum { MOST_TOKENS = 4096 };

void sources_add(runtime_t *runtime, const char *path, buffer_t *text) {
  source_t source = {.text = *text};
  *text = (buffer_t){0};
  for (size_t i = 0; i < runtime->source_count; i++) {
    if (strcmp(runtime->sources[i].path, path) != 0) continue;
    buffer_free(&source.text);
    return;
  }
  source.path = strdup(path);
  if (source.path && array_add(&runtime->sources, &runtime->source_count, &runtime->source_capacity,
                               &source, sizeof source))
    return;
  free(source.path);
  buffer_free(&source.text);
}

void sources_free(runtime_t *runtime) {
  for (size_t i = 0; i < runtime->source_count; i++) {
    free(runtime->sources[i].path);
    buffer_free(&runtime->sources[i].text);
    free(runtime->sources[i].lines);
  }
  free(runtime->sources);
  free(runtime->tokens);
}

static token_scanner_t scanner_at(const source_t *source, source_line_start_t start) {
  const char *text = buffer_text(&source->text);
  return (token_scanner_t){text + start.offset, text + source->text.size, start.number};
}

static void index_lines(source_t *source) {
  token_scanner_t scanner = scanner_at(source, (source_line_start_t){1, 0});
  size_t capacity = 0;
  int last = 0;
  for (token_t token; (token = token_scan(&scanner)).kind != TOKEN_END; last = token.line) {
    source_line_start_t start = {token.line, (uint32_t)(token.start - source->text.data)};
    if (token.line > last)
      array_add(&source->lines, &source->line_count, &capacity, &start, sizeof start);
  }
}

static int compare_lines(const void *left, const void *right) {
  const source_line_start_t *a = left, *b = right;
  return COMPARE(a->number, b->number);
}

/* Starts at the last line before the place's that has a token. False if there is no such place. */
static bool start_scanning(runtime_t *runtime, place_t place, token_scanner_t *scanner) {
  for (size_t i = 0; place.file && i < runtime->source_count; i++) {
    source_t *source = &runtime->sources[i];
    if (strcmp(source->path, place.file) != 0) continue;
    if (!source->lines) index_lines(source);
    const source_line_start_t wanted = {.number = place.line};
    const source_line_start_t *line =
        source->lines
            ? bsearch(&wanted, source->lines, source->line_count, sizeof wanted, compare_lines)
            : NULL;
    if (line) *scanner = scanner_at(source, line[line > source->lines ? -1 : 0]);
    return line;
  }
  return false;
}

static const token_t *scan_from(lua_State *lua, place_t place, bool to_end_of_block) {
  static const token_t nothing[2 * SOURCE_MARGIN + 1];
  runtime_t *runtime = runtime_of(lua);
  token_scanner_t scanner;
  if (!runtime->tokens) runtime->tokens = calloc(MOST_TOKENS + 2 * SOURCE_MARGIN, sizeof(token_t));
  if (!runtime->tokens || !start_scanning(runtime, place, &scanner)) return nothing + SOURCE_MARGIN;

  token_t *first = NULL, *next = runtime->tokens + SOURCE_MARGIN, *end = next + MOST_TOKENS;
  for (int depth = 0; next < end && (*next = token_scan(&scanner)).kind != TOKEN_END;) {
    if (next->line == place.line && !first) first = next;
    bool is_past = next->line > place.line && next->line > next[-1].line && depth == 0 &&
                   !token_is(next, ": .");
    if (first) depth += token_depth(next);
    if (to_end_of_block)
      is_past = depth < 0 || (depth == 0 && first && token_is(next, "else elseif"));
    if (depth < 0) depth = 0;
    next++;
    if (is_past) break; /* It is kept, to show how the statement ends. */
  }
  memset(next, 0, SOURCE_MARGIN * sizeof *next);
  return first ? first : nothing + SOURCE_MARGIN;
}

const token_t *source_line(lua_State *lua, place_t place) { return scan_from(lua, place, false); }
const token_t *source_block(lua_State *lua, place_t place) { return scan_from(lua, place, true); }

const token_t *source_find_call(const token_t *from, const char *name) {
  for (; from->kind != TOKEN_END; from++)
    if (token_is(from, name) && (token_is(from + 1, "( {") || from[1].kind == TOKEN_STRING))
      return from;
  return NULL;
}

const token_t *source_expression_start(const token_t *last) {
  for (const token_t *at = last;;) {
    bool is_bracket = token_is(at, ") ]");
    if (is_bracket) at = token_partner(at);
    if (is_bracket && (at[-1].kind == TOKEN_NAME || token_is(at - 1, ") ]")))
      at--;
    else if (at->kind == TOKEN_NAME && token_is(at - 1, ". :"))
      at -= 2;
    else
      return at;
  }
}

bool source_is_statement(const token_t *name) {
  const token_t *before = source_expression_start(name) - 1;
  if (before->kind != TOKEN_SYMBOL && before->kind != TOKEN_KEYWORD) return true;
  return token_is(before, ") ] } ; :: ... do else end false nil repeat then true") ||
         (token_is(before, "=") && token_is(before - 1, "_") && !token_is(before - 2, ","));
}
