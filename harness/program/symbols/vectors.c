#include "program/symbols/vectors.h"

#include <stdlib.h>
#include <string.h>

#include "program/isa/registers.h"

/* clang-format off */
static const char *const VECTOR_NAMES[VECTOR_COUNT] = {
    [1] = "INT0", "INT1", "INT2", "INT3",
    [7] = "INT6",
    [9] = "PCINT0", "USB_GEN", "USB_COM", "WDT",
    [16] = "TIMER1_CAPT", "TIMER1_COMPA", "TIMER1_COMPB", "TIMER1_COMPC", "TIMER1_OVF",
    "TIMER0_COMPA", "TIMER0_COMPB", "TIMER0_OVF",
    "SPI_STC", "USART1_RX", "USART1_UDRE", "USART1_TX", "ANALOG_COMP", "ADC", "EE_READY",
    "TIMER3_CAPT", "TIMER3_COMPA", "TIMER3_COMPB", "TIMER3_COMPC", "TIMER3_OVF",
    "TWI", "SPM_READY",
    "TIMER4_COMPA", "TIMER4_COMPB", "TIMER4_COMPD", "TIMER4_OVF", "TIMER4_FPF",
};
/* clang-format on */

const char *vector_name(unsigned vector) {
  return vector < VECTOR_COUNT ? VECTOR_NAMES[vector] : NULL;
}

unsigned vector_named(const char *name) {
  for (unsigned vector = 0; vector < VECTOR_COUNT; vector++) {
    const char *known = VECTOR_NAMES[vector];
    if (known && strncmp(name, known, strlen(known)) == 0 &&
        strcmp(name + strlen(known), "_vect") == 0)
      return vector;
  }
  return 0;
}

unsigned vector_of_symbol(const char *symbol) {
  static const char prefix[] = "__vector_";
  if (strncmp(symbol, prefix, sizeof prefix - 1) != 0) return 0;
  char *end;
  unsigned long vector = strtoul(symbol + sizeof prefix - 1, &end, 10);
  return !*end && vector < VECTOR_COUNT ? (unsigned)vector : 0;
}
