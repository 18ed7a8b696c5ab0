/* Commits the misdeed that `misdeed` names, once a frame. */
#include <stdlib.h>

#include "tests/faulty.h"
#include "tests/program.h"

volatile misdeed_t misdeed;
volatile uint16_t amount;
volatile uint8_t outcome;
volatile uint8_t world[600];

static NOINLINE void take_stack(void) {
  volatile uint8_t scratch[amount];
  scratch[0] = 1;
  outcome = scratch[0];
}

static NOINLINE void lose_return_address(void) {
  __asm__ volatile("pop r0\n pop r0\n push r1\n push r1");
}

static NOINLINE void misbehave(void) {
  switch (misdeed) {
  case NONE: break;
  case READ_PAST_RAM: outcome = world[amount]; break;
  case WRITE_PAST_RAM: world[amount] = 9; break;
  case READ_PAST_FLASH: outcome = pgm_read_byte(amount); break;
  case TAKE_STACK: take_stack(); break;
  case TAKE_HEAP_AND_STACK: {
    void *volatile block = malloc(400);
    take_stack();
    free(block);
    break;
  }
  case RUN_DATA: __asm__ volatile(".word 0x0001"); break;
  case CALL_POINTER: ((void (*)(void))(amount / 2))(); break;
  case LOSE_RETURN_ADDRESS: lose_return_address(); break;
  case STARVE_WATCHDOG:
    WDTCSR = _BV(WDE);
    for (;;) continue;
  case RUSH_SPI:
    PORTD |= _BV(PD6);
    SPDR = 0;
    spi_exchange(0);
    PORTD &= ~_BV(PD6);
    break;
  case WRITE_SYSTEM_EEPROM: eeprom_write_byte((uint8_t *)amount, 0); break;
  }
  __asm__ volatile(""); /* So that no call is a tail call. */
}

int main(void) {
  start_board();
  for (;;) {
    await_frame();
    misbehave();
    send_canvas();
  }
}
