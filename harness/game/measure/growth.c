#include "game/measure/growth.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { MOST_OTHERS = 5, LEAST_PERCENT_LISTED = 5 };

typedef struct {
  const profile_function_t *function;
  uint64_t work, work_before, calls_before; /* With its callees. */
  int64_t growth;
  bool leads_to_culprit;
} change_t;

static change_t change_of(const profile_function_t *function, const profile_t *typical) {
  const profile_function_t *before = profile_find(typical, function->name);
  change_t change = {function, .work = profile_work(function)};
  if (before) {
    change.work_before = profile_work(before);
    change.calls_before = before->cost.calls;
  }
  change.growth = (int64_t)change.work - (int64_t)change.work_before;
  return change;
}

/* With no caller, it looks among the functions that head a stack. */
static change_t *most_grown_callee(const profile_t *slow, change_t *changes,
                                   const change_t *caller) {
  change_t *most = NULL;
  for (const profile_stack_t *stack = slow->stacks; stack < slow->stacks + slow->stack_count;
       stack++) {
    const change_t *its_caller =
        stack->caller == PROFILE_NO_CALLER ? NULL : &changes[slow->stacks[stack->caller].function];
    change_t *callee = &changes[stack->function];
    if (its_caller == caller && !callee->leads_to_culprit &&
        (!most || callee->growth > most->growth))
      most = callee;
  }
  return most;
}

static bool passes_blame_to(const change_t *caller, const change_t *callee, bool has_typical) {
  if (!callee || callee->growth * 2 <= caller->growth) return false;
  if (!has_typical) return callee->function->cost.calls <= 1;
  if (caller->work_before == 0) return false;
  return callee->work_before == 0 || callee->function->cost.calls <= callee->calls_before;
}

/* One that grew inside a caller that did not. Of a chain that grew alike, it is the innermost. */
static change_t *most_grown_of_all(change_t *changes, size_t count) {
  change_t *most = NULL;
  for (change_t *change = changes; change < changes + count; change++)
    if (!most || change->growth > most->growth ||
        (change->growth == most->growth && change->work < most->work))
      most = change;
  return most;
}

bool growth_exists(const profile_t *typical, const profile_t *slow) {
  for (size_t i = 0; i < slow->function_count; i++)
    if (change_of(&slow->functions[i], typical).growth > 0) return true;
  return false;
}

static void describe(const profile_t *slow, const change_t *change, uint64_t frames,
                     buffer_t *text) {
  const profile_function_t *function = change->function;
  buffer_printf(text, "%s", function->name);
  if (function->declared.file)
    buffer_printf(text, " (%s:%u)", function->declared.file->name, function->declared.number);
  scoped_buffer_t caller = {0};
  profile_describe_caller(slow, function, &caller);
  if (caller.size) buffer_printf(text, ", %s", buffer_text(&caller));
  double count = (double)frames;
  uint64_t calls = function->cost.calls;
  if (change->work_before == 0) {
    buffer_printf(text, ": +%.0f cycles in %" PRIu64 " call%s", (double)change->work / count, calls,
                  PLURAL(calls));
    return;
  }
  double growth = (double)change->growth / count;
  int decimals = growth >= 1 ? 0 : (int)ceil(-log10(growth));
  buffer_printf(text, ": %+.*f cycles, from %.*f to %.*f", decimals, growth, decimals,
                (double)change->work_before / count, decimals, (double)change->work / count);
  if (calls != change->calls_before)
    buffer_printf(text, "; calls from %" PRIu64 " to %" PRIu64, change->calls_before, calls);
}

static int compare_changes(const void *left, const void *right) {
  const change_t *a = left, *b = right;
  return a->growth != b->growth ? COMPARE(b->growth, a->growth)
                                : strcmp(a->function->name, b->function->name);
}

static void describe_others(const profile_t *slow, change_t *changes, int64_t least,
                            uint64_t frames, buffer_t *text) {
  size_t count = slow->function_count;
  qsort(changes, count, sizeof *changes, compare_changes);
  for (size_t i = 0, listed = 0; i < count && listed < MOST_OTHERS; i++) {
    if (changes[i].leads_to_culprit || changes[i].growth <= least) continue;
    buffer_printf(text, "\n  %s ", listed++ ? "    " : "also");
    describe(slow, &changes[i], frames, text);
  }
}

void growth_describe(const profile_t *typical, const profile_t *slow, uint64_t frames,
                     buffer_t *text) {
  change_t *changes = calloc(slow->function_count + 1, sizeof *changes);
  if (!changes) return;
  for (size_t i = 0; i < slow->function_count; i++)
    changes[i] = change_of(&slow->functions[i], typical);

  scoped_buffer_t callers = {0};
  change_t *culprit = most_grown_callee(slow, changes, NULL);
  if (!culprit || culprit->growth <= 0) culprit = most_grown_of_all(changes, slow->function_count);
  while (culprit) {
    culprit->leads_to_culprit = true;
    change_t *callee = most_grown_callee(slow, changes, culprit);
    if (!passes_blame_to(culprit, callee, typical->cycles > 0)) break;
    buffer_printf(&callers, "%s%s", callers.size ? " > " : "", culprit->function->name);
    culprit = callee;
  }
  if (culprit && culprit->growth > 0) {
    buffer_printf(text, "\n  ");
    describe(slow, culprit, frames, text);
    if (callers.size) buffer_printf(text, "\n    called from %s", buffer_text(&callers));
    describe_others(slow, changes, culprit->growth * LEAST_PERCENT_LISTED / 100, frames, text);
  } else {
    buffer_printf(text, "\n  no function did more work");
  }
  free(changes);
}
