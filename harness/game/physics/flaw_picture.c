/* The picture of a flaw. The screen is above. Below is the body's trail, in its own coordinates:
 * over the screen again where those are the screen's, and otherwise centred on the place. */
#include <math.h>
#include <stdlib.h>

#include "formats/raster.h"
#include "game/physics/watcher.h"

enum {
  SCALE = 4,
  WIDTH = SCREEN_WIDTH * SCALE,
  PANEL = SCREEN_HEIGHT * SCALE,
  GAP = 4,
  HEIGHT = 2 * PANEL + GAP,
};

static const rgba_t RULE = {120, 130, 150, 255}, SOLID = {40, 60, 110, 255},
                    PAST = {255, 200, 40, 255}, SEQUEL = {70, 190, 255, 255},
                    PLACE = {255, 60, 60, 255};

typedef struct {
  raster_t raster;
  double left, top; /* The body's coordinates at the corner of the lower panel. */
  int down;         /* 1, or -1 if y counts upwards. */
} drawing_t;

static void fill(raster_t *raster, int left, int top, int width, int height, rgba_t colour) {
  for (int y = top; y < top + height; y++)
    for (int x = left; x < left + width; x++) raster->pixels[y * WIDTH + x] = colour;
}

static void draw_screen(raster_t *raster, const picture_t *screen, int top, int dimming) {
  for (int y = 0; y < SCREEN_HEIGHT; y++)
    for (int x = 0; x < SCREEN_WIDTH; x++) {
      uint8_t shade = (uint8_t)(screen->shade[y][x] / dimming);
      fill(raster, x * SCALE, top + y * SCALE, SCALE, SCALE, (rgba_t){shade, shade, shade, 255});
    }
}

static void draw_dot(drawing_t *drawing, double x, double y, int size, rgba_t colour) {
  double left = (x - drawing->left + 0.5) * SCALE - size / 2.0;
  double top = ((y - drawing->top) * drawing->down + 0.5) * SCALE - size / 2.0;
  if (left >= 0 && left <= WIDTH - size && top >= 0 && top <= PANEL - size)
    fill(&drawing->raster, (int)left, PANEL + GAP + (int)top, size, size, colour);
}

/* A line from `from` to the oldest point, and on through the rest. */
static void draw_trail(drawing_t *drawing, trail_point_t from, const trail_t *trail,
                       rgba_t colour) {
  for (int ago = trail_length(trail) - 1; ago >= 0; ago--) {
    trail_point_t to = *trail_ago(trail, ago);
    int dots = (int)(hypot(to.x - from.x, to.y - from.y) * SCALE);
    for (int dot = 0; dot < dots; dot++)
      draw_dot(drawing, from.x + (to.x - from.x) * dot / dots,
               from.y + (to.y - from.y) * dot / dots, 1, colour);
    draw_dot(drawing, to.x, to.y, 3, colour);
    from = to;
  }
}

static void draw_ring(drawing_t *drawing, double x, double y) {
  enum { RADIUS = 3, DOTS = 80 };
  for (int dot = 0; dot < DOTS; dot++) {
    double angle = dot * 8 * atan(1) / DOTS;
    draw_dot(drawing, x + RADIUS * cos(angle), y + RADIUS * sin(angle), 2, PLACE);
  }
}

/* `solid` is asked only near the place, where it must have an answer. */
static bool draw_solids(drawing_t *drawing, const body_t *body, const flaw_t *flaw,
                        const trail_t *trail) {
  const trail_point_t *from = trail_ago(trail, 1);
  int left = body->is_centred ? body->width / 2 : 0, top = body->is_centred ? body->height / 2 : 0;
  int right = body->width ? body->width - 1 - left : 0;
  int bottom = body->height ? body->height - 1 - top : 0;
  for (int y = (int)ceil(fmin(from->y, flaw->y)) - top; y <= fmax(from->y, flaw->y) + bottom; y++)
    for (int x = (int)ceil(fmin(from->x, flaw->x)) - left; x <= fmax(from->x, flaw->x) + right;
         x++) {
      bool is_solid;
      if (!body->test_solid(body->context, x, y, &is_solid)) return false;
      if (is_solid) draw_dot(drawing, x, y, SCALE, SOLID);
    }
  return true;
}

bool flaw_save_picture(const flaw_replay_t *replay, const body_t *body, const char *path,
                       problem_t *problem) {
  const flaw_t *flaw = &replay->flaw;
  const trail_t *trail = &replay->trail;
  drawing_t drawing = {{WIDTH, HEIGHT, malloc(sizeof(rgba_t) * WIDTH * HEIGHT)},
                       .down = body->is_y_up ? -1 : 1};
  if (!drawing.raster.pixels) return problem_out_of_memory(problem);
  bool is_on_screen = replay->is_screen_fixed && body->has_y && !body->is_y_up && flaw->x >= 0 &&
                      flaw->x < SCREEN_WIDTH && flaw->y >= 0 && flaw->y < SCREEN_HEIGHT;
  if (!is_on_screen) {
    drawing.left = round(flaw->x) - SCREEN_WIDTH / 2.0;
    drawing.top = round(flaw->y) - SCREEN_HEIGHT / 2.0 * drawing.down;
  }
  draw_screen(&drawing.raster, &replay->screen, 0, 1);
  fill(&drawing.raster, 0, PANEL, WIDTH, GAP, RULE);
  draw_screen(&drawing.raster, &replay->screen, PANEL + GAP, is_on_screen ? 3 : SHADE_LIT + 1);

  bool is_saved = flaw->kind != FLAW_TUNNELLING || draw_solids(&drawing, body, flaw, trail) ||
                  problem_set(problem, "%s: could not tell what is solid", path);
  draw_trail(&drawing, *trail_ago(trail, 0), &replay->sequel, SEQUEL);
  draw_trail(&drawing, *trail_ago(trail, trail_length(trail) - 1), trail, PAST);
  draw_ring(&drawing, flaw->x, flaw->y);
  is_saved = is_saved && raster_save(&drawing.raster, 1, path, problem);
  free(drawing.raster.pixels);
  return is_saved;
}
