#include "program/symbols/names.h"

#include <ctype.h>
#include <libiberty/demangle.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char text[NAME_MOST_BYTES];
  size_t size;
  jmp_buf too_long;
} demangled_t;

/* A short symbol can stand for an endless name. This form of the demangler allocates nothing, so
 * it is safe to leave by a jump. */
static void take_demangled(const char *piece, size_t size, void *context) {
  demangled_t *out = context;
  if (out->size + size >= sizeof out->text) longjmp(out->too_long, 1);
  memcpy(out->text + out->size, piece, size);
  out->text[out->size += size] = '\0';
}

static bool demangle(const char *symbol, demangled_t *out) {
  if (setjmp(out->too_long)) return false;
  return cplus_demangle_v3_callback(symbol, DMGL_NO_OPTS, take_demangled, out);
}

/* Drops what stands between the brackets, up to an operator's name, which may be a bracket. */
static void drop_brackets(char *name, char open, char close) {
  char *out = name;
  int depth = 0;
  for (const char *in = name; *in; in++) {
    if (depth == 0 && strncmp(in, "operator", 8) == 0 && !isalnum((unsigned char)in[8])) {
      size_t length = 8 + (in[8] == '(' && in[9] ? 2 : strspn(in + 8, in[8] == '<' ? "<=" : ">=-"));
      out = (char *)memmove(out, in, length) + length;
      in += length - 1;
    } else if (*in == open) {
      depth++;
    } else if (*in == close && depth > 0) {
      depth--;
      if (strncmp(in + 1, " const", 6) == 0) in += 6;
    } else if (depth == 0) {
      *out++ = *in;
    }
  }
  *out = '\0';
}

static void drop_text(char *name, const char *text) {
  for (char *at; (at = strstr(name, text));)
    memmove(at, at + strlen(text), strlen(at + strlen(text)) + 1);
}

static void spell(const char *symbol, char *name) {
  snprintf(name, NAME_MOST_BYTES, "%.*s", (int)(*symbol ? 1 + strcspn(symbol + 1, ".") : 0),
           symbol);
  demangled_t demangled = {0};
  if (!name_is_mangled(name) || !demangle(name, &demangled)) return;
  memcpy(name, demangled.text, NAME_MOST_BYTES);
  drop_text(name, "(anonymous namespace)::");
  drop_brackets(name, '(', ')');
}

const char *name_from_symbol(arena_t *arena, const char *symbol) {
  char name[NAME_MOST_BYTES];
  spell(symbol, name);
  return arena_printf(arena, "%s", name);
}

const char *name_of_function(arena_t *arena, const char *symbol) {
  char name[NAME_MOST_BYTES];
  spell(symbol, name);
  drop_brackets(name, '<', '>');
  size_t length = strlen(name);
  return arena_printf(arena, "%.*s", (int)(length - (length && name[length - 1] == ' ')), name);
}

bool name_is_continuation(const char *symbol) { return strstr(symbol, ".part") != NULL; }

bool name_is_c_static(const char *symbol) {
  const char *dot = strchr(symbol, '.');
  return !name_is_mangled(symbol) && dot && isdigit((unsigned char)dot[1]);
}

const char *name_last_part(const char *name) {
  const char *last = name;
  int depth = 0;
  for (const char *at = name; *at; at++) {
    depth += (*at == '<') - (*at == '>');
    if (depth == 0 && at[0] == ':' && at[1] == ':') last = at + 2;
  }
  return last;
}

/* ---- Searching ---- */

static const char *last_single_colon(const char *start, const char *end) {
  while (end-- > start)
    if (*end == ':' && end[1] != ':' && (end == start || end[-1] != ':')) return end;
  return NULL;
}

