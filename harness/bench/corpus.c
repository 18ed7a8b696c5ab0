/* corpus GAMES SECONDS SHEET.png: runs each game with some presses, lists what went wrong, and
 * draws every last screen on one sheet. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/games.h"
#include "formats/raster.h"

enum { COLUMNS = 12, GAP = 4, CELL_WIDTH = SCREEN_WIDTH + GAP, CELL_HEIGHT = SCREEN_HEIGHT + GAP };

typedef struct {
  jig_t *jig;
  picture_t picture; /* The last whole one that had something on it. */
  bool drew, faulted;
} visit_t;

static bool keep_picture(void *context, const probe_frame_t *frame) {
  (void)frame;
  visit_t *visit = context;
  picture_t picture;
  jig_screen(visit->jig, &picture);
  if (!memchr(picture.shade, SHADE_LIT, sizeof picture.shade)) return true;
  visit->picture = picture;
  visit->drew = true;
  return true;
}

static void print_fault(jig_t *jig, const fault_t *fault) {
  scoped_buffer_t text = {0};
  jig_describe_fault(jig, fault, &text);
  printf("      %" PRIu64 " ms: %s\n", fault->cycle / CYCLES_PER_MS, buffer_text(&text));
}

static void play(visit_t *visit, unsigned seconds) {
  jig_observer_t observer = {.on_frame = keep_picture, .context = visit};
  jig_observe(visit->jig, &observer);
  random_t random = {1};
  for (uint64_t ms = 0; ms < seconds * 1000ULL; ms += GAMES_PRESS_MS) {
    jig_set_buttons(visit->jig, games_next_press(&random, ms));
    jig_run_ms(visit->jig, GAMES_PRESS_MS);
  }
  jig_unobserve(visit->jig, &observer);
}

static visit_t visit_game(const char *path, size_t index, unsigned seconds) {
  problem_t problem;
  visit_t visit = {.jig = jig_open(path, &(game_options_t){.allowed = FAULTS_THAT_STOP}, &problem)};
  printf("%3zu,%-2zu %s: ", index / COLUMNS, index % COLUMNS, path_name(path));
  if (!visit.jig) {
    printf("%s\n", problem.message);
  } else {
    play(&visit, seconds);
    printf("%" PRIu64 " frames%s\n", jig_frame(visit.jig), visit.drew ? "" : ", DREW NOTHING");
    const fault_log_t *log = jig_faults(visit.jig);
    for (size_t i = 0; i < log->noted_count; i++) {
      print_fault(visit.jig, &log->noted[i]);
      visit.faulted = visit.faulted || !fault_is_warning(log->noted[i].kind);
    }
  }
  jig_close(visit.jig);
  visit.jig = NULL;
  return visit;
}

/* A game that faulted has a red frame. */
static void draw_cell(raster_t *sheet, size_t index, const visit_t *visit) {
  rgba_t *corner = sheet->pixels + index / COLUMNS * CELL_HEIGHT * (size_t)sheet->width +
                   index % COLUMNS * CELL_WIDTH;
  for (int y = 0; y < CELL_HEIGHT; y++) {
    for (int x = 0; x < CELL_WIDTH; x++) {
      unsigned row = (unsigned)y - GAP / 2, column = (unsigned)x - GAP / 2;
      rgba_t colour = {visit->faulted ? 255 : 40, 60, 90, 255};
      if (row < SCREEN_HEIGHT && column < SCREEN_WIDTH)
        colour.red = colour.green = colour.blue = visit->picture.shade[row][column];
      corner[y * sheet->width + x] = colour;
    }
  }
}

int main(int argc, char **argv) {
  if (argc != 4) games_quit("usage: corpus GAMES SECONDS SHEET.png");
  texts_t games = games_find(argv[1]);
  unsigned seconds = games_number(argv[2]);
  raster_t sheet = {COLUMNS * CELL_WIDTH, (int)(games.count + COLUMNS - 1) / COLUMNS * CELL_HEIGHT,
                    NULL};
  sheet.pixels = calloc((size_t)sheet.width * (size_t)sheet.height, sizeof *sheet.pixels);
  if (!sheet.pixels) games_quit("out of memory");

  size_t drew = 0, faulted = 0;
  for (size_t i = 0; i < games.count; i++) {
    visit_t visit = visit_game(games.items[i].data, i, seconds);
    draw_cell(&sheet, i, &visit);
    drew += visit.drew;
    faulted += visit.faulted;
  }

  problem_t problem;
  if (!raster_save(&sheet, 1, argv[3], &problem)) games_quit(problem.message);
  printf("%zu games: %zu drew, %zu faulted. Their screens are in %s, by row and column.\n",
         games.count, drew, faulted, argv[3]);
  free(sheet.pixels);
  texts_free(&games);
  return 0;
}
