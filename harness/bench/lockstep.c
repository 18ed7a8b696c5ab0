/* lockstep GAMES SECONDS: runs each game on both engines, and compares them at every frame. */
#include <inttypes.h>
#include <stdio.h>

#include "bench/compare.h"
#include "bench/games.h"

static bool run_in_step(jig_t *fast, jig_t *reference, unsigned seconds, problem_t *problem) {
  random_t random = {1};
  for (uint64_t ms = 0; ms < seconds * 1000ULL; ms += GAMES_PRESS_MS) {
    uint8_t buttons = games_next_press(&random, ms);
    jig_set_buttons(fast, buttons);
    jig_set_buttons(reference, buttons);
    for (uint64_t end = (ms + GAMES_PRESS_MS) * CYCLES_PER_MS; jig_cycle(fast) < end;) {
      jig_run_frame_or_cycle(fast, end);
      jig_run_frame_or_cycle(reference, end);
      if (!jigs_agree(fast, reference, problem))
        return problem_prefix(problem, "frame %" PRIu64 ": ", jig_frame(reference));
    }
  }
  return jig_engine(fast) == JIG_ENGINE_FAST || problem_set(problem, "the fast engine did not run");
}

int main(int argc, char **argv) {
  if (argc != 3) games_quit("usage: lockstep GAMES SECONDS");
  texts_t games = games_find(argv[1]);
  unsigned seconds = games_number(argv[2]);
  size_t differing = 0;
  uint64_t frames = 0;
  for (size_t i = 0; i < games.count; i++) {
    problem_t problem;
    game_options_t options = {.seed = 1, .allowed = FAULTS_THAT_STOP};
    jig_t *fast = jig_open(games.items[i].data, &options, &problem);
    options.engine = JIG_ENGINE_SIMAVR;
    jig_t *reference = fast ? jig_open(games.items[i].data, &options, &problem) : NULL;
    if (reference && run_in_step(fast, reference, seconds, &problem)) {
      frames += jig_frame(fast);
    } else {
      printf("%s: %s\n", games.items[i].data, problem.message);
      fflush(stdout);
      differing++;
    }
    jig_close(fast);
    jig_close(reference);
  }
  printf("%zu games agree at each of %" PRIu64 " frames; %zu do not\n", games.count - differing,
         frames, differing);
  texts_free(&games);
  return differing > 0;
}
