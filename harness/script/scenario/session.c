/* The games that a worker keeps open, so that starting a scenario loads and translates nothing. */
#include <string.h>

#include "os/file.h"
#include "script/scenario/internal.h"

void script_session_close(script_session_t *session) {
  for (size_t i = 0; i < MOST_OPEN_GAMES; i++) jig_close(session->games[i].jig);
}

jig_t *session_open_game(script_session_t *session, const char *path, problem_t *problem) {
  open_game_t *games = session->games;
  size_t slot = 0;
  while (slot + 1 < MOST_OPEN_GAMES && games[slot].jig &&
         strcmp(jig_path(games[slot].jig), path) != 0)
    slot++;

  open_game_t game = games[slot];
  uint64_t version = file_status(path).version;
  if (!game.jig || game.version != version || strcmp(jig_path(game.jig), path) != 0) {
    jig_t *jig = jig_open(path, &(game_options_t){.engine = session->options.game.engine}, problem);
    if (!jig) return NULL;
    jig_close(game.jig);
    game = (open_game_t){jig, version};
  }
  memmove(games + 1, games, slot * sizeof *games);
  games[0] = game;
  return game.jig;
}
