/* Types by name, and the files that add to them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "os/folder.h"
#include "os/path.h"
#include "program/dwarf/open.h"
#include "program/scope/internal.h"
#include "program/symbols/names.h"
#include "program/values/derive.h"

enum { MOST_TYPE_FILES = 4096 };

/* ---- Added files ---- */

/* A file with no types is passed over. */
static bool add_file(scope_t *scope, const char *path, problem_t *problem) {
  if (scope->type_files.count == MOST_TYPE_FILES)
    return problem_set(problem, "%s: too many files of types: the limit is %d", path,
                       MOST_TYPE_FILES);
  symbols_t *file = symbols_open_types(path, problem);
  if (!file) return false;
  bool has_types = file->state == SOURCE_PRESENT;
  if (has_types && list_add(&scope->arena, &scope->type_files, file)) return true;
  symbols_close(file);
  return !has_types || problem_out_of_memory(problem);
}

typedef struct {
  scope_t *scope;
  problem_t *problem;
} folder_search_t;

static walk_t add_if_object_file(void *context, const folder_entry_t *entry) {
  const folder_search_t *search = context;
  if (file_is_link(entry->path)) return WALK_SKIP;
  bool is_wanted = entry->kind == FILE_REGULAR && path_has_extension(entry->name, ".o");
  return !is_wanted || add_file(search->scope, entry->path, search->problem) ? WALK_ON : WALK_STOP;
}

bool scope_add_types(scope_t *scope, const char *path, problem_t *problem) {
  size_t before = scope->type_files.count;
  bool is_folder = file_status(path).kind == FILE_FOLDER;
  if (!(is_folder ? folder_walk(path, add_if_object_file, &(folder_search_t){scope, problem})
                  : add_file(scope, path, problem)))
    return false;
  scope->found_types = scope->found_constants = (map_t){0};
  return scope->type_files.count > before ||
         problem_set(
             problem,
             "%s: holds no %s; compile with -gdwarf-4, and under -flto with -ffat-lto-objects too",
             path, is_folder ? "object file (.o) with types" : "types");
}

/* The added files and then the game; NULL past the last. */
static const symbols_t *layer(const scope_t *scope, size_t index) {
  return index == scope->type_files.count ? scope->symbols : list_at(&scope->type_files, index);
}

/* ---- Fuller types ---- */

static bool is_fuller(const type_t *candidate, const type_t *type) {
  if (type->kind == TYPE_OPAQUE)
    return candidate->kind != TYPE_OPAQUE && (type->size == 0 || type->size == candidate->size);
  return candidate->kind == TYPE_STRUCT && candidate->size == type->size &&
         type_lost_bytes(candidate) < type_lost_bytes(type);
}

const type_t *scope_fuller_type(const scope_t *scope, const type_t *type) {
  if (scope->type_files.count == 0 || type->tag_count == 0 ||
      (type->kind != TYPE_OPAQUE && !type_lost_bytes(type)))
    return type;
  const char *tag = type->tags[0];
  const symbols_t *symbols;
  const type_t *candidate;
  for (size_t i = 0; (symbols = layer(scope, i)); i++)
    for (size_t j = 0; (candidate = list_at(&symbols->named_types, j)); j++)
      if (strcmp(candidate->name, tag) == 0 && is_fuller(candidate, type)) type = candidate;
  return type;
}

static bool same_declaration(const variable_t *a, const variable_t *b) {
  const source_file_t *file = a->declared.file, *other = b->declared.file;
  bool is_unscoped = strncmp(b->name, NAME_UNKNOWN_SCOPE, strlen(NAME_UNKNOWN_SCOPE)) == 0;
  if (strcmp(is_unscoped ? name_last_part(a->name) : a->name,
             is_unscoped ? name_last_part(b->name) : b->name) != 0 ||
      a->object.type->size != b->object.type->size)
    return false;
  return !file || !other ||
         (strcmp(file->name, other->name) == 0 && a->declared.number == b->declared.number);
}

const type_t *scope_variable_type(const scope_t *scope, const variable_t *variable) {
  bool is_declared = variable->has_type && !variable->declared.file;
  const symbols_t *file;
  const variable_t *twin;
  for (size_t i = 0; !is_declared && (file = list_at(&scope->type_files, i)); i++)
    for (size_t j = 0; (twin = symbols_variable(file, j)); j++)
      if (twin->has_type && same_declaration(twin, variable)) return twin->object.type;
  return variable->object.type;
}

/* ---- Types by name ---- */

/* "Array<int, 3u>" may be typed as "Array<int,3u>". */
static bool same_but_for_spaces(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, " ");
    b += strspn(b, " ");
    if (*a != *b || !*a) return *a == *b;
  }
}

