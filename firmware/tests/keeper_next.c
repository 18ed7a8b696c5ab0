/* The second version, whose variables have moved. */
enum { VERSION = 2, FIRST_CELL = 16 };
char novelty[5] = "new";
#include "tests/keeper.h"
