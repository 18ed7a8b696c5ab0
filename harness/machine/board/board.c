#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "machine/board/peripherals.h"
#include "machine/x86_64/backend.h"
#include "program/isa/startup.h"

enum { CYCLES_PER_SAMPLE = CYCLES_PER_SECOND / PROBE_SAMPLES_PER_SECOND };

uint8_t board_read_bus_status(board_t *board, unsigned address) {
  waiting_use_bus(board_waiting(board));
  return board->io[address];
}

void board_schedule(board_t *board, board_event_t event, uint64_t cycle) {
  uint64_t *events = board->state.chip.events;
  uint64_t earliest = board->cpu->state.next_event;
  bool earliest_is_put_off = events[event] == earliest && cycle > earliest;
  events[event] = cycle;
  if (earliest_is_put_off) {
    earliest = CPU_NEVER;
#pragma GCC unroll 16
    for (int other = 0; other < EVENT_COUNT; other++)
      if (events[other] < earliest) earliest = events[other];
  }
  cpu_schedule(board->cpu, cycle < earliest ? cycle : earliest);
}

static void serve_events(board_t *board) {
  waiting_prevent_skip(board_waiting(board));
  while (board->cpu->state.next_event <= board_now(board)) {
    board_event_t due = 0;
    while (board->state.chip.events[due] != board->cpu->state.next_event) due++;
    board->on_event[due](board, due);
  }
}

static void acknowledge(board_t *board, vector_t vector) {
  if (board->on_interrupt[vector]) board->on_interrupt[vector](board, vector);
  if (board_is_steady(board)) steady_clock_catch_up(board);
}

static const cpu_callbacks_t callbacks = {
    .serve_events = serve_events,
    .acknowledge = acknowledge,
    .fall_asleep = power_fall_asleep,
    .wake_up = power_wake_up,
    .poll = steady_clock_poll,
    .restart_watchdog = watchdog_restart,
    .store_program = spm_store,
    .load_program = spm_load,
};

#if defined(__x86_64__)
static const backend_t *const host_backend = &x86_64_backend;
#else
static const backend_t *const host_backend = NULL;
#endif

board_t *board_create(const image_t *image, engine_t engine) {
  board_t *board = calloc(1, sizeof *board);
  cpu_t *cpu = board ? cpu_create(&callbacks, board, engine, host_backend) : NULL;
  if (!cpu) {
    free(board);
    return NULL;
  }
  board->cpu = cpu;
  board->io = cpu->data;
  board->image = image;
  board->alarm = CPU_NEVER;
  board->static_end = image->static_end ? image->static_end : startup_static_end(image->flash);
  flash_cart_init(board);
  board_load_flash(board);
  return board;
}

static void drop_overlays(board_t *board) {
  overlay_assign(&board->fx_contents.changed, NULL);
  overlay_assign(&board->flash_changes, NULL);
  overlay_assign(&board->serial, NULL);
}

void board_destroy(board_t *board) {
  if (!board) return;
  drop_overlays(board);
  checker_destroy(board->checker);
  layout_close(board->layout);
  cpu_destroy(board->cpu);
  free(board);
}

void board_load_flash(board_t *board) {
  uint8_t flash[FLASH_BYTES];
  for (uint32_t at = 0; at < FLASH_BYTES; at += OVERLAY_PAGE_BYTES) {
    const uint8_t *changed = overlay_find(board->flash_changes, at / OVERLAY_PAGE_BYTES);
    memcpy(flash + at, changed ? changed : board->image->flash + at, OVERLAY_PAGE_BYTES);
  }
  flash_cart_write_vectors(board, flash);
  cpu_load_flash(board->cpu, flash);
}

