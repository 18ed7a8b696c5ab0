/* A small platformer whose feel and ground a script sets. It starts on a title with a cursor, and
 * its camera follows the hero. Positions and speeds are in 1/16 pixel, and y is that of his feet.
 */
#include "tests/sprite.h"

enum { UNIT = 16, WIDTH = 400, START = 100, HIGH = 30, LOW = 60, FEATURE = 160 };

typedef enum {
  LEDGE,
  STAIRS,
  BUMP,
  RIDGES,
  SPIKE,   /* A bug: one column is at the wrong height. */
  SAWTOOTH /* A bug: a slope starts again from lower down. */
} terrain_t;

volatile struct {
  int8_t acceleration, friction, right_speed, left_speed, air_acceleration;
  int8_t gravity, jump, released_jump;
  uint8_t ledge_grace, landing_grace, air_jumps;
  uint8_t terrain;
  bool faults_in_air;
} rules = {4, 8, 32, 32, 2, 4, 48, 16, .terrain = LEDGE};

struct {
  int16_t x, y, x_speed, y_speed;
  bool grounded;
  uint8_t late, early, jumps_left;
} hero = {START * UNIT, HIGH *UNIT, .grounded = true};

typeof(hero) *volatile player = &hero;
int16_t camera, drawn_x;
uint8_t cursor;
bool is_playing;

static int16_t least(int16_t a, int16_t b) { return a < b ? a : b; }

static int16_t ground_at(int16_t x) {
  int16_t in = x - FEATURE;
  if (in < 0) return HIGH;
  switch (rules.terrain) {
  case STAIRS: return HIGH - 4 * least(in / 12, 4);
  case BUMP: return in < 8 ? HIGH - 4 : HIGH;
  case RIDGES: return HIGH - (in % 24 < 12 ? in % 24 : 24 - in % 24);
  case SPIKE: return in < 2 ? HIGH - 4 : HIGH;
  case SAWTOOTH: return HIGH - least(in, 60) / 2 + (in >= 30) * 6;
  default: return in < 120 ? HIGH : LOW;
  }
}

static void run(uint8_t held) {
  int8_t way = !!(held & RIGHT) - !!(held & LEFT);
  hero.x_speed += way * (hero.grounded ? rules.acceleration : rules.air_acceleration);
  hero.x_speed = -least(-least(hero.x_speed, rules.right_speed), rules.left_speed);
  if (!way && hero.grounded && hero.x_speed > 0)
    hero.x_speed -= least(hero.x_speed, rules.friction);
  else if (!way && hero.grounded)
    hero.x_speed += least(-hero.x_speed, rules.friction);

  int16_t x = hero.x + hero.x_speed;
  if (x < 0 || x > WIDTH * UNIT || ground_at(x / UNIT) < hero.y / UNIT - 8)
    hero.x_speed = 0;
  else
    hero.x = x;
}

static void jump(uint8_t held, uint8_t pressed) {
  bool has_footing = hero.grounded || hero.late > 0;
  bool is_wanted = pressed & B || hero.early > 0;
  if (hero.early) hero.early--;
  if (pressed & B) hero.early = rules.landing_grace;
  if (hero.late) hero.late--;
  if (is_wanted && (has_footing || (pressed & B && hero.jumps_left))) {
    hero.jumps_left -= !has_footing;
    hero.y_speed = -rules.jump;
    hero.grounded = false;
    hero.late = hero.early = 0;
  } else if (!(held & B) && hero.y_speed < -rules.released_jump) {
    hero.y_speed = -rules.released_jump;
  }
}

static void fall(void) {
  int16_t ground = ground_at(hero.x / UNIT) * UNIT;
  if (!hero.grounded) hero.y += hero.y_speed;
  hero.y_speed += rules.gravity;
  bool was_grounded = hero.grounded;
  hero.grounded = hero.y >= ground - (was_grounded ? 8 * UNIT : 0) && hero.y_speed > 0;
  if (was_grounded && !hero.grounded) hero.late = rules.ledge_grace;
  if (!hero.grounded && rules.faults_in_air) write_past_ram();
  if (!hero.grounded) return;
  hero.y = ground;
  hero.y_speed = 0;
  hero.jumps_left = rules.air_jumps;
}

static void draw(void) {
  camera = -least(0, 64 - hero.x / UNIT);
  drawn_x = hero.x / UNIT - camera;
  for (uint8_t x = 0; x < 128; x++)
    if ((camera + x) % 11 < 6) plot(x, ground_at(camera + x));
  plot_box(drawn_x - 2, hero.y / UNIT - 6, 5, 6);
}

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    uint8_t held = buttons_held(), pressed = buttons_pressed();
    clear_canvas();
    if (is_playing) {
      jump(held, pressed);
      run(held);
      fall();
      draw();
    } else {
      cursor += !!(pressed & RIGHT) - !!(pressed & LEFT);
      plot_box(60 + cursor * 8, 30, 4, 4);
      is_playing = pressed & A;
    }
    send_canvas();
  }
}
