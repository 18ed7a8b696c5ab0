/* plain_simavr GAME KEYS: the yardstick for speed. Debian's simavr as it comes, with its own
 * peripherals and only the three changes without which it cannot keep up with a game at all.
 * Exits with 1 if simavr stops before the end. */
#include <avr_extint.h>
#include <avr_ioport.h>
#include <sim_avr.h>

#include "bench/games.h"
#include "program/isa/registers.h"

static void finish_spi_at_once(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
  (void)context;
  avr->data[address] = value;
  avr->data[SPSR] |= 0x80;
}

static void skip_real_time(avr_t *avr, avr_cycle_count_t cycles) {
  (void)avr;
  (void)cycles;
}

static void press(avr_t *avr, uint8_t buttons) {
  static const struct {
    char port;
    int bit;
  } pins[BUTTON_COUNT] = {{'F', 7}, {'F', 4}, {'F', 5}, {'F', 6}, {'E', 6}, {'B', 4}};
  for (int i = 0; i < BUTTON_COUNT; i++)
    avr_raise_irq(avr_io_getirq(avr, (uint32_t)AVR_IOCTL_IOPORT_GETIRQ(pins[i].port), pins[i].bit),
                  !(buttons >> i & 1));
}

int main(int argc, char **argv) {
  static image_t image;
  static keys_t keys;
  problem_t problem;
  if (argc != 3) games_quit("usage: plain_simavr GAME KEYS");
  if (!image_load(&image, argv[1], &problem) || !keys_load(&keys, argv[2], &problem))
    games_quit(problem.message);

  avr_t *avr = avr_make_mcu_by_name("atmega32u4");
  avr_init(avr);
  avr_loadcode(avr, image.flash, FLASH_BYTES, 0);
  avr->frequency = CYCLES_PER_SECOND;
  avr->log = LOG_NONE;
  avr->sleep = skip_real_time;
  avr->io[AVR_DATA_TO_IO(SPDR)].w.c = finish_spi_at_once;
  for (int line = 0; line < EXTINT_COUNT; line++)
    avr_extint_set_strict_lvl_trig(avr, (uint8_t)line, 0);

  uint64_t end = 0;
  for (size_t i = 0; i < keys.count; i++) {
    press(avr, keys.steps[i].buttons);
    for (end += (uint64_t)keys.steps[i].length * CYCLES_PER_MS; avr->cycle < end;)
      if (avr_run(avr) >= cpu_Done) return 1;
  }
  return 0;
}
