/* Does `deed` in every frame. Each is right or wrong by the value of `amount`, and the line that
 * goes wrong names it. */
#include "bugs.h"

#include <stdlib.h>
#include <string.h>

#include "../program.h"

#define DEED(name) static __attribute__((noinline, noclone)) void name(int16_t n)

typedef struct {
  uint8_t health;
  int8_t path[4];
  uint8_t speed;
} foe_t;

volatile uint8_t deed, sink;
volatile int16_t amount;

volatile uint8_t scores[8];
volatile uint16_t heights[6];
uint8_t inventory[5];
volatile uint8_t *const volatile tables[] = {scores};
volatile foe_t foes[3];
struct {
  char name[6];
  volatile uint8_t trail[3], lives;
  volatile uint16_t times[4], coins;
} player;
const uint16_t notes[4] PROGMEM = {262, 294, 330, 349};
const uint8_t widths[4] PROGMEM = {3, 5, 7, 9};
volatile foe_t *volatile target;
volatile uint8_t *volatile block;

/* NOLINTBEGIN(clang-analyzer-*): it finds some of these bugs too. */

/* ---- Variables ---- */

DEED(global_index) { scores[n] = 1; /* GLOBAL_INDEX */ }

DEED(global_walk) { memset(inventory, 7, (size_t)n); /* GLOBAL_WALK */ }

DEED(global_mask) { scores[n & 15] ^= (uint8_t)(n >> 4); /* GLOBAL_MASK */ }

DEED(biased_index) { heights[n - 2] = 1; /* BIASED_INDEX */ }

DEED(pointer_from_table) { tables[0][n] = 1; /* POINTER_FROM_TABLE */ }

DEED(member_index) { player.trail[n] = 1; /* MEMBER_INDEX */ }

static __attribute__((noinline, noclone)) void turn(volatile foe_t *foe, int16_t n) {
  foe->path[n] = 1; /* MEMBER_OF_ELEMENT */
}

DEED(member_of_element) { turn(&foes[sink % 2 + 1], n); }

DEED(member_walk) {
  volatile uint16_t *time = player.times;
  while (n-- > 0) *time++ = sink; /* MEMBER_WALK */
}

DEED(member_string) { strcpy(player.name, &"abcdefgh"[8 - n]); /* MEMBER_STRING */ }

DEED(flash_index) { sink = (uint8_t)pgm_read_word(&notes[n]); /* FLASH_INDEX */ }

ISR(TIMER0_OVF_vect) { global_index(amount); }

DEED(in_interrupt) {
  (void)n;
  TCCR0B = _BV(CS02);
  TIMSK0 = _BV(TOIE0);
  sei();
}

/* ---- The stack ---- */

DEED(local_index) {
  volatile uint8_t rolls[6];
  rolls[n] = 1; /* LOCAL_INDEX */
  (void)rolls;
}

DEED(local_walk) {
  volatile uint8_t line[10];
  for (volatile uint8_t *at = line; at < line + n; at++) *at = sink; /* LOCAL_WALK */
}

DEED(local_in_callee) {
  char label[4];
  itoa(n, label, 10); /* LOCAL_IN_CALLEE */
  sink = (uint8_t)label[0];
}

/* ---- Null, and the two memories ---- */

DEED(null_store) {
  target = n ? NULL : foes;
  target->speed = 1; /* NULL_STORE */
}

DEED(null_load) {
  target = n ? NULL : foes;
  sink = target->speed; /* NULL_LOAD */
}

DEED(flash_read_as_ram) {
  if (n) sink = widths[n]; /* FLASH_READ_AS_RAM */
}

DEED(ram_read_as_flash) {
  if (n) sink = pgm_read_byte(&inventory[n]); /* RAM_READ_AS_FLASH */
}

/* ---- Values that were never set ---- */

DEED(unset_branch) {
  volatile uint8_t seen[4];
  seen[0] = 0;
  if (seen[n] > 3) sink = 1; /* UNSET_BRANCH */
}

DEED(unset_index) {
  volatile uint8_t order[4];
  order[0] = 2;
  sink = scores[order[n] & 7]; /* UNSET_INDEX */
}

DEED(unset_bit) {
  volatile struct { uint8_t is_alive : 1, is_armed : 1; } flags;
  flags.is_alive = 1;
  if (n ? flags.is_armed : flags.is_alive) scores[0] = 1; /* UNSET_BIT */
}

DEED(unset_in_heap) {
  block = malloc(4);
  block[0] = 0;
  if (block[n] > 3) sink = 1; /* UNSET_IN_HEAP */
  free((void *)block);
}

/* ---- The heap ---- */

DEED(heap_index) {
  block = calloc(1, 12);
  block[n] = 1; /* HEAP_INDEX */
  free((void *)block);
}

DEED(heap_after_resize) {
  volatile uint8_t *old = block = malloc(4);
  void *volatile in_the_way = malloc(4);
  block = realloc((void *)block, 40);
  (n ? old : block)[1] = 1; /* HEAP_AFTER_RESIZE */
  free(in_the_way);
  free((void *)block);
}

