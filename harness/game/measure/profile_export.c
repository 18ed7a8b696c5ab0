/* A profile in the formats of the usual viewers. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "game/measure/profile.h"

/* Neither format has escapes, so a character that would end the name is replaced. */
static void put_name(buffer_t *text, const char *name, const char *separators) {
  for (; *name; name++)
    buffer_append(text, (unsigned char)*name < ' ' || strchr(separators, *name) ? "?" : name, 1);
}

static void put_field(buffer_t *text, const char *key, const char *name) {
  buffer_printf(text, "%s", key);
  put_name(text, name, "");
  buffer_append(text, "\n", 1);
}

static const char *path_of(source_line_t line) { return line.file ? line.file->path : "???"; }

/* Callgrind gives each function a file, and switches to another only for stray lines. */
static void move_to(buffer_t *text, const source_file_t **current, source_line_t line) {
  if (line.file == *current) return;
  *current = line.file;
  put_field(text, "fi=", path_of(line));
}

static void put_function(const profile_t *profile, size_t index, buffer_t *text) {
  const profile_function_t *function = &profile->functions[index];
  const source_file_t *current = function->declared.file;
  put_field(text, "\nfl=", path_of(function->declared));
  /* The number keeps a name in brackets from being read as one. */
  buffer_printf(text, "fn=(%zu) ", index + 1);
  put_field(text, "", function->name);

  uint64_t unplaced = function->cost.self;
  for (const profile_line_t *line = profile->lines; line < profile->lines + profile->line_count;
       line++) {
    if (line->function != index || line->cost.self == 0) continue;
    move_to(text, &current, line->line);
    buffer_printf(text, "%u %" PRIu64 "\n", line->line.number, line->cost.self);
    unplaced -= line->cost.self;
  }
  move_to(text, &current, function->declared);
  if (unplaced) buffer_printf(text, "%u %" PRIu64 "\n", function->declared.number, unplaced);

  for (size_t i = 0; i < profile->stack_count; i++) {
    const profile_stack_t *stack = &profile->stacks[i];
    if (stack->caller == PROFILE_NO_CALLER || profile->stacks[stack->caller].function != index)
      continue;
    const profile_function_t *callee = &profile->functions[stack->function];
    source_line_t call = stack->call.file ? stack->call : function->declared;
    move_to(text, &current, call);
    put_field(text, "cfl=", path_of(callee->declared));
    buffer_printf(text, "cfn=(%zu) ", stack->function + 1);
    put_field(text, "", callee->name);
    /* A call already in progress at the start counts here: viewers add a call of 0 to self. */
    buffer_printf(text, "calls=%" PRIu64 " %u\n%u %" PRIu64 "\n",
                  stack->cost.calls ? stack->cost.calls : 1, callee->declared.number, call.number,
                  stack->cost.total);
  }
  move_to(text, &current, function->declared);
}

void profile_format_callgrind(const profile_t *profile, const char *game, buffer_t *text) {
  buffer_printf(text, "# callgrind format\nversion: 1\ncreator: ardujig\n");
  put_field(text, "cmd: ", game);
  buffer_printf(text, "positions: line\nevents: Cycles\nsummary: %" PRIu64 "\n", profile->cycles);
  for (size_t i = 0; i < profile->function_count; i++) put_function(profile, i, text);
}

typedef struct {
  buffer_t chain;
  uint64_t self;
} folded_t;

static void put_chain(const profile_t *profile, const profile_stack_t *stack, buffer_t *chain) {
  if (stack->caller != PROFILE_NO_CALLER) {
    put_chain(profile, &profile->stacks[stack->caller], chain);
    buffer_append(chain, ";", 1);
  }
  put_name(chain, profile->functions[stack->function].name, ";");
}

static int compare_chains(const void *left, const void *right) {
  const folded_t *a = left, *b = right;
  return strcmp(buffer_text(&a->chain), buffer_text(&b->chain));
}

void profile_format_folded(const profile_t *profile, buffer_t *text) {
  size_t count = profile->stack_count;
  folded_t *rows = calloc(count + 1, sizeof *rows);
  if (!rows) {
    text->failed = true;
    return;
  }
  for (size_t i = 0; i < count; i++) {
    put_chain(profile, &profile->stacks[i], &rows[i].chain);
    rows[i].self = profile->stacks[i].cost.self;
    text->failed |= rows[i].chain.failed;
  }
  /* Calls from different lines of one caller give the same chain. */
  qsort(rows, count, sizeof *rows, compare_chains);
  for (size_t i = 0; i < count; i++) {
    if (i + 1 < count && compare_chains(&rows[i], &rows[i + 1]) == 0)
      rows[i + 1].self += rows[i].self;
    else if (rows[i].self)
      buffer_printf(text, "%s %" PRIu64 "\n", buffer_text(&rows[i].chain), rows[i].self);
    buffer_free(&rows[i].chain);
  }
  free(rows);
}
