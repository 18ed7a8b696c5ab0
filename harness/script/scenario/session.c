/* The games that a worker keeps open, so that starting a scenario loads and translates nothing. */
#include <string.h>

#include "os/file.h"
#include "script/scenario/internal.h"

void script_session_close(script_session_t *session) {
  for (size_t i = 0; i < MOST_OPEN_GAMES; i++) jig_close(session->games[i].jig);
}

/* The slot of that game; or else a free one, or that of the game longest unused. */
static size_t find_slot(const open_game_t *games, const char *path) {
  size_t slot = 0;
  while (slot + 1 < MOST_OPEN_GAMES && games[slot].jig &&
         strcmp(jig_path(games[slot].jig), path) != 0)
    slot++;
  return slot;
}

static bool holds(const open_game_t *game, const char *path) {
  return game->jig && strcmp(jig_path(game->jig), path) == 0;
}

static jig_t *move_to_front(open_game_t *games, size_t slot) {
  open_game_t game = games[slot];
  memmove(games + 1, games, slot * sizeof *games);
  games[0] = game;
  return game.jig;
}

jig_t *session_keep_game(script_session_t *session, const char *path) {
  size_t slot = find_slot(session->games, path);
  return holds(&session->games[slot], path) ? move_to_front(session->games, slot) : NULL;
}

jig_t *session_open_game(script_session_t *session, const char *path, problem_t *problem) {
  size_t slot = find_slot(session->games, path);
  open_game_t *game = &session->games[slot];
  uint64_t version = file_status(path).version;
  if (!holds(game, path) || game->version != version) {
    jig_t *jig = jig_open(path, &(game_options_t){.engine = session->options.game.engine}, problem);
    if (!jig) return NULL;
    jig_close(game->jig);
    *game = (open_game_t){jig, version};
  }
  return move_to_front(session->games, slot);
}
