/* A title that blinks until A is pressed, a fade, and then a dot that falls while it is steered. */
#pragma once

#include <string.h>

#include "tests/program.h"

enum scene { TITLE, FADING, PLAYING };

enum scene scene;
uint8_t frames, fade, x, y;
bool is_blinking;

static void update(void) {
  is_blinking = ++frames & 8;
  if (scene == TITLE && a_held()) scene = FADING;
  if (scene == FADING && ++fade == FADE_FRAMES) scene = PLAYING;
  if (scene != PLAYING) return;
  y = (y + 1) % 48;
  if (right_held()) x += STRIDE;
}

static void draw(void) {
  memset(canvas, 0, sizeof canvas);
  if (scene == TITLE) memset(canvas + 256, 0x7E, 128);
  if (scene == PLAYING) memset(canvas + 896, 0xF3, 128);
  if (scene == PLAYING) canvas[y / 8 * 128 + x % 128] = (uint8_t)(1 << y % 8);
  canvas[127] = frames;
}

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    update();
    draw();
    send_canvas();
  }
}
