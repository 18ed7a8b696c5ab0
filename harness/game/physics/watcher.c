#include "game/physics/watcher.h"

static void keep_frame(watcher_t *watcher) {
  if (!(watcher->kinds >> FLAW_TUNNELLING & 1)) return;
  jig_snapshot_free(watcher->before);
  watcher->before = watcher->latest;
  watcher->latest = jig_save(watcher->jig);
}

static bool follow(void *context, const probe_frame_t *frame) {
  (void)frame;
  watcher_t *watcher = context;
  body_state_t state;
  watcher->has_ended = watcher->has_ended || !body_read(watcher->body, &state);
  if (watcher->has_ended) return false;
  trail_add(&watcher->trail, &state, watcher->jig);
  keep_frame(watcher);
  if (watcher->on_frame) watcher->on_frame(watcher->context, &watcher->trail);
  return true;
}

void watcher_open(watcher_t *watcher) {
  watcher->observer = (jig_observer_t){follow, .context = watcher};
  jig_observe(watcher->jig, &watcher->observer);
  follow(watcher, NULL);
}

void watcher_close(watcher_t *watcher) {
  jig_unobserve(watcher->jig, &watcher->observer);
  jig_snapshot_free(watcher->before);
  jig_snapshot_free(watcher->latest);
}

void watcher_resume(watcher_t *watcher, const trail_t *trail) {
  watcher->trail = *trail;
  keep_frame(watcher);
}

static bool is_suspected(watcher_t *watcher, flaw_kind_t kind) {
  if (kind == FLAW_SNAG) return snag_is_suspected(&watcher->trail, watcher->body);
  if (kind == FLAW_POP) return pop_is_suspected(&watcher->trail, watcher->body);
  return tunnelling_is_suspected(&watcher->trail, watcher->body, &watcher->has_ended);
}

bool watcher_finds(watcher_t *watcher, flaw_t *flaw, uint64_t *frames) {
  static bool (*const confirm[FLAW_KIND_COUNT])(experiment_t *, const trail_t *, flaw_t *) = {
      snag_confirm, pop_confirm, tunnelling_confirm};
  if (watcher->trail.cycle != jig_cycle(watcher->jig)) return false;
  for (flaw_kind_t kind = 0; kind < FLAW_KIND_COUNT && !watcher->has_ended; kind++) {
    if (!(watcher->kinds >> kind & 1) || !is_suspected(watcher, kind) || watcher->has_ended)
      continue;
    experiment_t experiment = experiment_begin(watcher->jig, watcher->body);
    experiment.frame_before = watcher->before;
    bool is_found = !experiment.has_ended && confirm[kind](&experiment, &watcher->trail, flaw);
    *frames += experiment.frames;
    watcher->has_ended = !experiment_end(&experiment);
    if (is_found) return !watcher->has_ended;
  }
  return false;
}

/* ---- Playing known inputs ---- */

typedef struct {
  watcher_t watcher;
  flaw_replay_t *replay;
  picture_t earlier[2]; /* Taken in turn, a trail's length apart. */
  uint64_t frames;
} player_t;

static bool play_piece(void *context, keys_step_t piece) {
  player_t *player = context;
  jig_t *jig = player->watcher.jig;
  if (player->frames % TRAIL_FRAMES == 0)
    jig_screen(jig, &player->earlier[player->frames / TRAIL_FRAMES % 2]);
  player->frames++;
  player->replay->has_failed = jig_run_piece(jig, piece) == JIG_FAILED;
  if (player->replay->has_failed) return false;
  player->replay->has_flaw = watcher_finds(&player->watcher, &player->replay->flaw, &(uint64_t){0});
  return !player->replay->has_flaw && !player->watcher.has_ended;
}

/* A camera that follows the body changes much of the picture. */
static bool is_much_the_same(const picture_t *before, const picture_t *after) {
  int changed = 0;
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++)
      changed += picture_is_lit(before, x, y) != picture_is_lit(after, x, y);
  return changed * 4 < picture_count_lit(after);
}

static bool follow_on(jig_t *jig, const body_t *body, flaw_replay_t *replay) {
  enum { FRAMES = 16 };
  uint8_t buttons = jig_buttons(jig);
  if (replay->flaw.kind == FLAW_POP)
    buttons = hold_towards(replay->flaw.x > trail_ago(&replay->trail, 1)->x ? 1 : -1);
  experiment_t experiment = experiment_begin(jig, body);
  for (int frame = 0; frame < FRAMES && experiment_step(&experiment, buttons); frame++)
    trail_add(&replay->sequel, &experiment.now, jig);
  return experiment_end(&experiment);
}

bool flaw_replay(jig_t *jig, const body_t *body, unsigned kinds, const keys_t *keys,
                 flaw_replay_t *replay) {
  *replay = (flaw_replay_t){0};
  player_t player = {{jig, body, .kinds = kinds}, .replay = replay};
  watcher_open(&player.watcher);
  if (!player.watcher.has_ended) jig_play_by(jig, keys, UINT32_MAX, play_piece, &player);
  watcher_close(&player.watcher);
  if (player.watcher.has_ended || !replay->has_flaw) return !player.watcher.has_ended;

  replay->trail = player.watcher.trail;
  jig_screen(jig, &replay->screen);
  size_t older = player.frames > TRAIL_FRAMES ? ((player.frames - 1) / TRAIL_FRAMES + 1) % 2 : 0;
  replay->is_screen_fixed = is_much_the_same(&player.earlier[older], &replay->screen);
  return follow_on(jig, body, replay);
}
