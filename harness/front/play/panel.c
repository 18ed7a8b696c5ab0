#include "front/play/panel.h"

#include <inttypes.h>
#include <stdio.h>

#include "os/path.h"

enum {
  BAR_COUNT = PANEL_WIDTH - 16,
  BAR_HEIGHT = PANEL_HEIGHT - SCREEN_HEIGHT - 2,
  BAR_BOTTOM = PANEL_HEIGHT - 1,
  SIGN_SIZE = 5,
  SIGN_TOP = SCREEN_HEIGHT + 5,
  SIGN_LEFT = BAR_COUNT + 2,
  LED_LEFT = SIGN_LEFT + SIGN_SIZE + 2,
  BUSY_PERCENT = 75,
  FULL_PERCENT = 98,
};

/* A byte for each row, with the leftmost pixel in bit 4. */
typedef uint8_t sign_t[SIGN_SIZE];

static const sign_t motion_signs[] = {
    [MOTION_PLAYING] = {0x08, 0x0C, 0x0E, 0x0C, 0x08},
    [MOTION_PAUSED] = {0x1B, 0x1B, 0x1B, 0x1B, 0x1B},
    [MOTION_REWINDING] = {0x02, 0x06, 0x0E, 0x06, 0x02},
};
static const sign_t cross = {0x11, 0x0A, 0x04, 0x0A, 0x11}, lamp = {0x0E, 0x1F, 0x1F, 0x1F, 0x0E};

static void draw_sign(panel_t *panel, int left, const sign_t sign, uint32_t colour) {
  for (int y = 0; y < SIGN_SIZE; y++)
    for (int x = 0; x < SIGN_SIZE; x++)
      if (sign[y] >> (SIGN_SIZE - 1 - x) & 1) panel->pixels[SIGN_TOP + y][left + x] = colour;
}

static uint64_t work_percent(const probe_frame_t *frame) {
  return frame->period ? 100 * frame->work / frame->period : 0;
}

static void draw_bar(panel_t *panel, int x, const probe_frame_t *frame) {
  uint64_t percent = work_percent(frame);
  uint32_t colour = percent >= FULL_PERCENT   ? PANEL_RED
                    : percent >= BUSY_PERCENT ? PANEL_AMBER
                                              : PANEL_GREEN;
  for (uint64_t row = 0; row < BAR_HEIGHT && row * 100 <= percent * BAR_HEIGHT; row++)
    panel->pixels[BAR_BOTTOM - row][x] = colour;
}

static void draw_bars(panel_t *panel, const rewinder_t *rewinder) {
  for (int x = 0; x < BAR_COUNT; x++) {
    const rewinder_state_t *state = rewinder_state(rewinder, (size_t)(BAR_COUNT - 1 - x));
    if (state && state->frame.number) draw_bar(panel, x, &state->frame);
    if (x % 4 == 0) panel->pixels[BAR_BOTTOM - BAR_HEIGHT][x] = PANEL_GREY;
  }
}

static void write_title(panel_t *panel, const rewinder_t *rewinder, motion_t motion) {
  static const char *const words[] = {"playing", "paused", "rewinding"};
  const probe_frame_t *frame = jig_last_frame(rewinder->jig);
  snprintf(panel->title, sizeof panel->title,
           "%.100s - %s - frame %" PRIu64 " - work %.2f ms, %" PRIu64 "%% - ardujig",
           path_name(jig_path(rewinder->jig)), rewinder->has_failed ? "failed" : words[motion],
           frame->number, (double)frame->work / CYCLES_PER_MS, work_percent(frame));
}

void panel_draw(panel_t *panel, rewinder_t *rewinder, motion_t motion) {
  picture_t picture;
  rewinder_picture(rewinder, &picture);
  for (int y = 0; y < PANEL_HEIGHT; y++)
    for (int x = 0; x < PANEL_WIDTH; x++)
      panel->pixels[y][x] = y < SCREEN_HEIGHT ? picture.shade[y][x] * 0x010101U : PANEL_BACKGROUND;

  draw_bars(panel, rewinder);
  if (rewinder->has_failed)
    draw_sign(panel, SIGN_LEFT, cross, PANEL_RED);
  else
    draw_sign(panel, SIGN_LEFT, motion_signs[motion], PANEL_GREY);
  uint8_t rgb[3];
  jig_led(rewinder->jig, rgb);
  draw_sign(panel, LED_LEFT, lamp, (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
  write_title(panel, rewinder, motion);
}
