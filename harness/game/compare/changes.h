/* Finds the code of one build that the other lacks, with or without symbols.
 *
 * An instruction has changed if the other build has no run like the one around it. Runs are matched
 * without their registers and addresses, so code that has only moved is no change. */
#pragma once

#include "game/compare/pair.h"

/* The tables are indexed by word. */
typedef struct {
  bool is_changed[FLASH_WORDS];
  bool is_near[FLASH_WORDS]; /* Changed, or only a few branches before a change. */
  size_t count;              /* Of changed instructions. */
} changes_t;

/* Both must have had their symbols read. False when memory runs out. */
bool changes_find(jig_t *jig, jig_t *other, changes_t *changes);

/* Fills an empty text with the names of the tables in flash that differ, between commas. */
void changes_describe_tables(jig_t *const jigs[SIDES], buffer_t *text);

/* The variable of the other build that has the same name and file, or NULL. */
const variable_t *changes_find_namesake(const symbols_t *other, const variable_t *variable);