/* Each unit repeats its types, so only a difference of size counts as an ambiguity. */
static bool find_in_layer(const symbols_t *symbols, const char *name, bool in_full,
                          const type_t **found, problem_t *problem) {
  const type_t *type;
  for (size_t i = 0; (type = list_at(&symbols->named_types, i)); i++) {
    if (!same_but_for_spaces(in_full ? type->name : name_last_part(type->name), name)) continue;
    if (*found && strcmp((*found)->name, type->name) != 0)
      return problem_set(problem, "type '%s' is ambiguous; name one of \"%s\" or \"%s\"", name,
                         (*found)->name, type->name);
    if (*found && (*found)->size != type->size)
      return problem_set(problem,
                         "type '%s' is ambiguous: one has %u bytes and another %u; name a typedef, "
                         "or give the object file that has the right one in the 'types' option",
                         name, (*found)->size, type->size);
    if (!*found || is_fuller(type, *found)) *found = type;
  }
  return true;
}

static void explain_absence(const scope_t *scope, const char *name, problem_t *problem) {
  if (scope->type_files.count == 0 && !symbols_have_source(scope->symbols, problem)) {
    type_builtin(name, problem);
    return;
  }
  suggest_t suggest = {.typed = name};
  const symbols_t *symbols;
  const type_t *type;
  for (size_t i = 0; (symbols = layer(scope, i)); i++)
    for (size_t j = 0; (type = list_at(&symbols->named_types, j)); j++)
      suggest_offer(&suggest, name_last_part(type->name));
  problem_set(problem, "unknown type '%s'", name);
  if (suggest.count)
    suggest_explain(&suggest, problem);
  else
    problem_append(
        problem,
        "; use one such as u8, i16 or f32, or, if link-time optimisation dropped it, " TYPES_CURE);
}

static const type_t *find_plain(scope_t *scope, const char *name, problem_t *problem) {
  const type_t *found = type_builtin(name, problem);
  if (found) return found;
  fixed_format_t format;
  if (fixed_parse_name(name, &format)) {
    type_t fixed = {.name = arena_printf(&scope->arena, "%s", name), .size = fixed_size(format)};
    fixed_apply(&fixed, format);
    problem_out_of_memory(problem);
    return arena_copy(&scope->arena, &fixed, sizeof fixed);
  }
  const symbols_t *symbols;
  for (int pass = 0; pass < 2; pass++)
    for (size_t i = 0; !found && (symbols = layer(scope, i)); i++)
      if (!find_in_layer(symbols, name, pass == 0, &found, problem)) return NULL;
  if (!found) explain_absence(scope, name, problem);
  return found ? scope_fuller_type(scope, found) : NULL;
}

/* Reads "*" and then "[N]" any number of times; the first length is the outermost. */
static const type_t *derive(scope_t *scope, const type_t *type, const char *suffix) {
  suffix += strspn(suffix, " ");
  if (!type || !*suffix) return type;
  if (*suffix == '*') return derive(scope, type_pointer_to(&scope->arena, type), suffix + 1);
  char *end;
  unsigned long count = strtoul(suffix + 1, &end, strncasecmp(suffix, "[0x", 3) ? 10 : 16);
  if (*suffix != '[' || *end != ']' || count == 0 || count > TYPE_MOST_BYTES || strchr(end, '*'))
    return NULL;
  const type_t *element = derive(scope, type, end + 1);
  return element ? type_array_of(&scope->arena, element, (uint32_t)count) : NULL;
}

const type_t *scope_find_type(scope_t *scope, const char *name, problem_t *problem) {
  const type_t *type = map_get(&scope->found_types, name, strlen(name));
  if (type) return type;
  if (strlen(name) >= NAME_MOST_BYTES) {
    problem_set(problem, "a type's name is limited to %d characters", NAME_MOST_BYTES - 1);
    return NULL;
  }
  static const char *const keywords[] = {"const ", "struct ", "class ", "union ", "enum "};
  const char *start = name + strspn(name, " ");
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (strncmp(start, keywords[i], strlen(keywords[i])) == 0) start += strlen(keywords[i]);
  const char *arguments_end = strrchr(start, '>'), *suffix = arguments_end ? arguments_end : start;
  suffix += strcspn(suffix, "[*");
  while (suffix > start && suffix[-1] == ' ') suffix--;
  char plain[NAME_MOST_BYTES];
  snprintf(plain, sizeof plain, "%.*s", (int)(suffix - start), start);

  type = find_plain(scope, plain, problem);
  if (!type) return NULL;
  type = derive(scope, type, suffix);
  if (type)
    map_put(&scope->arena, &scope->found_types, name, strlen(name), (void *)type);
  else
    problem_set(problem, "'%s' is not a type: write an array as \"u8[16]\", of at most %d bytes",
                name, TYPE_MOST_BYTES);
  return type;
}
