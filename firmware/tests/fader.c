/* The game that recordings are made on. */
enum { FADE_FRAMES = 20, STRIDE = 1 };
#include "tests/fader.h"
