/* Skips, single-bit writes, reset values, the signature and the buttons. Run with B held. */
#include <avr/boot.h>

#include "tests/chip.h"

static void check_reset_values(void) {
  CHECK(PLLFRQ, 4);
  CHECK(OCR4C, 255);
  CHECK(UCSR1B, 0);
  CHECK(UCSR1C, 6);
  CHECK(MCUSR, 0);
}

static void check_skips(void) {
  CHECK(RESULT_OF("cpse r1, r1\n adiw r30, 12\n inc r24"), 1);
  CHECK(RESULT_OF("sbrc r1, 0\n sbiw r26, 63\n inc r24"), 1);
  CHECK(RESULT_OF("sbic 0x1E, 0\n adiw r28, 13\n inc r24"), 1);
  CHECK(CYCLES_OF("cpse r1, r1\n adiw r30, 12"), 2);
  CHECK(CYCLES_OF("cpse r1, r1\n lds r24, 0x100"), 3);
  CHECK(CYCLES_OF("sbrs r1, 0\n adiw r30, 12"), 1 + 2);
}

static void check_single_bit_writes(void) {
  TCCR0B = _BV(CS00);
  __builtin_avr_delay_cycles(300);
  TCCR0B = 0;
  CHECK(TIFR0, _BV(OCF0B) | _BV(OCF0A) | _BV(TOV0));
  __asm__ volatile("sbi %0, 1\n cbi %0, 0" ::"I"(_SFR_IO_ADDR(TIFR0)));
  CHECK(TIFR0, _BV(OCF0B) | _BV(TOV0));

  PORTD = 0x09;
  __asm__ volatile("sbi %0, 4" ::"I"(_SFR_IO_ADDR(PIND)));
  CHECK(PORTD, 0x19);
}

static void check_flash_reads(void) {
  CHECK(boot_signature_byte_get(0), 0x1E);
  CHECK(boot_signature_byte_get(2), 0x95);
  CHECK(boot_signature_byte_get(4), 0x87);
  CHECK(boot_lock_fuse_bits_get(GET_HIGH_FUSE_BITS), 0xD8);
  CHECK(pgm_read_word(0), 0x940C);
  CHECK(pgm_read_word(0x8000), 0x940C);
  /* ELPM r24, Z, with RAMPZ far past the flash. */
  CHECK(RESULT_OF("ser r30\n out 0x3B, r30\n clr r30\n clr r31\n .word 0x9186"), 0x0C);
}

static void check_buttons(void) {
  PORTB = _BV(PB4);
  PORTE = _BV(PE6);
  CHECK(b_held(), true);
  PORTB |= _BV(PB5);
  CHECK(b_held(), true);
  CHECK(a_held(), false);
}

int main(void) {
  check_reset_values();
  start_stopwatch();
  check_skips();
  check_single_bit_writes();
  check_flash_reads();
  check_buttons();
  finish_checks();
}