DEED(use_freed) {
  block = calloc(1, 3);
  if (n) free((void *)block);
  if (deed == WRITE_FREED) block[2] = 1; /* WRITE_FREED */
  sink = block[2];                       /* READ_FREED */
  if (!n) free((void *)block);
}

DEED(free_wrongly) {
  block = malloc(6);
  if (n && deed == FREE_TWICE) free((void *)block);
  if (n && deed == FREE_INSIDE) block += 2;
  if (n && deed == FREE_GLOBAL) block = &inventory[1];
  free((void *)block); /* FREE_TWICE FREE_INSIDE FREE_GLOBAL */
  sink = 0;
}

DEED(exhaust_heap) {
  block = malloc((size_t)n); /* EXHAUST_HEAP */
  free((void *)block);
}

/* ---- Arithmetic and the hardware ---- */

DEED(divide) {
  uint8_t byte = sink, small = *(volatile uint8_t *)&amount;
  if (deed == DIVIDE_8) sink = byte / small;           /* DIVIDE_8 */
  if (deed == DIVIDE_16) sink = (uint8_t)(-700 % n);   /* DIVIDE_16 */
  if (deed == DIVIDE_32) sink = (uint8_t)(70000L / n); /* DIVIDE_32 */
}

DEED(wear_eeprom) {
  eeprom_update_byte((uint8_t *)40, sink += (uint8_t)n); /* WEAR_EEPROM */
  scores[0] = 0;
}

static void fx_command(uint8_t command, uint8_t more_bytes) {
  PORTD = (uint8_t)((PORTD | _BV(PD6)) & ~_BV(PD1));
  spi_exchange(command);
  while (more_bytes--) spi_exchange(0);
  PORTD = (uint8_t)((PORTD | _BV(PD1)) & ~_BV(PD6));
}

DEED(rush_fx) {
  enum { WAKE = 0xAB, WRITE_ENABLE = 0x06, ERASE = 0x20, READ = 0x03, FRAMES_TO_ERASE = 4 };
  fx_command(WAKE, 0);
  fx_command(WRITE_ENABLE, 0);
  fx_command(ERASE, 3);
  for (uint8_t i = 0; !n && i < FRAMES_TO_ERASE; i++) await_frame();
  fx_command(READ, 4); /* RUSH_FX */
  sink = 0;
}

DEED(lower_top) {
  OCR3A = 9000;
  TCCR3B = _BV(WGM32) | _BV(CS31) | _BV(CS30);
  TCNT3 = 500;
  OCR3A = 100; /* LOWER_TOP */
  if (!n) TCNT3 = 0;
}

DEED(spoil_key) { *(volatile uint8_t *)(n ? 0x800 : 0x802) = sink; /* SPOIL_KEY */ }

/* NOLINTEND(clang-analyzer-*) */

static void (*const deeds[])(int16_t) = {
    [GLOBAL_INDEX] = global_index,
    [GLOBAL_WALK] = global_walk,
    [GLOBAL_MASK] = global_mask,
    [BIASED_INDEX] = biased_index,
    [POINTER_FROM_TABLE] = pointer_from_table,
    [MEMBER_INDEX] = member_index,
    [MEMBER_OF_ELEMENT] = member_of_element,
    [MEMBER_WALK] = member_walk,
    [MEMBER_STRING] = member_string,
    [LOCAL_INDEX] = local_index,
    [LOCAL_WALK] = local_walk,
    [LOCAL_IN_CALLEE] = local_in_callee,
    [FLASH_INDEX] = flash_index,
    [IN_INTERRUPT] = in_interrupt,
    [NULL_STORE] = null_store,
    [NULL_LOAD] = null_load,
    [FLASH_READ_AS_RAM] = flash_read_as_ram,
    [RAM_READ_AS_FLASH] = ram_read_as_flash,
    [UNSET_BRANCH] = unset_branch,
    [UNSET_INDEX] = unset_index,
    [UNSET_BIT] = unset_bit,
    [UNSET_IN_HEAP] = unset_in_heap,
    [HEAP_INDEX] = heap_index,
    [HEAP_AFTER_RESIZE] = heap_after_resize,
    [WRITE_FREED] = use_freed,
    [READ_FREED] = use_freed,
    [FREE_TWICE] = free_wrongly,
    [FREE_INSIDE] = free_wrongly,
    [FREE_GLOBAL] = free_wrongly,
    [EXHAUST_HEAP] = exhaust_heap,
    [DIVIDE_8] = divide,
    [DIVIDE_16] = divide,
    [DIVIDE_32] = divide,
    [WEAR_EEPROM] = wear_eeprom,
    [RUSH_FX] = rush_fx,
    [LOWER_TOP] = lower_top,
    [SPOIL_KEY] = spoil_key,
};

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    if (deed) deeds[deed](amount);
    send_canvas();
  }
}
