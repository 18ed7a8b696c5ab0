/* speed GAMES COUNT SECONDS [PEER]: times each way of running the same games with the same presses,
 * as whole processes, and gives the ratios. The fast engine and the peer run every game, and the
 * others COUNT of them, evenly spaced. The peer is run as `PEER GAME KEYS`. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "bench/games.h"
#include "bench/process.h"

#define KEYS BENCH_FOLDER "/presses.keys"
#define ALLOW                                                                                      \
  " --allow stack-overflow --allow bad-write --allow bad-opcode --allow bad-jump --allow "         \
  "watchdog-reset"
#define RUN "build/ardujig run --keys " KEYS ALLOW

typedef enum { FAST, PEER, RULED, PROFILE, CHECKED, PORTABLE, PLAIN, CONTENDERS } contender_t;

/* Emulated seconds in a CPU second; 0 where the run did not finish. */
typedef struct {
  double of[CONTENDERS];
  double restores_in_a_frame;
} speeds_t;

static void write_inputs(unsigned seconds) {
  scoped_keys_t keys = {0};
  random_t random = {1};
  problem_t problem;
  for (uint64_t ms = 0; ms < seconds * 1000ULL; ms += GAMES_PRESS_MS)
    keys_append(&keys, (keys_step_t){GAMES_PRESS_MS, KEYS_MS, games_next_press(&random, ms)});
  if (!keys_save(&keys, KEYS, &problem)) games_quit(problem.message);

  process_write_input("checked.lua",
                      "scenario('a budget and a rule', function(game)\n"
                      "  game:budget { work = 1000000000 }\n"
                      "  game:always('reads RAM', function() return game:peek(0x100) >= 0 end)\n"
                      "  game:play('presses.keys')\n"
                      "end)\n");
}

static double restores_in_a_frame(const char *path) {
  enum { RESTORES = 2000 };
  problem_t problem;
  scoped_keys_t keys = {0};
  jig_t *jig = jig_open(path, &(game_options_t){.allowed = FAULTS_THAT_STOP}, &problem);
  if (!jig || !keys_load(&keys, KEYS, &problem)) games_quit(problem.message);

  jig_snapshot_t *snapshots[2] = {jig_save(jig)};
  double began = process_cpu_seconds();
  jig_play(jig, &keys);
  double frame = (process_cpu_seconds() - began) / fmax(1, (double)jig_frame(jig));
  snapshots[1] = jig_save(jig);

  began = process_cpu_seconds();
  for (int i = 0; i < RESTORES; i++) jig_restore(jig, snapshots[i % 2]);
  double restore = (process_cpu_seconds() - began) / RESTORES;
  jig_snapshot_free(snapshots[0]);
  jig_snapshot_free(snapshots[1]);
  jig_close(jig);
  return frame / restore;
}

static speeds_t time_game(const char *path, unsigned seconds, const char *peer, bool in_sample) {
  setenv("GAME", path, 1);
  cost_t costs[CONTENDERS] = {0};
  speeds_t speeds = {0};
  costs[FAST] = process_cost(RUN " \"$GAME\"");
  if (peer) costs[PEER] = process_cost("%s \"$GAME\" " KEYS, peer);
  if (in_sample) {
    costs[RULED] = process_cost("build/ardujig test " BENCH_FOLDER
                                "/checked.lua --firmware \"$GAME\" --reports " BENCH_FOLDER ALLOW);
    costs[PROFILE] = process_cost("build/ardujig profile --keys " KEYS ALLOW " \"$GAME\"");
    costs[CHECKED] =
        process_cost(RUN " --check --allow out-of-bounds-write --allow null-write \"$GAME\"");
    costs[PORTABLE] = process_cost(RUN " --engine portable \"$GAME\"");
    costs[PLAIN] = process_cost("build/bench/plain_simavr \"$GAME\" " KEYS);
    speeds.restores_in_a_frame = restores_in_a_frame(path);
  }

  printf("%-32.32s", path_name(path));
  for (int i = 0; i < CONTENDERS; i++) {
    speeds.of[i] = costs[i].succeeded ? seconds / costs[i].cpu_seconds : 0;
    if (costs[i].succeeded)
      printf(" %9.1f", speeds.of[i]);
    else
      printf(" %9s", "-");
  }
  printf("\n");
  fflush(stdout);
  return speeds;
}

static int ascending(const void *a, const void *b) {
  return COMPARE(*(const double *)a, *(const double *)b);
}

/* Leaves out the games for which the figure could not be had. */
static void summarise(const char *title, double *figures, size_t count) {
  qsort(figures, count, sizeof *figures, ascending);
  while (count > 0 && figures[0] == 0) figures++, count--;
  if (count == 0) return;
  double logarithms = 0;
  for (size_t i = 0; i < count; i++) logarithms += log(figures[i]);
  printf("%-32s %9.2f %9.2f %9.2f %9.2f %9zu\n", title, exp(logarithms / (double)count),
         (figures[(count - 1) / 2] + figures[count / 2]) / 2, figures[count / 10], figures[0],
         count);
}

static void print_ratios(const speeds_t *speeds, size_t count) {
  static const struct {
    const char *title;
    contender_t over, under;
  } ratios[] = {{"fast / peer", FAST, PEER},
                {"fast / plain simavr", FAST, PLAIN},
                {"portable / plain simavr", PORTABLE, PLAIN},
                {"with a budget and a rule / fast", RULED, FAST},
                {"profile / fast", PROFILE, FAST},
                {"checked / fast", CHECKED, FAST}};
  double *figures = calloc(count, sizeof *figures);
  if (!figures) games_quit("out of memory");

  printf("\n%-32s %9s %9s %9s %9s %9s\n", "", "geo. mean", "median", "10th pc.", "least", "games");
  for (size_t i = 0; i < count; i++) figures[i] = speeds[i].of[FAST];
  summarise("fast, times real time", figures, count);
  for (size_t row = 0; row < COUNT_OF(ratios); row++) {
    for (size_t i = 0; i < count; i++) {
      double under = speeds[i].of[ratios[row].under];
      figures[i] = under > 0 ? speeds[i].of[ratios[row].over] / under : 0;
    }
    summarise(ratios[row].title, figures, count);
  }
  for (size_t i = 0; i < count; i++) figures[i] = speeds[i].restores_in_a_frame;
  summarise("a frame / a restore", figures, count);
  free(figures);
}

int main(int argc, char **argv) {
  if (argc != 4 && argc != 5) games_quit("usage: speed GAMES COUNT SECONDS [PEER]");
  texts_t games = games_find(argv[1]);
  size_t count = games_number(argv[2]);
  unsigned seconds = games_number(argv[3]);
  if (count > games.count) count = games.count;
  speeds_t *speeds = calloc(games.count, sizeof *speeds);
  if (!speeds) games_quit("out of memory");
  write_inputs(seconds);

  printf("%-32s %9s %9s %9s %9s %9s %9s %9s\n", "emulated seconds a CPU second", "fast", "peer",
         "ruled", "profile", "checked", "portable", "plain");
  for (size_t i = 0, sampled = 0; i < games.count; i++) {
    bool in_sample = i == sampled * games.count / count;
    speeds[i] = time_game(games.items[i].data, seconds, argv[4], in_sample);
    sampled += in_sample;
  }
  print_ratios(speeds, games.count);
  free(speeds);
  texts_free(&games);
  return 0;
}
