/* The SPI master, and the two parts on its bus. A part gets its byte when SPDR is written; the
 * flag and the reply are computed when they are next read. */
#include "base/array.h"
#include "machine/board/peripherals.h"

enum {
  INTERRUPT_ENABLE = 0x80, /* SPCR */
  ENABLE = 0x40,
  LSB_FIRST = 0x20,
  MASTER = 0x10,
  CLOCK_SELECT = 0x03,
  DONE = 0x80, /* SPSR */
  COLLIDED = 0x40,
  DOUBLE_SPEED = 0x01,
};

/* Boards differ in the pin that selects the FX flash. The first to go low is taken for it. Some
 * games only lower a pin that they raised, and rely on the bootloader having made it an output. */
static bool flash_is_selected(board_t *board) {
  static const uint8_t candidates[][2] = {{DDRD, BIT(1)}, {DDRD, BIT(2)}, {DDRE, BIT(2)}};
  uint8_t *known = &board->state.chip.spi.flash_select;
  uint8_t *raised = &board->state.chip.spi.flash_selects_raised;
  for (size_t i = 0; i < COUNT_OF(candidates); i++) {
    const uint8_t *direction = &board->io[candidates[i][0]], mask = candidates[i][1];
    bool is_high = direction[1] & mask;
    if (is_high) *raised |= (uint8_t)BIT(i);
    if (is_high || !(*direction & mask || *raised & BIT(i)) || (*known && *known != i + 1))
      continue;
    *known = (uint8_t)(i + 1);
    return true;
  }
  return false;
}

void spi_follow_pins(board_t *board) {
  board_state_t *state = &board->state;
  bool in_reset = board->io[DDRD] & ~board->io[PORTD] & DISPLAY_RESET;
  bool flash = flash_is_selected(board);
  if (in_reset) ssd1306_reset(&state->display);
  if (state->chip.spi.flash_selected && !flash)
    w25q128_deselect(&state->fx, &board->fx_contents, board_now(board));

  state->chip.spi.flash_selected = flash;
  state->chip.spi.display_selected = !in_reset && !(board->io[PORTD] & DISPLAY_SELECT);
  state->chip.spi.display_takes_data = board->io[PORTD] & DISPLAY_DATA;
}

static uint8_t in_bus_order(const board_t *board, uint8_t byte) {
  if (!(board->io[SPCR] & LSB_FIRST)) return byte;
  unsigned reversed = 0;
  for (unsigned bit = 0; bit < 8; bit++) reversed = reversed << 1 | (byte >> bit & 1);
  return (uint8_t)reversed;
}

static uint8_t exchange(board_t *board, uint8_t byte) {
  board_state_t *state = &board->state;
  bool is_command = !state->chip.spi.display_takes_data;
  if (is_command) other_displays_see_command(board, byte);
  if (state->chip.spi.display_selected && is_command) {
    ssd1306_receive_command(&state->display, byte);
  } else if (state->chip.spi.display_selected) {
    other_displays_see_picture(board);
    if (ssd1306_receive_data(&state->display, byte) && !board->cpu->watches.frame_end)
      cpu_stop(board->cpu, CPU_FRAME_ENDED);
  }
  if (state->chip.spi.flash_selected) return flash_cart_exchange(board, byte);
  if (!state->chip.spi.flash_select && !state->chip.spi.display_selected)
    flash_cart_overhear(board, byte);
  return 0;
}

static inline void catch_up(board_t *board) {
  chip_t *chip = &board->state.chip;
  if (!chip->spi.shifting || board_now(board) < chip->spi.done_at) return;
  chip->spi.shifting = false;
  chip->spi.received = chip->spi.incoming;
  board->io[SPSR] |= DONE;
}

static void update_interrupt(board_t *board) {
  const chip_t *chip = &board->state.chip;
  bool enabled = board->io[SPCR] & INTERRUPT_ENABLE;
  cpu_request(board->cpu, VECTOR_SPI, enabled && board->io[SPSR] & DONE);
  board_schedule(board, EVENT_SPI, enabled && chip->spi.shifting ? chip->spi.done_at : CPU_NEVER);
}

static void serve_event(board_t *board, UNUSED board_event_t event) {
  catch_up(board);
  update_interrupt(board);
}

