/* Paths: a variable's name, and then any number of ".member", "->member" and "[index]". */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "program/scope/internal.h"
#include "program/symbols/names.h"

static const char *skip_spaces(const char *at) { return at + strspn(at, " \t"); }

/* The name may start with a file's, which has dots, and may have template arguments. */
static size_t name_length(const char *path) {
  const char *at = name_search(path).name;
  for (int depth = 0; *at && (depth > 0 || !strchr(".[-", *at)); at++)
    depth += (*at == '<') - (*at == '>');
  while (at > path && isspace((unsigned char)at[-1])) at--;
  return (size_t)(at - path);
}

static bool step_to_element(scope_t *scope, const char **at, object_t *object, problem_t *problem) {
  const char *digits = skip_spaces(*at + 1);
  char *end;
  long long index = strtoll(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
  if (end == digits || *skip_spaces(end) != ']')
    return problem_set(problem, "expected a number and ']' at '%s'", *at);
  *at = skip_spaces(end) + 1;
  object_t whole = *object;
  if (whole.type->kind == TYPE_POINTER)
    return scope_read_and_follow(scope, &whole, index, object, problem);
  return scope_element(scope, &whole, index, object, problem);
}

static bool step_to_member(scope_t *scope, const char **at, object_t *object, problem_t *problem) {
  size_t mark = **at == '.' ? 1 : strncmp(*at, "->", 2) == 0 ? 2 : 0;
  const char *start = skip_spaces(*at + mark);
  size_t length = strcspn(start, ".[]- \t");
  if (mark == 0 || length == 0)
    return problem_set(problem, "expected .member or [index] at '%s'", *at);
  char name[NAME_MOST_BYTES];
  snprintf(name, sizeof name, "%.*s", (int)length, start);
  *at = start + length;
  object_t whole = *object;
  if (object->type->kind == TYPE_POINTER &&
      !scope_read_and_follow(scope, object, 0, &whole, problem))
    return false;
  return scope_member(scope, &whole, name, object, problem);
}

static bool find(scope_t *scope, const char *path, bool needs_type, object_t *object,
                 problem_t *problem) {
  path = skip_spaces(path);
  if (strlen(path) >= NAME_MOST_BYTES)
    return problem_set(problem, "a variable's path is limited to %d characters",
                       NAME_MOST_BYTES - 1);
  size_t length = name_length(path);
  char name[NAME_MOST_BYTES];
  snprintf(name, sizeof name, "%.*s", (int)length, path);
  const variable_t *variable = scope_find_variable(scope, name, problem);
  if (!variable) return false;
  const char *at = skip_spaces(path + length);
  if (!scope_resolve(scope, variable, object, problem))
    return !needs_type && !variable->has_type && !*at;
  for (; *at; at = skip_spaces(at)) {
    int so_far = (int)(at - path);
    if (!(*at == '[' ? step_to_element : step_to_member)(scope, &at, object, problem))
      return problem_prefix(problem, "%.*s: ", so_far, path);
  }
  return true;
}

bool scope_find(scope_t *scope, const char *path, object_t *object, problem_t *problem) {
  return find(scope, path, true, object, problem);
}

bool scope_locate(scope_t *scope, const char *path, object_t *object, problem_t *problem) {
  return find(scope, path, false, object, problem);
}
