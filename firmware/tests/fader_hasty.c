/* A bug build: the dot moves too fast. */
enum { FADE_FRAMES = 20, STRIDE = 2 };
#include "tests/fader.h"
