/* Correct code that looks as if it were not. The checker must say nothing about any of it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../program.h"

#define APART static __attribute__((noinline, noclone))

typedef struct {
  uint8_t initials[3], level;
  int16_t left[4], right[4];
  union {
    uint8_t bytes[2];
    uint32_t whole;
  } seed;
} save_t;

volatile uint8_t sink, frames;
uint8_t before[2], table[10], after[40], grid[4][70];
uint32_t counter;
save_t save, saves[2];
const char greeting[] PROGMEM = "hello";
const char *const words[] PROGMEM = {greeting, greeting + 2};
const struct {
  uint8_t count, offsets[3], first[4], second[4];
} song PROGMEM = {2, {4, 8, 4}, {1, 2, 3, 0}, {4, 5, 6, 0}};

APART void folded_offsets(uint8_t n) {
  for (uint8_t digit = '0'; digit <= '9'; digit++) table[digit - '0'] += sink;
  for (uint8_t row = 1; row <= 4; row++) grid[row - 1][n % 70] = sink;
  for (uint8_t i = 1; i <= 4; i++) save.right[i - 1] = sink;
  after[39 - n % 40] = before[n % 2];
}

APART void walks_from_the_end(void) {
  for (uint8_t *at = table + sizeof table; at > table;) *--at = sink;
  for (uint8_t *at = (uint8_t *)(&counter + 1); at > (uint8_t *)&counter;) sink = *--at;
}

APART void whole_structs_by_bytes(void) {
  for (uint8_t i = 0; i < (uint8_t)sizeof save; i++) sink += ((uint8_t *)&save)[i];
  for (uint8_t i = sizeof save; i-- > 0;) ((uint8_t *)&saves[1])[i] = sink;
  for (uint8_t *at = (uint8_t *)saves; at < (uint8_t *)(saves + 2); at++) sink ^= *at;
  memset(save.left, 0, sizeof save.left + sizeof save.right);
  saves[0] = save;
  for (uint8_t i = 0; i < 4; i++) sink = ((volatile uint8_t *)save.seed.bytes)[i];
}

APART int16_t get(const int16_t *value) { return *(const volatile int16_t *)value; }

APART void neighbours_in_turn(void) {
  int16_t low[3] = {1, 2, sink}, high[3] = {4, 5, sink};
  for (uint8_t i = 0; i < 4; i++) sink = (uint8_t)get(&save.left[i]);
  for (uint8_t i = 0; i < 4; i++) sink = (uint8_t)get(&save.right[i]);
  for (uint8_t i = 0; i < 3; i++) sink = (uint8_t)(get(&low[i]) + get(&high[i]));
}

APART void distances(const uint8_t *at) {
  sink = after[at - table];
  sink = *(after + (at - table));
  sink = grid[0][(uint16_t)(300 + sink) % 70];
}

APART void cursor_over_a_struct(uint8_t n) {
  const uint8_t *at = (const uint8_t *)&song + pgm_read_byte(&song.offsets[n % 3]);
  while ((sink = pgm_read_byte(at))) at++;
}

APART void fill(char *text, uint8_t size) {
  memset(text, 'x', size - 1U);
  text[size - 1] = 0;
  sink = (uint8_t)strlen(text);
}

APART void scopes_that_share_a_frame(uint8_t n) {
  if (n % 2) {
    char small[4];
    fill(small, sizeof small);
  } else {
    char large[90];
    fill(large, sizeof large);
  }
}

APART int sum(int count, ...) {
  va_list values;
  va_start(values, count);
  int total = 0;
  while (count-- > 0) total += va_arg(values, int);
  va_end(values);
  return total;
}

APART void library_routines(uint8_t n) {
  char text[24];
  snprintf(text, sizeof text, "%d %s %S", sum(3, 1, 2, n), "ram", (const wchar_t *)greeting);
  strcpy_P(text, pgm_read_ptr(&words[n % 2]));
  dtostrf(n / 3.0, 6, 2, text);
  counter += eeprom_read_dword((const uint32_t *)100);
  sink = (uint8_t)(text[0] + rand() % (n + 1));
}

APART void half_set_structs(void) {
  struct {
    uint8_t is_on : 1, mode : 3, spare : 4, unused[3];
  } volatile flags, copy;
  flags.is_on = 1;
  flags.mode = sink & 7;
  copy = flags;
  if (copy.is_on && copy.mode == 2) sink++;
}

/* The last byte that it loads is past the end, and is never used. */
APART void reads_ahead(void) {
  const volatile uint8_t *at = table;
  uint8_t next = *at++;
  for (uint8_t i = 0; i < sizeof table; i++) {
    sink = next;
    next = *at++;
  }
  __asm__ volatile("lpm" : : "z"(0x9000));
}

APART void ports_by_pointer(uint8_t n) {
  volatile uint8_t *volatile port = n % 2 ? &GPIOR1 : &TCCR4E;
  *port &= 1;
}

APART void the_heap(uint8_t n) {
  static char *kept[5];
  char **slot = &kept[n % 5];
  char *grown = realloc(*slot, 2 + n % 23U);
  if (grown) fill(*slot = grown, 2 + n % 23);
  if (n % 7 == 0) free(*slot), *slot = NULL;
  for (uint8_t i = 0; i < 8; i++) {
    char *volatile brief = calloc(1, 1 + i);
    if (brief && brief[i]) sink++;
    free(brief);
  }
}

static jmp_buf way_out;

APART void dive(uint8_t depth) {
  char line[5];
  fill(line, sizeof line);
  if (depth) dive(depth - 1);
  if (*(volatile uint8_t *)&depth == 0) longjmp(way_out, 1);
  sink = (uint8_t)line[0];
}

APART void measures_the_stack(void) {
  extern uint8_t __heap_start; /* NOLINT: avr-libc's name. */
  for (volatile uint8_t *at = &__heap_start; at < (uint8_t *)SP; at += 61)
    if (*at == 0xC5) sink++;
}

ISR(TIMER0_OVF_vect) { before[sink % 2] = table[sink % 10]; }

int main(void) {
  start_board();
  TCCR0B = _BV(CS01);
  TIMSK0 = _BV(TOIE0);
  sei();
  for (;; frames++) {
    await_frame();
    folded_offsets(frames);
    walks_from_the_end();
    whole_structs_by_bytes();
    neighbours_in_turn();
    distances(&table[frames % 10]);
    cursor_over_a_struct(frames);
    scopes_that_share_a_frame(frames);
    library_routines(frames);
    half_set_structs();
    reads_ahead();
    ports_by_pointer(frames);
    the_heap(frames);
    if (!setjmp(way_out)) dive(frames % 4);
    measures_the_stack();
    send_canvas();
  }
}