void board_reset_chip(board_t *board) {
  static peripheral_init_t *const peripherals[] = {
      power_init, timer_init, timer013_init,     timer4_init,   pins_init, pin_interrupts_init,
      spi_init,   adc_init,   eeprom_init,       watchdog_init, spm_init,  usb_init,
      usart_init, twi_init,   steady_clock_init,
  };
  chip_t *chip = &board->state.chip;
  memset(chip, 0, sizeof *chip);
  for (int event = 0; event < EVENT_COUNT; event++) chip->events[event] = CPU_NEVER;
  cpu_reset(board->cpu);
  for (size_t i = 0; i < COUNT_OF(peripherals); i++) peripherals[i](board);

  /* The bootloader runs first. It leaves MCUSR clear, the watchdog off and the FX flash asleep. */
  w25q128_power_down(&board->state.fx);
}

void board_power_cycle(board_t *board) {
  board_state_t *state = &board->state;
  memset(board->io, 0, RAM_END);
  memset(&state->display, 0, sizeof state->display);
  memset(&state->fx, 0, sizeof state->fx);
  memset(&state->speaker, 0, sizeof state->speaker);
  ssd1306_reset(&state->display);
  board_reset_chip(board);
}

void board_start(board_t *board, const board_setup_t *setup) {
  bool flash_changed = board->flash_changes || board->cart.data_page != setup->cart.data_page ||
                       board->cart.save_page != setup->cart.save_page;
  board->cart = setup->cart;
  drop_overlays(board);
  if (flash_changed) board_load_flash(board);
  board->fx_contents = (w25q128_contents_t){
      .original = setup->fx, .start = setup->fx_start, .first_sector = board->cart_header};
  board->out_of_memory = false;

  memset(&board->state, 0, sizeof board->state);
  memcpy(board->state.eeprom, setup->eeprom, EEPROM_BYTES);
  board->state.noise.state = setup->seed;
  cpu_start(board->cpu, &(cpu_watches_t){.static_end = board->static_end,
                                         .heap_pointer = board->image->heap_pointer,
                                         .frame_end = setup->frame_end,
                                         .clock = (uint16_t)setup->clock,
                                         .work_flag = setup->work_flag,
                                         .work_flag_size = setup->work_flag_size,
                                         .work_flag_skips = {setup->work_flag_skips[0],
                                                             setup->work_flag_skips[1]}});
  board_power_cycle(board);
}

static unsigned run_sampling(board_t *board, uint64_t until) {
  const probes_t *probes = &board->cpu->probes;
  unsigned stops = 0;
  while (!stops && board_now(board) < until) {
    uint64_t due = (board_now(board) / CYCLES_PER_SAMPLE + 1) * CYCLES_PER_SAMPLE;
    stops = cpu_run(board->cpu, due < until ? due : until);
    for (; due <= board_now(board); due += CYCLES_PER_SAMPLE)
      probes->on_sample(probes->sample_context, speaker_sample(board));
  }
  return stops;
}

board_stop_t board_run(board_t *board, uint64_t until) {
  cpu_t *cpu = board->cpu;
  unsigned stops = cpu->probes.on_sample ? run_sampling(board, until) : cpu_run(cpu, until);
  if (stops & CPU_FRAME_ENDED && board_checker(board)) {
    checker_finish_frame(board_checker(board));
    stops |= cpu->stops;
  }
  board_stop_t stop = {.frame_ended = stops & CPU_FRAME_ENDED,
                       .faulted = stops & CPU_FAULTED,
                       .at_breakpoint = stops & CPU_AT_BREAKPOINT,
                       .out_of_memory = board->out_of_memory || board->fx_contents.out_of_memory};
  if (stop.frame_ended) {
    stop.frame = cpu_finish_frame(cpu);
    if (board_is_steady(board)) steady_clock_finish_frame(board);
    speaker_finish_frame(board);
  }
  return stop;
}

board_stop_t board_run_to_time(board_t *board, uint64_t time) {
  if (!board_is_steady(board)) return board_run(board, time);
  board->alarm = time;
  board_stop_t stop = board_run(board, board_time(board) < time ? CPU_NEVER : 0);
  board->alarm = CPU_NEVER;
  return stop;
}
