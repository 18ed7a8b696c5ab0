// Functions for game:call and for the debugger's `print f()`, beside a busy interrupt; and
// constants, for game.vars.
#include <avr/sleep.h>

#include "program.h"

#define KEPT __attribute__((used, noinline, noclone))

template <unsigned Whole, unsigned Fraction> struct SFixed { int16_t value; };
using SQ7x8 = SFixed<7, 8>;

struct Rect {
  int16_t x, y;
  uint8_t width, height;
};

enum class Side : uint8_t { Left, Right };

enum Stage : int8_t { CAVE = -1, FOREST = 4 };
enum { MOST_BOMBS = 300 };
constexpr float GRAVITY = 0.25F;
constexpr SQ7x8 FRICTION = {-384};
constexpr Rect ARENA = {-1, 2, 3, 4};
const int32_t LOWEST = -70000;
namespace Map {
constexpr uint8_t WIDTH = 200;
}
namespace Tile {
constexpr uint8_t WIDTH = 8;
}
#define FULL_HEARTS 3

// NOLINTBEGIN(misc-non-private-member-variables-in-classes): the tests set them.
struct Hero {
  static constexpr uint16_t REACH = 40000;
  uint8_t hearts;
  KEPT uint8_t hurt(uint8_t by) { return hearts -= by; }
};

// Its base does not come first.
struct Boss : Rect, Hero {};

struct Actor {
  uint8_t speed;
  virtual uint8_t pace() { return 1; }
  KEPT uint8_t stride() { return speed * pace(); }
};

struct Guard {
  uint8_t level;
  ~Guard() {}
};
// NOLINTEND(misc-non-private-member-variables-in-classes)

volatile uint8_t noise, ticks;
volatile uint16_t total;
volatile bool has_lost_registers;
Hero hero __attribute__((used)) = {FULL_HEARTS};
Stage stage __attribute__((used)) = FOREST;
Boss boss __attribute__((used));
Actor actor __attribute__((used));
uint8_t row[4] __attribute__((used)) = {1, 2, 3, 4};
const uint8_t primes[] PROGMEM __attribute__((used)) = {2, 3, 5, 7};

ISR(TIMER0_COMPA_vect) { ticks++; }

KEPT bool collide(Rect a, Rect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
KEPT bool collide(int16_t x, int16_t y, const Rect &in) { return collide({x, y, 1, 1}, in); }
KEPT int16_t twice(int16_t x) { return 2 * x; }
KEPT int32_t twice(int32_t x) { return 2 * x; }
KEPT SQ7x8 halve(SQ7x8 x) { return {(int16_t)(x.value / 2)}; }
KEPT Side opposite(Side side) { return side == Side::Left ? Side::Right : Side::Left; }
KEPT void grow(Rect &rect, uint8_t *width) { *width = ++rect.width; }
KEPT uint8_t length(const char *text) { return text ? __builtin_strlen(text) : 255; }
KEPT uint8_t from_flash(const uint8_t *table, uint8_t i) { return pgm_read_byte(table + i); }
KEPT int16_t apply(int16_t (*function)(int16_t), int16_t x) { return function(x); }
KEPT int16_t negate(int16_t x) { return -x; }
KEPT uint16_t add_up(uint8_t n) { return total += n; }
KEPT Rect square() { return {1, 2, 3, 3}; }
KEPT Guard make_guard() { return {noise}; }
KEPT int first_of(int first, ...) { return first; }
template <typename T> KEPT T largest() { return (T) ~(T)0; }

extern "C" void __builtin_avr_delay_cycles(unsigned long);             // NOLINT: clang lacks it.
KEPT void take_5000_cycles() { __builtin_avr_delay_cycles(5000 - 4); } // RET takes the 4.
KEPT void await_tick() {
  for (uint8_t before = ticks; ticks == before;) {
  }
}
KEPT void hang() {
  for (;;) noise = 0;
}
KEPT void store(uint8_t *at) { *at = 1; }
KEPT void fill_row(uint8_t count) {
  for (volatile uint8_t *at = row; count--;) *at++ = 9;
}
KEPT float use_constants() {
  return GRAVITY * noise + FRICTION.value + ARENA.x + LOWEST + Map::WIDTH + Tile::WIDTH +
         Hero::REACH + MOST_BOMBS;
}
KEPT void draw() { send_canvas(); }

static uint8_t inlined(uint8_t x) { return x * noise; }
static NOINLINE uint16_t cloned(uint16_t x, uint16_t by) { return x * by + noise; }

// Its frame moves both bytes of SP, and its sum is in registers that a call must not disturb.
static NOINLINE void keep_busy() {
  volatile uint8_t steps[253];
  uint16_t sum = 0;
  for (uint8_t i = 0; i < 4; i++) steps[i] = 100 + i;
  for (uint8_t i = 0; i < 4; i++) sum += steps[i] * steps[i];
  if (sum != 41214) has_lost_registers = true;
}

int main() {
  start_board();
  OCR0A = 60;
  TCCR0A = _BV(WGM01);
  TCCR0B = _BV(CS01);
  TIMSK0 = _BV(OCIE0A);
  sei();
  for (;;) {
    keep_busy();
    noise = inlined(hero.hearts) + cloned(noise, 5) + cloned(ticks, 5) + has_lost_registers;
    noise = largest<uint8_t>() + largest<uint16_t>();
    while (bit_is_clear(TIFR1, OCF1A)) sleep_mode();
    await_frame();
    send_canvas();
  }
}
