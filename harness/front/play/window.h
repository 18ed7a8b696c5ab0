/* The window, with its keyboard, gamepads and sound. The build takes it from sdl/, or from no_sdl/
 * where SDL2's headers are missing. */
#pragma once

#include "front/play/panel.h"

/* What the player has asked for since the last look. */
typedef struct {
  uint8_t held;    /* Buttons that are down now. */
  uint8_t pressed; /* Buttons that went down, however briefly. */
  bool rewinding;
  unsigned pauses, mutes; /* Presses of a key that toggles. */
  int steps;              /* Forwards, less backwards. */
  bool wants_golden, quit;
} player_input_t;

typedef struct window window_t;

/* `scale` is the size of a game's pixel, until the user resizes the window. */
window_t *window_open(int scale, problem_t *problem);
void window_close(window_t *window);

/* Waits for up to `ms`, or until something happens. SIGINT and SIGTERM count as asking to quit. */
player_input_t window_listen(window_t *window, int ms);
void window_show(window_t *window, const panel_t *panel);
/* Queues samples at PROBE_SAMPLES_PER_SECOND. With no sound device they are dropped. */
void window_sound(window_t *window, const int16_t *samples, size_t count);
