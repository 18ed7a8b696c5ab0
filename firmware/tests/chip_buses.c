/* The peripherals that take time: SPI, the EEPROM, the ADC, the USART and the two-wire bus. */
#include <util/twi.h>

#include "tests/chip.h"

enum { POLL = 12 };

static volatile uint8_t served;

ISR(SPI_STC_vect) { served++; }
ISR(ADC_vect, ISR_ALIASOF(SPI_STC_vect));
ISR(USART1_TX_vect, ISR_ALIASOF(SPI_STC_vect));

#define SPI_STATUS_AFTER(nops)                                                                     \
  RESULT_OF("in r0, 0x2D\n out 0x2E, r1\n" NOPS(nops) "in r24, 0x2D\n" NOPS(20))

static void check_spi(void) {
  SPCR = _BV(SPE) | _BV(MSTR);
  SPSR = _BV(SPI2X);
  CHECK(SPI_STATUS_AFTER(15), _BV(SPI2X));
  CHECK(SPI_STATUS_AFTER(16), _BV(SPIF) | _BV(SPI2X));
  SPSR = 0;
  CHECK(SPI_STATUS_AFTER(31), 0);
  CHECK(SPI_STATUS_AFTER(32), _BV(SPIF));
  CHECK(RESULT_OF("in r0, 0x2D\n out 0x2E, r1\n out 0x2E, r1\n in r24, 0x2D\n" NOPS(32)),
        _BV(WCOL));

  (void)SPSR;
  SPCR = _BV(SPE) | _BV(MSTR) | _BV(SPR1) | _BV(SPR0);
  SPDR = 0;
  SPCR |= _BV(SPIE);
  sei();
  CHECK_BETWEEN(CYCLES_UNTIL(served), 8 * 128, 8 * 128 + 40);
  cli();
  CHECK(SPSR, 0);
}

static void check_eeprom(void) {
  EEAR = 100;
  EEDR = 0x5A;
  CHECK(CYCLES_OF("sbi 0x1F, 2\n sbi 0x1F, 1"), 2 + 2 + 2);
  CHECK_BETWEEN(CYCLES_UNTIL(bit_is_clear(EECR, EEPE)), 54400 - 100, 54400);
  EEDR = 0;
  CHECK(CYCLES_OF("sbi 0x1F, 0"), 2 + 4);
  CHECK(EEDR, 0x5A);

  /* The master enable lapses after four cycles. */
  CHECK(RESULT_OF("sbi 0x1F, 2\n" NOPS(4) "sbi 0x1F, 1\n in r24, 0x1F"), 0);

  EEDR = 0x0F;
  EECR = _BV(EEPM1);
  __asm__ volatile("sbi 0x1F, 2\n sbi 0x1F, 1");
  CHECK_BETWEEN(CYCLES_UNTIL(bit_is_clear(EECR, EEPE)), 28800 - POLL, 28800 + POLL);
  CHECK(eeprom_read_byte((uint8_t *)100), 0x0A);
}

static uint16_t conversion_cycles(void) {
  ADCSRA |= _BV(ADSC);
  return CYCLES_UNTIL(bit_is_clear(ADCSRA, ADSC));
}

static void check_adc(void) {
  ADCSRA = _BV(ADEN) | 7;
  CHECK_BETWEEN(conversion_cycles(), 25 * 128 - POLL, 25 * 128 + POLL);
  uint16_t first = ADC;
  CHECK_BETWEEN(conversion_cycles(), 13 * 128 - POLL, 13 * 128 + POLL);
  CHECK(ADC != first, true);

  ADMUX = 0x1F;
  ADCSRA = 0;
  CHECK_BETWEEN(conversion_cycles(), 1, 100);
  CHECK(ADC, 0);

  served = 0;
  ADCSRA = _BV(ADEN) | _BV(ADIF) | _BV(ADIE) | 7;
  SMCR = SLEEP_MODE_ADC | _BV(SE);
  sei();
  sleep_cpu();
  CHECK(served, 1);
  ADCSRA |= _BV(ADATE) | _BV(ADSC);
  CHECK_BETWEEN(CYCLES_UNTIL(served == 4), 3 * 13 * 128, 3 * 13 * 128 + 50);
  ADCSRA = 0;
}

static void check_adc_power(void) {
  ADMUX = 0;
  ADCSRA = _BV(ADEN) | _BV(ADIF) | 7;
  PRR0 = _BV(PRADC);
  ADMUX = 0x1F;
  ADCSRA |= _BV(ADSC);
  CHECK(ADCSRA, _BV(ADEN) | 7);
  PRR0 = 0;
  CHECK(ADMUX, 0);

  ADCSRA |= _BV(ADSC);
  PRR0 = _BV(PRADC);
  __builtin_avr_delay_cycles(50 * 128);
  PRR0 = 0;
  CHECK_BETWEEN(CYCLES_UNTIL(bit_is_clear(ADCSRA, ADSC)), 25 * 128 - 2 * POLL, 25 * 128 + POLL);
}

static void check_usart(void) {
  served = 0;
  UBRR1 = 9;
  UCSR1B = _BV(TXEN1) | _BV(TXCIE1);
  UDR1 = 1;
  UDR1 = 2;
  uint8_t status = UCSR1A;
  CHECK_BETWEEN(CYCLES_UNTIL(served), 2 * 10 * 160, 2 * 10 * 160 + 50);
  CHECK(status, 0);
}

static uint8_t twi_step(uint8_t control) {
  TWCR = _BV(TWINT) | _BV(TWEN) | control;
  loop_until_bit_is_set(TWCR, TWINT);
  return TW_STATUS;
}

static void check_twi(void) {
  TWSR = 1;
  CHECK(twi_step(_BV(TWSTA)), TW_START);
  TWDR = 0x20 | TW_WRITE;
  CHECK(twi_step(0), TW_MT_SLA_NACK);
  CHECK(twi_step(0), TW_MT_DATA_NACK);
  CHECK(twi_step(_BV(TWSTA)), TW_REP_START);
  TWDR = 0x20 | TW_READ;
  CHECK(twi_step(0), TW_MR_SLA_NACK);
  TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
  CHECK(TW_STATUS, TW_NO_INFO);
}

int main(void) {
  start_stopwatch();
  check_spi();
  check_eeprom();
  check_adc();
  check_adc_power();
  check_usart();
  check_twi();
  finish_checks();
}
