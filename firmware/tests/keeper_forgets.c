/* A bug build of the second version, which looks for its save in another place. */
enum { VERSION = 2, FIRST_CELL = 17 };
#include "tests/keeper.h"
