#include "front/play/sdl/controls.h"

#include "base/array.h"

enum { STICK_THRESHOLD = 16000 };

/* These follow on from button_t. */
enum { DO_REWIND = BUTTON_COUNT, DO_PAUSE, DO_STEP, DO_STEP_BACK, DO_MUTE, DO_GOLDEN, DO_QUIT };

typedef struct {
  int code, action;
} binding_t;

/* Keys go by their place, not by their letter, so Z and X are neighbours on any layout. */
static const binding_t keys[] = {
    {SDL_SCANCODE_UP, BUTTON_UP},       {SDL_SCANCODE_DOWN, BUTTON_DOWN},
    {SDL_SCANCODE_LEFT, BUTTON_LEFT},   {SDL_SCANCODE_RIGHT, BUTTON_RIGHT},
    {SDL_SCANCODE_Z, BUTTON_A},         {SDL_SCANCODE_A, BUTTON_A},
    {SDL_SCANCODE_X, BUTTON_B},         {SDL_SCANCODE_S, BUTTON_B},
    {SDL_SCANCODE_B, BUTTON_B},         {SDL_SCANCODE_BACKSPACE, DO_REWIND},
    {SDL_SCANCODE_R, DO_REWIND},        {SDL_SCANCODE_SPACE, DO_PAUSE},
    {SDL_SCANCODE_P, DO_PAUSE},         {SDL_SCANCODE_PERIOD, DO_STEP},
    {SDL_SCANCODE_COMMA, DO_STEP_BACK}, {SDL_SCANCODE_M, DO_MUTE},
    {SDL_SCANCODE_G, DO_GOLDEN},        {SDL_SCANCODE_ESCAPE, DO_QUIT},
};

static const binding_t pad[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_UP, BUTTON_UP},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, BUTTON_DOWN},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, BUTTON_LEFT},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, BUTTON_RIGHT},
    {SDL_CONTROLLER_BUTTON_A, BUTTON_A},
    {SDL_CONTROLLER_BUTTON_B, BUTTON_B},
    {SDL_CONTROLLER_BUTTON_START, DO_PAUSE},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, DO_REWIND},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, DO_STEP},
    {SDL_CONTROLLER_BUTTON_Y, DO_GOLDEN},
};

/* Twice the axis, and one more for its positive end. */
static const binding_t stick[] = {
    {2 * SDL_CONTROLLER_AXIS_LEFTX, BUTTON_LEFT},
    {2 * SDL_CONTROLLER_AXIS_LEFTX + 1, BUTTON_RIGHT},
    {2 * SDL_CONTROLLER_AXIS_LEFTY, BUTTON_UP},
    {2 * SDL_CONTROLLER_AXIS_LEFTY + 1, BUTTON_DOWN},
};

#define TABLE(bindings) bindings, COUNT_OF(bindings)

/* Only stepping repeats while its key is held. */
static void press(int action, bool is_repeat, player_input_t *input) {
  input->steps += (action == DO_STEP) - (action == DO_STEP_BACK);
  if (is_repeat) return;
  if (action < BUTTON_COUNT) input->pressed |= (uint8_t)(1U << action);
  input->pauses += action == DO_PAUSE;
  input->mutes += action == DO_MUTE;
  input->wants_golden |= action == DO_GOLDEN;
  input->quit |= action == DO_QUIT;
}

static void change(const binding_t *bindings, size_t count, uint32_t *down, int code, bool is_down,
                   player_input_t *input) {
  for (size_t row = 0; row < count; row++) {
    if (bindings[row].code != code) continue;
    if (is_down) press(bindings[row].action, *down >> row & 1, input);
    *down = is_down ? *down | 1U << row : *down & ~(1U << row);
  }
}

void controls_hear(controls_t *controls, const SDL_Event *event, player_input_t *input) {
  switch (event->type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP:
    change(TABLE(keys), &controls->keys, (int)event->key.keysym.scancode, event->key.state, input);
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    change(TABLE(pad), &controls->pad, event->cbutton.button, event->cbutton.state, input);
    break;
  case SDL_CONTROLLERAXISMOTION:
    for (int end = 0; end < 2; end++)
      change(TABLE(stick), &controls->stick, 2 * event->caxis.axis + end,
             event->caxis.value * (end ? 1 : -1) > STICK_THRESHOLD, input);
    break;
  case SDL_CONTROLLERDEVICEREMOVED: controls->pad = controls->stick = 0; break;
  case SDL_QUIT: input->quit = true; break;
  default: break;
  }
}

static unsigned held_actions(const binding_t *bindings, size_t count, uint32_t down) {
  unsigned actions = 0;
  for (size_t row = 0; row < count; row++) actions |= (down >> row & 1) << bindings[row].action;
  return actions;
}

void controls_hold(const controls_t *controls, player_input_t *input) {
  unsigned actions = held_actions(TABLE(keys), controls->keys) |
                     held_actions(TABLE(pad), controls->pad) |
                     held_actions(TABLE(stick), controls->stick);
  input->held = actions & ALL_BUTTONS;
  input->rewinding = actions >> DO_REWIND & 1;
}
