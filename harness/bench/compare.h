/* Tells two jigs of one game apart, for the checks that the engines agree. */
#pragma once

#include "game/jig/jig.h"

/* False, with the first difference, unless they have the same cycle, registers, RAM, EEPROM,
 * picture, frame times and warnings. */
bool jigs_agree(jig_t *a, jig_t *b, problem_t *difference);
