/* lockstep GAMES SECONDS: runs each game on every engine, and compares them at every frame. */
#include <inttypes.h>
#include <stdio.h>

#include "base/array.h"
#include "bench/compare.h"
#include "bench/games.h"

/* The reference comes first. */
static const struct {
  jig_engine_t engine;
  const char *name;
} engines[] = {
    {JIG_ENGINE_SIMAVR, "simavr"}, {JIG_ENGINE_FAST, "fast"}, {JIG_ENGINE_PORTABLE, "portable"}};
enum { ENGINE_COUNT = COUNT_OF(engines) };

static bool run_frame_in_step(jig_t **jigs, uint8_t buttons, uint64_t end, problem_t *problem) {
  for (size_t i = 0; i < ENGINE_COUNT; i++) {
    jig_set_buttons(jigs[i], buttons);
    jig_run_frame_or_cycle(jigs[i], end);
    if (i > 0 && !jigs_agree(jigs[i], jigs[0], problem))
      return problem_prefix(problem, "%s, frame %" PRIu64 ": ", engines[i].name,
                            jig_frame(jigs[0]));
  }
  return true;
}

static bool run_in_step(jig_t **jigs, const char *path, unsigned seconds, problem_t *problem) {
  for (size_t i = 0; i < ENGINE_COUNT; i++) {
    game_options_t options = {.seed = 1, .allowed = FAULTS_THAT_STOP, .engine = engines[i].engine};
    jigs[i] = jig_open(path, &options, problem);
    if (!jigs[i]) return false;
  }

  random_t random = {1};
  for (uint64_t ms = 0; ms < seconds * 1000ULL; ms += GAMES_PRESS_MS) {
    uint8_t buttons = games_next_press(&random, ms);
    for (uint64_t end = (ms + GAMES_PRESS_MS) * CYCLES_PER_MS; jig_cycle(jigs[0]) < end;)
      if (!run_frame_in_step(jigs, buttons, end, problem)) return false;
  }

  for (size_t i = 0; i < ENGINE_COUNT; i++)
    if (jig_engine(jigs[i]) != engines[i].engine)
      return problem_set(problem, "the %s engine did not run", engines[i].name);
  return true;
}

int main(int argc, char **argv) {
  if (argc != 3) games_quit("usage: lockstep GAMES SECONDS");
  texts_t games = games_find(argv[1]);
  unsigned seconds = games_number(argv[2]);
  size_t differing = 0;
  uint64_t frames = 0;
  for (size_t i = 0; i < games.count; i++) {
    problem_t problem;
    jig_t *jigs[ENGINE_COUNT] = {0};
    if (run_in_step(jigs, games.items[i].data, seconds, &problem)) {
      frames += jig_frame(jigs[0]);
    } else {
      printf("%s: %s\n", games.items[i].data, problem.message);
      fflush(stdout);
      differing++;
    }
    for (size_t engine = 0; engine < ENGINE_COUNT; engine++) jig_close(jigs[engine]);
  }
  printf("%zu games agree at each of %" PRIu64 " frames; %zu do not\n", games.count - differing,
         frames, differing);
  texts_free(&games);
  return differing > 0;
}