name_search_t name_search(const char *typed) {
  name_search_t search = {.typed = typed, .name = typed};
  const char *colon = last_single_colon(typed, typed + strlen(typed));
  if (colon) {
    search.name = colon + 1;
    const char *before = last_single_colon(typed, colon);
    if (before && before + 1 + strspn(before + 1, "0123456789") == colon) {
      search.line = (uint32_t)strtoul(before + 1, NULL, 10);
      colon = before;
    }
    search.file_length = (size_t)(colon - typed);
  }
  search.is_absolute = strncmp(search.name, "::", 2) == 0;
  if (search.is_absolute) search.name += 2;
  search.suggest.typed = search.name;
  return search;
}

static bool ends_with(const char *whole, const char *end, size_t end_length, char separator) {
  size_t length = strlen(whole);
  if (length < end_length || memcmp(whole + length - end_length, end, end_length) != 0)
    return false;
  return length == end_length || whole[length - end_length - 1] == separator;
}

/* 0 for no match. A name in full comes before the end of a longer one. */
static unsigned rank(const name_search_t *search, name_candidate_t candidate) {
  const source_file_t *file = candidate.declared.file;
  if (search->file_length &&
      !(file && ends_with(file->path, search->typed, search->file_length, '/')))
    return 0;
  if (search->line && search->line != candidate.declared.number) return 0;
  bool is_whole = strcmp(candidate.name, search->name) == 0;
  if (!is_whole &&
      (search->is_absolute || !ends_with(candidate.name, search->name, strlen(search->name), ':')))
    return 0;
  return 1U + is_whole + (candidate.is_preferred ? 2 : 0);
}

void name_offer(name_search_t *search, name_candidate_t candidate) {
  unsigned its_rank = rank(search, candidate);
  if (its_rank == 0 || its_rank < search->best_rank) return;
  if (its_rank > search->best_rank) search->match_count = 0;
  search->best_rank = its_rank;
  if (search->match_count < NAME_MOST_LISTED) search->matches[search->match_count] = candidate;
  search->match_count++;
}

void name_suggest(name_search_t *search, const char *known) {
  suggest_offer(&search->suggest, strstr(search->name, "::") ? known : name_last_part(known));
}

bool name_is_best(const name_search_t *search, name_candidate_t candidate) {
  return search->best_rank && rank(search, candidate) == search->best_rank;
}

/* As much of the path as tells the file from the others of its name. */
static const char *shortest_path(const source_file_t *file, const name_candidate_t *others,
                                 size_t count) {
  const char *start = file->name;
  for (size_t i = 0; i < count; i++) {
    const source_file_t *other = others[i].declared.file;
    while (other && other != file && start > file->path &&
           ends_with(other->path, start, strlen(start), '/'))
      for (start--; start > file->path && start[-1] != '/';) start--;
  }
  return start;
}

static void spell_apart(const name_candidate_t *matches, size_t count, size_t index,
                        buffer_t *text) {
  const name_candidate_t *match = &matches[index];
  bool needs_file = false, needs_line = false;
  for (size_t i = 0; i < count; i++) {
    if (i == index || strcmp(matches[i].name, match->name) != 0) continue;
    needs_file = match->declared.file != NULL;
    needs_line |= needs_file && matches[i].declared.file == match->declared.file;
  }
  if (needs_file) buffer_printf(text, "%s:", shortest_path(match->declared.file, matches, count));
  if (needs_line) buffer_printf(text, "%u:", match->declared.number);
  buffer_printf(text, "%s", match->name);
}

bool name_explain_ambiguity(const name_search_t *search, problem_t *problem) {
  size_t count = search->match_count < NAME_MOST_LISTED ? search->match_count : NAME_MOST_LISTED;
  scoped_buffer_t text = {0};
  for (size_t i = 0; i < count; i++) {
    buffer_printf(&text, "%s\"", i == 0 ? "" : i + 1 < search->match_count ? ", " : " or ");
    spell_apart(search->matches, count, i, &text);
    buffer_printf(&text, "\"");
  }
  if (count < search->match_count)
    buffer_printf(&text, " or %zu more", search->match_count - count);
  problem_set(problem, "'%s' is ambiguous; name one of %s", search->typed, buffer_text(&text));
  return false;
}
