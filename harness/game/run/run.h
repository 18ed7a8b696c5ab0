/* What the files of `ardujig run` and `ardujig profile` share. */
#pragma once

#include "front/cli/command.h"
#include "front/gdb/gdb.h"
#include "game/measure/frame_stats.h"
#include "game/measure/profile.h"

enum {
  RUN_MOST_PLANES = 6,
  RUN_FLASH_ROOM = 28672, /* What the Caterina bootloader leaves. */
  RUN_RAM_BYTES = RAM_END - RAM_START,
};

typedef struct {
  uint64_t frames, skip;
  double seconds, fps;
  const char *keys;
  bool no_presses;

  const char *eeprom, *flash, *flash_save, *work_while, *frame_end;

  const char *screenshot, *gif, *wav, *save_eeprom;
  uint64_t scale, planes, top;
  bool json;
} run_settings_t;

/* One run of a game, and what came of it. */
typedef struct {
  const run_settings_t *settings;
  uint64_t seed;
  jig_t *jig;
  gdb_t *gdb; /* With --gdb, the game runs through this. */

  /* The first frame holds the start-up, so it counts only if there is no other. */
  frame_stats_t stats;
  uint64_t first_frame;
  uint64_t profile_from; /* The cycle at which the skipped frames ended. */
  spread_t paced;        /* The periods of the frames that waited. */
  uint16_t stack;        /* The peak of the whole run. */

  uint64_t presses; /* Made to get past screens that drew nothing. */
  bool failed;
  buffer_t failure;

  bool is_profiled;
  profile_t whole, worst;
} run_t;

/* Opens and starts the game. */
bool run_start(run_t *run, const arguments_t *arguments, problem_t *problem);
/* Plays it, and writes the pictures and the sound. A game that fails is no problem: see `failed`.
 */
bool run_play(run_t *run, problem_t *problem);

/* The cycles that a frame has: by --fps, or as the game paces itself, or else at 60 a second. */
uint64_t run_frame_length(const run_t *run);

static inline uint64_t run_dropped_frames(const run_t *run) {
  return spread_count_above(&run->stats.work, run_frame_length(run));
}

void run_format_text(const run_t *run, buffer_t *text);
void run_format_json(const run_t *run, buffer_t *text);

/* ---- The screenshot, the GIF and the sound ---- */

typedef struct run_media run_media_t;

/* Attaches to the game. NULL when memory runs out. */
run_media_t *run_media_open(jig_t *jig, const run_settings_t *settings);
bool run_media_save(run_media_t *media, problem_t *problem);
void run_media_close(run_media_t *media);
