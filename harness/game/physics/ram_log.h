/* The RAM after each frame of a hold, and the numbers in it that behave like a position. */
#pragma once

#include "game/physics/body.h"

enum { LOG_FRAMES = 40 };

typedef struct {
  uint8_t ram[LOG_FRAMES + 1][RAM_BYTES]; /* The first is from before the hold. */
  int frames;                             /* Fewer if the game failed or stopped drawing. */
} ram_log_t;

/* Holds the buttons from the present state, for `frames` at most. False if they did not all come.
 */
bool hold_for(jig_t *jig, uint8_t buttons, int frames);
/* The same, for LOG_FRAMES. */
void ram_log_record(jig_t *jig, uint8_t buttons, ram_log_t *log);

/* How a number in RAM parts from what it does when nothing is held. */
typedef struct {
  int way;        /* 1 if it only ever lies above, -1 if below, and otherwise 0. */
  bool has_moved; /* At all. */
  bool is_smooth; /* It took several steps, and no leap. */
  double step;    /* The greatest, in a frame. */
} response_t;

/* Over the first `frames` of the two logs. */
response_t ram_log_response(const ram_log_t *held, const ram_log_t *idle, const object_t *number,
                            int frames);

/* The change from one value of the number to another. A whole number may have wrapped round. */
double number_change(const object_t *number, double from, double to);
double ram_log_longest_step(const ram_log_t *log, const object_t *number);
/* Whether the number's value passed from its type's highest to its lowest, or back. */
bool ram_log_wraps(const ram_log_t *log, const object_t *number);

/* Whether, while the buttons are held, the game writes all of the number's bytes whenever it writes
 * one, as it does with a variable of that size. Leaves the game where the hold ends. */
bool is_written_whole(jig_t *jig, const object_t *number, uint8_t buttons);
