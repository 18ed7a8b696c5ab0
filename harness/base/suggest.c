#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 96 };

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static bool same_letter(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits between two names, ignoring case; swapping neighbours counts as one. */
static size_t edit_distance(const char *a, const char *b) {
  size_t a_length = strlen(a), b_length = strlen(b);
  if (a_length > LONGEST_NAME || b_length > LONGEST_NAME) return SIZE_MAX;
  uint8_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (size_t i = 0; i <= a_length; i++) {
    for (size_t j = 0; j <= b_length; j++) {
      size_t best = i + j;
      if (i && j) {
        best = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
        best = smaller(best, edits[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
      }
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        best = smaller(best, edits[i - 2][j - 2] + 1U);
      edits[i][j] = (uint8_t)best;
    }
  }
  return edits[a_length][b_length];
}

void suggest_offer(suggest_t *suggest, const char *known) {
  if (suggest->before_list)
    problem_append(&suggest->list, "%s%s", *suggest->list.message ? ", " : suggest->before_list,
                   known);
  size_t distance = edit_distance(suggest->typed, known);
  if (distance > 1 + strlen(suggest->typed) / 4) return;
  if (suggest->count == 0 || distance < suggest->distance) {
    suggest->count = 0;
    suggest->distance = distance;
  }
  if (distance > suggest->distance || suggest->count == SUGGEST_MOST) return;
  for (size_t i = 0; i < suggest->count; i++)
    if (strcmp(suggest->nearest[i], known) == 0) return;
  suggest->nearest[suggest->count++] = known;
}

bool suggest_explain(const suggest_t *suggest, problem_t *problem) {
  if (suggest->count == 0) problem_append(problem, "%s", suggest->list.message);
  for (size_t i = 0; i < suggest->count; i++)
    problem_append(problem, "%s'%s'%s", i ? " or " : "; did you mean ", suggest->nearest[i],
                   i + 1 == suggest->count ? "?" : "");
  return false;
}

int suggest_choose(const char *kind, const char *typed, const char *const *names, size_t count,
                   problem_t *problem) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(typed, names[i]) == 0) return (int)i;

  suggest_t suggest = {typed, .before_list = "; choose from "};
  for (size_t i = 0; i < count; i++) suggest_offer(&suggest, names[i]);
  problem_set(problem, "unknown %s '%s'", kind, typed);
  suggest_explain(&suggest, problem);
  return -1;
}
