/* The functions of each peripheral that the board and the other peripherals call. */
#pragma once

#include "machine/board/internal.h"

/* Called at every reset, once the registers and chip_t have been cleared. Each sets its hooks and
 * handlers, which are the same every time, and any reset values that are not zero. */
typedef void peripheral_init_t(board_t *board);
peripheral_init_t power_init, timer_init, timer013_init, timer4_init, pins_init,
    pin_interrupts_init, spi_init, adc_init, eeprom_init, watchdog_init, spm_init, usb_init,
    usart_init, twi_init, steady_clock_init;

/* steady_clock.c. Call these only while the clock is steady. */
void steady_clock_sleep(board_t *board);
void steady_clock_stay_awake(board_t *board);
void steady_clock_poll(board_t *board, bool has_ended_iteration);
/* After a timer's flags have been read, which hold until then; or with 0, its count. */
void steady_clock_read(board_t *board, uint64_t flags_valid_until);
void steady_clock_catch_up(board_t *board);
void steady_clock_finish_frame(board_t *board);

/* timer.c, with what every call of micros() needs inline. */
static inline uint64_t timer_ticks_at(const timer_clock_t *clock, uint64_t cycle) {
  if (__builtin_expect(clock->rate == TIMER_RATE_OF_CPU, true))
    return (cycle - clock->origin) >> clock->shift;
  return (cycle - clock->origin) * clock->rate / TIMER_RATE_OF_CPU >> clock->shift;
}

/* What the timers take a cycle of the present instruction to be. */
static inline uint64_t timer_time(const board_t *board, uint64_t cycle) {
  return __builtin_expect(board_is_steady(board), false) ? board->state.clock.now : cycle;
}

/* Advances a timer to a cycle, unless it is there already, and returns it. */
static inline chip_timer_t *timer_sync(board_t *board, timer_id_t id, uint64_t cycle) {
  chip_timer_t *timer = &board->state.chip.timers[id];
  cycle = timer_time(board, cycle);
  if (cycle <= timer->synced) return timer;
  uint64_t ticks =
      timer_ticks_at(&timer->clock, cycle) - timer_ticks_at(&timer->clock, timer->synced);
  timer->synced = cycle;
  counter_advance(&timer->counter, ticks);
  return timer;
}

uint64_t timer_next_tick(const chip_timer_t *timer);

/* Call when the count is read, so that a wait loop is not skipped past the next tick. */
static inline void timer_count_read(board_t *board, timer_id_t id) {
  if (board_is_steady(board))
    steady_clock_read(board, 0);
  else if (board_waiting(board)->steady_until > board_now(board))
    waiting_steady_until(board_waiting(board), timer_next_tick(&board->state.chip.timers[id]));
}

/* Call after syncing and changing a timer, to update its interrupt requests and its next event. */
void timer_changed(board_t *board, timer_id_t id);
/* The frequency of a compare output, or 0 if it is steady. */
double timer_hertz(const board_t *board, timer_id_t id, unsigned channel);

/* timer013.c and timer4.c. Reclock after a change to the power or the PLL. */
void timer013_reclock(board_t *board);
void timer013_capture(board_t *board, timer_id_t id, bool rising);
void timer4_reclock(board_t *board);
bool timer4_drives_inverse_pin(const board_t *board);

/* checking.c. Call these only while there is a checker. */
void checking_timer_changed(board_t *board, timer_id_t id, bool is_new_top);
/* Before the FX flash takes the byte. */
void checking_fx_byte(board_t *board, uint8_t byte);

/* pins.c */
void pins_update(board_t *board, port_t port);
bool pins_is_output(const board_t *board, port_t port, unsigned bit);
bool pins_level(board_t *board, port_t port, unsigned bit);
/* The share of time that an output is high, and the frequency that a timer gives it. */
double pins_duty(board_t *board, port_t port, unsigned bit);
double pins_hertz(const board_t *board, port_t port, unsigned bit);

/* pin_interrupts.c */
void pin_interrupts_sense(board_t *board, port_t port, uint8_t changed);

/* spi.c */
void spi_follow_pins(board_t *board);

/* flash_cart.c */
void flash_cart_init(board_t *board);
void flash_cart_write_vectors(const board_t *board, uint8_t *flash);
uint8_t flash_cart_exchange(board_t *board, uint8_t byte);
/* For a byte that goes to no part, before the flash's select pin is known. */
void flash_cart_overhear(board_t *board, uint8_t byte);

/* other_displays.c. Call these before the display takes the byte. */
void other_displays_see_command(board_t *board, uint8_t byte);
void other_displays_see_picture(board_t *board);

/* speaker.c */
void speaker_follow_pins(board_t *board, uint8_t risen);
/* Call before a timer or a pin changes, so that a tone that ends mid-frame is not missed. */
void speaker_note_timer_pitch(board_t *board);
void speaker_finish_frame(board_t *board);
int16_t speaker_sample(board_t *board);
/* Of the level or the wave on each pin; 0 while both are low. */
uint64_t speaker_hash(board_t *board);

/* power.c. The first two are described in cpu_callbacks_t. */
uint64_t power_fall_asleep(board_t *board);
unsigned power_wake_up(board_t *board);
/* The rate of timer 4's clock source, in the units of timer_clock_t. */
uint8_t power_timer4_rate(const board_t *board);

/* adc.c, watchdog.c and spm.c */
void adc_start_if_enabled(board_t *board);
void adc_follow_power(board_t *board);
void watchdog_restart(board_t *board);
void spm_store(board_t *board);
void spm_load(board_t *board, uint16_t address, uint8_t *byte);
