/* The same game, with one more frame in its fade. */
enum { FADE_FRAMES = 21, STRIDE = 1 };
#include "tests/fader.h"
