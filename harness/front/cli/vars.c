/* `ardujig vars`: the names that scenarios can use. */
#include <string.h>

#include "front/cli/command.h"
#include "front/cli/print.h"
#include "os/system.h"
#include "program/dwarf/open.h"
#include "program/scope/scope.h"

enum { TYPE_COLUMN = 24 };

typedef struct {
  bool members, all;
  const char *types;
} settings_t;

typedef struct {
  const settings_t *settings;
  const char *pattern;
  scope_t *scope;
  size_t count;
} listing_t;

/* A pattern with wildcards has to match the whole name; plain text may be any part of it. */
static bool matches(const char *pattern, const char *name) {
  if (strpbrk(pattern, "*?")) return matches_wildcards(pattern, name);
  return contains_ignoring_case(name, pattern);
}

/* Such as "vtable for Print", and the strings that PSTR() and F() call __c. */
static bool is_compilers_own(const char *name) {
  return strstr(name, " for ") || strstr(name, "::__");
}

static void print_row(listing_t *listing, const object_t *object, const char *name,
                      source_line_t declared) {
  if (listing->count++ == 0)
    printf("%-6s  %-6s  %5s  %-*s  %s\n", "space", "at", "bytes", TYPE_COLUMN, "type", "name");
  scoped_buffer_t type = {0};
  buffer_printf(&type, "%s", object->type->name);
  if (object->bit_size) buffer_printf(&type, " : %u", object->bit_size);
  print_safely(stdout, "%-6s  0x%04X  %5u  %-*s  %s", space_name(object->space), object->address,
               object_size(object), TYPE_COLUMN, buffer_text(&type), name);
  if (declared.file) print_safely(stdout, "  (%s:%u)", declared.file->name, declared.number);
  putchar('\n');
}

/* An array's first element stands for all. `rows` bounds the unions of unions of a damaged file. */
static void print_members(listing_t *listing, const object_t *whole, const char *path,
                          unsigned *rows) {
  const type_t *type = whole->type;
  uint32_t count =
      type->kind == TYPE_STRUCT ? type->count : type->kind == TYPE_ARRAY && type->count;
  for (uint32_t i = 0; i < count && *rows != 0; i++) {
    --*rows;
    object_t part = object_part_at(whole, i);
    scoped_buffer_t name = {0};
    if (type->kind == TYPE_ARRAY) {
      buffer_printf(&name, "%s[0]", path);
    } else {
      buffer_printf(&name, "%s.%s", path, type->members[i].name);
      print_row(listing, &part, buffer_text(&name), (source_line_t){0});
    }
    print_members(listing, &part, buffer_text(&name), rows);
  }
}

static void print_variable(listing_t *listing, const variable_t *variable) {
  if (!matches(listing->pattern, variable->name) ||
      (!listing->settings->all && is_compilers_own(variable->name)))
    return;
  object_t object;
  if (!scope_resolve(listing->scope, variable, &object, &(problem_t){0})) object = variable->object;
  print_row(listing, &object, variable->name, variable->declared);
  if (listing->settings->members)
    print_members(listing, &object, variable->name, &(unsigned){TYPE_MOST_MEMBERS});
}

static int list(listing_t *listing, const symbols_t *symbols, const char *game) {
  problem_t problem;
  if (listing->settings->types &&
      !scope_add_types(listing->scope, listing->settings->types, &problem))
    return print_problem(&problem);
  const variable_t *variable;
  for (size_t i = 0; (variable = symbols_variable(symbols, i)); i++)
    print_variable(listing, variable);
  if (!symbols_have_source(symbols, &problem)) return print_error("%s: %s", game, problem.message);
  if (listing->count > 0 || !*listing->pattern) return EXIT_PASSED;
  object_t object;
  if (scope_find(listing->scope, listing->pattern, &object, &problem)) {
    print_row(listing, &object, listing->pattern, (source_line_t){0});
    return EXIT_PASSED;
  }
  if (strpbrk(listing->pattern, "*?"))
    problem_set(&problem, "no variable matches '%s'", listing->pattern);
  print_error("%s: %s", game, problem.message);
  return EXIT_FAILED;
}

static int run_vars(const arguments_t *arguments, const void *settings) {
  const char *game = arguments->operands[0];
  image_t image;
  problem_t problem;
  if (!image_load(&image, game, &problem)) return print_problem(&problem);
  symbols_t *symbols = symbols_open(&image);
  listing_t listing = {.settings = settings,
                       .pattern = arguments->operand_count > 1 ? arguments->operands[1] : "",
                       .scope = symbols ? scope_open(symbols, (memory_t){0}) : NULL};
  int status = listing.scope ? list(&listing, symbols, game) : print_error("out of memory");
  scope_close(listing.scope);
  symbols_close(symbols);
  image_free(&image);
  return status;
}

static const option_t options[] = {
    {"members", NULL, "List the members of structs too", OPTION_FLAG, AT(members)},
    {"types", "PATH", "Take types from an object file, or a folder of them", OPTION_FILE,
     AT(types)},
    {"all", NULL, "List what the compiler made too, such as vtables", OPTION_FLAG, AT(all)},
    {0},
};

const command_t vars_command = {
    .name = "vars",
    .operands = "GAME [PATTERN]",
    .summary = "List a game's variables with their types and addresses",
    .details = "PATTERN is any part of a name, a whole name with the wildcards * and ?, or a path "
               "such as hero.x.",
    .options = options,
    .settings_size = sizeof(settings_t),
    .run = run_vars,
};
