/* Says which of the game's lines a routine of libgcc or avr-libc did its work for. */
#include <stdlib.h>

#include "game/measure/profile.h"
#include "game/measure/sources.h"

static bool is_the_games(const profile_function_t *function) {
  return function->declared.file && !source_is_of_toolchain(function->declared.file);
}

/* The call, on the way to this stack, by which the game's source was left; or NULL. */
static const profile_stack_t *call_from_source(const profile_t *profile, size_t stack) {
  for (size_t caller; (caller = profile->stacks[stack].caller) != PROFILE_NO_CALLER; stack = caller)
    if (is_the_games(&profile->functions[profile->stacks[caller].function]))
      return &profile->stacks[stack];
  return NULL;
}

typedef struct {
  size_t function;
  source_line_t line;
  uint64_t cycles;
} site_t;

static size_t list_sites(const profile_t *profile, size_t routine, site_t *sites) {
  size_t count = 0;
  for (size_t i = 0; i < profile->stack_count; i++) {
    if (profile->stacks[i].function != routine || profile->stacks[i].cost.total == 0) continue;
    const profile_stack_t *call = call_from_source(profile, i);
    if (!call) continue;
    site_t site = {profile->stacks[call->caller].function, call->call, 0}, *at = sites;
    while (at < sites + count &&
           (at->function != site.function || !source_lines_equal(at->line, site.line)))
      at++;
    if (at == sites + count) sites[count++] = site;
    at->cycles += profile->stacks[i].cost.total;
  }
  return count;
}

void profile_describe_caller(const profile_t *profile, const profile_function_t *function,
                             buffer_t *text) {
  site_t *sites = is_the_games(function) ? NULL : calloc(profile->stack_count + 1, sizeof *sites);
  size_t count = sites ? list_sites(profile, (size_t)(function - profile->functions), sites) : 0;
  const site_t *chief = sites;
  uint64_t all = 0;
  for (size_t i = 0; i < count; i++) {
    all += sites[i].cycles;
    if (sites[i].cycles > chief->cycles) chief = &sites[i];
  }
  if (count > 0) {
    if (count > 1) buffer_printf(text, "%.0f%% ", 100.0 * (double)chief->cycles / (double)all);
    buffer_printf(text, "from %s", profile->functions[chief->function].name);
    if (chief->line.file)
      buffer_printf(text, " (%s:%u)", chief->line.file->name, chief->line.number);
  }
  free(sites);
}
