/* A game that has drawn nothing for a while: is it waiting for a button, in a delay, or stopped?
 *
 * The answer comes from looking ahead, after which the game is put back as it was. It is given
 * every combination of buttons, a long hold of each button, time, and every combination again. It
 * has stopped only if none of this, a minute in all, brings a picture. */
#pragma once

#include "game/jig/jig.h"

enum { SILENCE_TURN_MS = 64 };

/* The buttons for that turn of the minute, counting from 0; false once it is over. */
bool silence_buttons_at(uint32_t turn, uint8_t *buttons);
/* Whether the game is still on purpose, as Arduboy2 is to be a flashlight, or is in a delay that
 * will end by itself. */
bool silence_is_intended(jig_t *jig);

/* Cycles since the last frame or reset. */
uint64_t silence_cycles(const jig_t *jig);
/* It costs nothing unless a tenth of a second has passed with no frame. */
bool silence_is_endless(jig_t *jig, heartbeat_t heartbeat);
/* Appends "the game stopped after frame 100, in ...". */
void silence_describe_stop(jig_t *jig, buffer_t *text);

/* Call it after running by time. False, as for JIG_FAILED, if the unfinished frame has broken the
 * budget already. Waiting for a button breaks none until the frame ends. */
bool silence_keeps_budget(jig_t *jig, heartbeat_t heartbeat);
