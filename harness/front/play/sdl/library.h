/* SDL2, loaded when a window is first wanted, so that every other command starts without it. */
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "base/problem.h"

// clang-format off
#define EACH_SDL_FUNCTION(X) \
  X(Init) X(InitSubSystem) X(Quit) X(GetError) X(GetCurrentVideoDriver) \
  X(Delay) X(PollEvent) \
  X(CreateWindow) X(DestroyWindow) X(SetWindowTitle) X(SetWindowMinimumSize) \
  X(CreateRenderer) X(DestroyRenderer) X(RenderSetLogicalSize) X(RenderSetIntegerScale) \
  X(RenderClear) X(RenderCopy) X(RenderPresent) X(CreateTexture) X(UpdateTexture) \
  X(OpenAudioDevice) X(PauseAudioDevice) X(QueueAudio) X(GetQueuedAudioSize) \
  X(GameControllerOpen) X(GameControllerClose) X(GameControllerFromInstanceID)
// clang-format on

/* `sdl.Init` is SDL_Init, and so on. */
typedef struct {
#define DECLARE(name) __typeof__(SDL_##name) *(name);
  EACH_SDL_FUNCTION(DECLARE)
#undef DECLARE
} sdl_t;

bool sdl_load(sdl_t *sdl, problem_t *problem);
