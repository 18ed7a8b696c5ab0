/* Turns keyboard and gamepad events into the player's input. */
#pragma once

#include "front/play/sdl/library.h"
#include "front/play/window.h"

/* Start from zeros. Each mask has a bit for each row of a table of bindings, so that letting go of
 * one key leaves another for the same button down. */
typedef struct {
  uint32_t keys, pad, stick;
} controls_t;

/* Adds presses to the input. */
void controls_hear(controls_t *controls, const SDL_Event *event, player_input_t *input);
/* Adds what is being held. */
void controls_hold(const controls_t *controls, player_input_t *input);
