#include <stdlib.h>
#include <string.h>

#include "front/play/sdl/controls.h"

enum {
  DEVICE_SAMPLES = 512,
  /* Silence put before a sound that starts, so that one late frame leaves no gap in it. */
  CUSHION_SAMPLES = PROBE_SAMPLES_PER_SECOND / 25,
  /* The device's clock is not ours. Past this lag, samples are dropped. */
  MOST_QUEUED_SAMPLES = PROBE_SAMPLES_PER_SECOND / 4,
};

struct window {
  sdl_t sdl;
  SDL_Window *frame;
  SDL_Renderer *renderer;
  SDL_Texture *texture;
  SDL_AudioDeviceID speaker; /* 0 if there is none. */
  controls_t controls;
  char title[sizeof((panel_t){0}).title];
};

/* With no display, SDL falls back on a driver whose windows nobody can see. */
static bool start_video(const sdl_t *sdl, problem_t *problem) {
  bool started = sdl->Init(SDL_INIT_VIDEO) == 0;
  const char *driver = started ? sdl->GetCurrentVideoDriver() : "";
  bool is_unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
  return (started && (!is_unseen || getenv("SDL_VIDEODRIVER"))) ||
         problem_set(problem, "cannot open a window: %s. Without one, use 'ardujig run'.",
                     started ? "there is no display" : sdl->GetError());
}

static bool open_frame(window_t *window, int scale, problem_t *problem) {
  const sdl_t *sdl = &window->sdl;
  window->frame = sdl->CreateWindow("ardujig", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    PANEL_WIDTH * scale, PANEL_HEIGHT * scale,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window->frame) window->renderer = sdl->CreateRenderer(window->frame, -1, 0);
  if (window->renderer)
    window->texture = sdl->CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_STREAMING, PANEL_WIDTH, PANEL_HEIGHT);
  if (!window->texture) return problem_set(problem, "cannot open a window: %s", sdl->GetError());
  sdl->SetWindowMinimumSize(window->frame, PANEL_WIDTH, PANEL_HEIGHT);
  sdl->RenderSetLogicalSize(window->renderer, PANEL_WIDTH, PANEL_HEIGHT);
  sdl->RenderSetIntegerScale(window->renderer, SDL_TRUE);
  return true;
}

/* A game can be played without either. */
static void open_speaker_and_gamepads(window_t *window) {
  const sdl_t *sdl = &window->sdl;
  SDL_AudioSpec format = {.freq = PROBE_SAMPLES_PER_SECOND,
                          .format = AUDIO_S16SYS,
                          .channels = 1,
                          .samples = DEVICE_SAMPLES};
  if (sdl->InitSubSystem(SDL_INIT_AUDIO) == 0)
    window->speaker = sdl->OpenAudioDevice(NULL, 0, &format, NULL, 0);
  if (window->speaker) sdl->PauseAudioDevice(window->speaker, 0);
  sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

window_t *window_open(int scale, problem_t *problem) {
  window_t *window = calloc(1, sizeof *window);
  if (!window) problem_out_of_memory(problem);
  if (!window || !sdl_load(&window->sdl, problem)) {
    free(window);
    return NULL;
  }
  if (!start_video(&window->sdl, problem) || !open_frame(window, scale, problem)) {
    window_close(window);
    return NULL;
  }
  open_speaker_and_gamepads(window);
  return window;
}

void window_close(window_t *window) {
  if (!window) return;
  if (window->renderer) window->sdl.DestroyRenderer(window->renderer);
  if (window->frame) window->sdl.DestroyWindow(window->frame);
  window->sdl.Quit();
  free(window);
}

/* SDL_WaitEventTimeout wakes itself through a second X connection. That message can arrive after
 * the window has closed, and Xlib then ends the program with status 1. */
static int await_event(const sdl_t *sdl, SDL_Event *event, int ms) {
  for (; !sdl->PollEvent(event); ms--) {
    if (ms <= 0) return 0;
    sdl->Delay(1);
  }
  return 1;
}

player_input_t window_listen(window_t *window, int ms) {
  const sdl_t *sdl = &window->sdl;
  player_input_t input = {0};
  SDL_Event event;
  for (int heard = await_event(sdl, &event, ms); heard; heard = sdl->PollEvent(&event)) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) sdl->GameControllerOpen(event.cdevice.which);
    if (event.type == SDL_CONTROLLERDEVICEREMOVED)
      sdl->GameControllerClose(sdl->GameControllerFromInstanceID(event.cdevice.which));
    controls_hear(&window->controls, &event, &input);
    /* What follows a step, such as letting go of a button, must not reach into it. */
    if (input.steps || input.pauses) break;
  }
  controls_hold(&window->controls, &input);
  return input;
}

void window_show(window_t *window, const panel_t *panel) {
  const sdl_t *sdl = &window->sdl;
  sdl->UpdateTexture(window->texture, NULL, panel->pixels, sizeof panel->pixels[0]);
  sdl->RenderClear(window->renderer);
  sdl->RenderCopy(window->renderer, window->texture, NULL, NULL);
  sdl->RenderPresent(window->renderer);
  if (strcmp(window->title, panel->title) == 0) return;
  memcpy(window->title, panel->title, sizeof window->title);
  sdl->SetWindowTitle(window->frame, window->title);
}

void window_sound(window_t *window, const int16_t *samples, size_t count) {
  static const int16_t cushion[CUSHION_SAMPLES];
  const sdl_t *sdl = &window->sdl;
  if (!window->speaker || count == 0) return;
  size_t queued = sdl->GetQueuedAudioSize(window->speaker) / sizeof *samples;
  if (queued == 0) sdl->QueueAudio(window->speaker, cushion, sizeof cushion);
  if (queued < MOST_QUEUED_SAMPLES)
    sdl->QueueAudio(window->speaker, samples, (Uint32)(count * sizeof *samples));
}
