/* The first version. */
enum { VERSION = 1, FIRST_CELL = 16 };
#include "tests/keeper.h"
