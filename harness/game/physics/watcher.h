/* A watcher follows a body while the game runs, and applies the checks of flaw.h to its trail. */
#pragma once

#include "game/physics/flaw.h"

typedef struct {
  jig_t *jig;
  const body_t *body;
  unsigned kinds; /* A bit for each flaw_kind_t to look for. */
  /* May be NULL. It is told of each frame but those of experiments. */
  void (*on_frame)(void *context, const trail_t *trail);
  void *context;

  trail_t trail;
  bool has_ended; /* A call to the body failed, or memory ran out. */
  jig_observer_t observer;
  jig_snapshot_t *before, *latest; /* The last two frames, for the tunnelling check. */
} watcher_t;

/* Fill in the fields above the blank line, and do not move it until it is closed. */
void watcher_open(watcher_t *watcher);
void watcher_close(watcher_t *watcher);
/* After the game has been restored, to where it had that trail. */
void watcher_resume(watcher_t *watcher, const trail_t *trail);

/* Judges the frame that has just ended. Adds the frames of its experiments to `frames`. */
bool watcher_finds(watcher_t *watcher, flaw_t *flaw, uint64_t *frames);

/* ---- Playing known inputs ---- */

typedef struct {
  bool has_flaw;
  flaw_t flaw;
  bool has_failed; /* See jig_failure. */
  /* The screen at the end, and whether it had stood still under the body. */
  picture_t screen;
  bool is_screen_fixed;
  trail_t trail;
  /* Where the body goes next, if it carries on. */
  trail_t sequel;
} flaw_replay_t;

/* Plays the keys until the first flaw or failure, and leaves the game there. False if a call to the
 * body failed or memory ran out. */
bool flaw_replay(jig_t *jig, const body_t *body, unsigned kinds, const keys_t *keys,
                 flaw_replay_t *replay);

/* Writes a PNG file: the screen, and below it the trail with the place marked. */
bool flaw_save_picture(const flaw_replay_t *replay, const body_t *body, const char *path,
                       problem_t *problem);
