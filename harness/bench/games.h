/* What the tools that run over a folder of the user's games share. */
#pragma once

#include "base/random.h"
#include "game/jig/jig.h"
#include "os/path.h"

/* The .hex, .elf and .arduboy files at or below the path. Ends the program if there are none. */
texts_t games_find(const char *path);

/* Every tool presses the same buttons at the same emulated times. */
enum { GAMES_PRESS_MS = 100 };

/* The buttons for the next GAMES_PRESS_MS. The first seconds are left alone, because a button held
 * at power-on starts Arduboy2's flashlight or its settings. */
uint8_t games_next_press(random_t *random, uint64_t ms);

/* Prints the message and ends the program. */
_Noreturn void games_quit(const char *message);

/* A positive whole number, or the end of the program. */
unsigned games_number(const char *text);
