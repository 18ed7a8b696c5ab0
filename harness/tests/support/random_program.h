/* Seeded programs that mean nothing, to set the engines against each other. */
#pragma once

#include "base/random.h"

/* Every kind of instruction, with timers interrupting, in a HEX file in the test's folder. */
const char *random_program(random_t *random);

/* The same for bytes drawn with no regard to meaning. */
const char *random_bytes_program(random_t *random);
