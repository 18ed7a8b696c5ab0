#include "front/play/player.h"

enum {
  /* After a longer hold-up, such as dragging the window, the game does not race to catch up. */
  MOST_LAG = 100 * CYCLES_PER_MS,
  REST = 50 * CYCLES_PER_MS,
  SETTLING_SAMPLES = 256,
};

/* A pin that stays high holds the speaker still, and would click at every pause if it were sent. */
static void on_sample(void *context, int16_t sample) {
  player_t *player = context;
  player->resting_level += ((float)sample - player->resting_level) / SETTLING_SAMPLES;
  if (player->sample_count < PLAYER_MOST_SAMPLES)
    player->samples[player->sample_count++] = (int16_t)((float)sample - player->resting_level);
}

static bool step(player_t *player, uint8_t held) {
  uint8_t buttons = held | player->pressed;
  player->pressed = 0;
  return rewinder_step(player->rewinder, buttons);
}

static void keep_time(player_t *player, uint8_t held, uint64_t now) {
  jig_t *jig = player->rewinder->jig;
  if (now > player->due + MOST_LAG) player->due = now;
  while (player->due <= now) {
    uint64_t before = jig_cycle(jig);
    bool moved =
        player->motion == MOTION_REWINDING ? rewinder_back(player->rewinder) : step(player, held);
    uint64_t after = jig_cycle(jig);
    player->due += !moved ? REST : after > before ? after - before : before - after;
  }
}

/* Forgets the goldens from that cycle on. */
static void drop_goldens(player_t *player, uint64_t cycle) {
  while (player->golden_count && player->goldens[player->golden_count - 1] >= cycle)
    player->golden_count--;
}

static void add_golden(player_t *player) {
  uint64_t cycle = jig_cycle(player->rewinder->jig);
  drop_goldens(player, cycle);
  if (player->golden_count < PLAYER_MOST_GOLDENS) player->goldens[player->golden_count++] = cycle;
}

void player_update(player_t *player, const player_input_t *input, uint64_t now) {
  if (input->wants_golden) add_golden(player);
  player->pressed |= input->pressed;
  player->is_muted ^= input->mutes & 1;
  player->is_paused = input->steps || player->is_paused != (input->pauses & 1);
  motion_t motion = input->rewinding    ? MOTION_REWINDING
                    : player->is_paused ? MOTION_PAUSED
                                        : MOTION_PLAYING;
  if (motion != player->motion) player->due = now;
  player->motion = motion;

  probes_t *probes = jig_probes(player->rewinder->jig);
  probes->on_sample = player->is_muted ? NULL : on_sample;
  probes->sample_context = player;
  player->sample_count = 0;

  for (int i = 0; i < input->steps; i++) step(player, input->held);
  for (int i = 0; i > input->steps; i--) rewinder_back(player->rewinder);
  if (motion == MOTION_PAUSED)
    player->due = now + REST;
  else
    keep_time(player, input->held, now);

  probes->on_sample = NULL;
  drop_goldens(player, jig_cycle(player->rewinder->jig) + 1);
  /* So that the moments before a failure can be looked at one by one. */
  if (player->rewinder->has_failed) player->is_paused = true;
}
