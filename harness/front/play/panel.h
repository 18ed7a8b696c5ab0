/* What the window shows, in the game's own pixels.
 *
 *   ┌──────────────────────┐
 *   │      the screen      │
 *   ├──────────────────┬───┤
 *   │ ▂▂▃▂▂▇▂▂ work    │ ‖ │  paused, going back or failed; and the RGB LED
 *   └──────────────────┴───┘ */
#pragma once

#include "front/play/rewinder.h"

enum { PANEL_WIDTH = SCREEN_WIDTH, PANEL_HEIGHT = SCREEN_HEIGHT + 14 };

/* 0xRRGGBB. A frame's bar takes its colour from the share of its period that was work. */
enum {
  PANEL_BACKGROUND = 0x20242C,
  PANEL_GREY = 0x7A8494,
  PANEL_GREEN = 0x3FB950,
  PANEL_AMBER = 0xE3B341,
  PANEL_RED = 0xF85149,
};

typedef enum { MOTION_PLAYING, MOTION_PAUSED, MOTION_REWINDING } motion_t;

typedef struct {
  uint32_t pixels[PANEL_HEIGHT][PANEL_WIDTH];
  char title[256];
} panel_t;

void panel_draw(panel_t *panel, rewinder_t *rewinder, motion_t motion);