/* Touching SPDR clears the flags, if SPSR was read while they were set. */
static inline void touch_data(board_t *board) {
  waiting_use_bus(board_waiting(board));
  catch_up(board);
  if (board->state.chip.spi.status_seen) board->io[SPSR] &= DOUBLE_SPEED;
  board->state.chip.spi.status_seen = false;
}

static uint8_t read_status(board_t *board, UNUSED unsigned address) {
  waiting_use_bus(board_waiting(board));
  catch_up(board);
  board->state.chip.spi.status_seen = board->io[SPSR] & (DONE | COLLIDED);
  return board->io[SPSR];
}

static uint8_t read_data(board_t *board, UNUSED unsigned address) {
  touch_data(board);
  if (board->io[SPCR] & INTERRUPT_ENABLE) update_interrupt(board);
  return board->state.chip.spi.received;
}

static inline void start_shifting(board_t *board) {
  chip_t *chip = &board->state.chip;
  chip->spi.shifting = true;
  chip->spi.done_at = board_now(board) + chip->spi.byte_cycles;
  if (!(board->io[SPSR] & DONE)) board->cpu->state.spi_busy_until = chip->spi.done_at;
}

/* A write in the very cycle in which the last byte ends starts a transfer, but of a zero. FX code
 * does that on purpose, where nothing listens. */
static uint8_t byte_that_is_sent(board_t *board, uint8_t value) {
  const board_state_t *state = &board->state;
  if (board_now(board) != state->chip.spi.done_at || value == 0) return value;
  if (state->chip.spi.display_selected ||
      (state->chip.spi.flash_selected && w25q128_listens(&state->fx)))
    cpu_fault(board->cpu, (fault_t){FAULT_SPI_COLLISION, .subject = value,
                                    .spi_pace = state->chip.spi.byte_cycles});
  return 0;
}

static __attribute__((noinline)) void send(board_t *board, uint8_t value) {
  chip_t *chip = &board->state.chip;
  if (chip->spi.shifting) {
    board->io[SPSR] |= COLLIDED;
    cpu_fault(board->cpu, (fault_t){FAULT_SPI_COLLISION, .subject = value});
  } else if (chip->spi.byte_cycles) {
    uint8_t sent = in_bus_order(board, byte_that_is_sent(board, value));
    start_shifting(board);
    chip->spi.incoming = in_bus_order(board, exchange(board, sent));
  }
  if (board->io[SPCR] & INTERRUPT_ENABLE) update_interrupt(board);
}

/* Nearly every byte is one from the middle of a picture, and those take a short way. */
static void write_data(board_t *board, UNUSED unsigned address, uint8_t value) {
  chip_t *chip = &board->state.chip;
  touch_data(board);
  bool is_picture =
      board_now(board) > chip->spi.done_at && chip->spi.display_selected &&
      chip->spi.display_takes_data && !chip->spi.flash_selected &&
      (board->io[SPCR] & (INTERRUPT_ENABLE | ENABLE | LSB_FIRST | MASTER)) == (ENABLE | MASTER);
  if (is_picture && ssd1306_receive_mid_page(&board->state.display, value)) {
    start_shifting(board);
    chip->spi.incoming = 0;
  } else {
    send(board, value);
  }
}

static void write_control(board_t *board, unsigned address, uint8_t value) {
  static const uint16_t dividers[] = {4, 16, 64, 128};
  uint8_t *io = board->io;
  catch_up(board);
  io[address] =
      address == SPCR ? value : (uint8_t)((io[SPSR] & ~DOUBLE_SPEED) | (value & DOUBLE_SPEED));

  bool is_master = (io[SPCR] & (ENABLE | MASTER)) == (ENABLE | MASTER);
  unsigned divider = dividers[io[SPCR] & CLOCK_SELECT] >> (io[SPSR] & DOUBLE_SPEED);
  board->state.chip.spi.byte_cycles = (uint16_t)(is_master ? 8 * divider + 1 : 0);
  update_interrupt(board);
}

static void acknowledge(board_t *board, UNUSED vector_t vector) {
  board->io[SPSR] &= (uint8_t)~DONE;
  update_interrupt(board);
}

void spi_init(board_t *board) {
  cpu_hook(board->cpu, SPCR, NULL, write_control);
  cpu_hook(board->cpu, SPSR, read_status, write_control);
  cpu_hook(board->cpu, SPDR, read_data, write_data);
  board->on_event[EVENT_SPI] = serve_event;
  board->on_interrupt[VECTOR_SPI] = acknowledge;
  spi_follow_pins(board);
}
