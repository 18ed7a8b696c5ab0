#include "bench/games.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/folder.h"

void games_quit(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(2);
}

static walk_t add_if_game(void *games, const folder_entry_t *entry) {
  bool is_game = path_has_extension(entry->path, ".hex") ||
                 path_has_extension(entry->path, ".elf") ||
                 path_has_extension(entry->path, ".arduboy");
  if (entry->kind == FILE_REGULAR && is_game) texts_add(games, entry->path);
  return WALK_ON;
}

texts_t games_find(const char *path) {
  texts_t games = {0};
  add_if_game(&games, &(folder_entry_t){path, .kind = file_status(path).kind});
  folder_walk(path, add_if_game, &games);
  if (games.count > 0) return games;
  fprintf(stderr, "%s: no .hex, .elf or .arduboy files found; give a folder of games in GAMES\n",
          path);
  exit(2);
}

uint8_t games_next_press(random_t *random, uint64_t ms) {
  enum { LEFT_ALONE_MS = 2000 };
  if (ms < LEFT_ALONE_MS || random_below(random, 3) == 0) return 0;
  unsigned direction = random_below(random, 2) ? 1U << random_below(random, BUTTON_A) : 0;
  unsigned action = random_below(random, 2) ? 1U << (BUTTON_A + (random_below(random, 4) == 0)) : 0;
  return (uint8_t)(direction | action);
}

unsigned games_number(const char *text) {
  char *end;
  long number = strtol(text, &end, 10);
  if (*end == '\0' && number > 0 && number <= 1000000) return (unsigned)number;
  fprintf(stderr, "'%s' is not a number from 1 to 1000000\n", text);
  exit(2);
}
