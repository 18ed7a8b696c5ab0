/* The board's private state, and the helpers that every peripheral uses.
 *
 * A peripheral is updated lazily, when a register is accessed, and schedules an event only for
 * the moment at which it must interrupt. Plain register values stay in the CPU's data space. */
#pragma once

#include "base/random.h"
#include "machine/board/board.h"
#include "machine/check/checker.h"
#include "machine/cpu/cpu.h"
#include "machine/parts/counter.h"
#include "machine/parts/ssd1306.h"
#include "machine/parts/w25q128.h"

#define BIT(n) (1U << (n))
#define UNUSED __attribute__((unused))

typedef enum { TIMER0, TIMER1, TIMER3, TIMER4, TIMER_COUNT } timer_id_t;
typedef enum { PORT_B, PORT_C, PORT_D, PORT_E, PORT_F, PORT_COUNT } port_t;

typedef enum {
  EVENT_TIMER0, /* And one for each other timer. */
  EVENT_SPI = TIMER_COUNT,
  EVENT_ADC,
  EVENT_EEPROM,
  EVENT_WATCHDOG,
  EVENT_SPM,
  EVENT_USART,
  EVENT_TWI,
  EVENT_STEADY_CLOCK,
  EVENT_COUNT
} board_event_t;

enum { DISPLAY_DATA = BIT(4), DISPLAY_SELECT = BIT(6), DISPLAY_RESET = BIT(7) }; /* Port D */
enum { SPM_PAGE_BYTES = 128 };
enum { TIMER_RATE_OF_CPU = 24 }; /* Makes every rate that the PLL can give a whole number. */

/* Ticks are counted from `origin`: cycles × rate ÷ TIMER_RATE_OF_CPU ÷ 2^shift. */
typedef struct {
  uint64_t origin;
  uint8_t rate, shift; /* The rate is 0 while stopped. */
} timer_clock_t;

typedef struct {
  counter_t counter;
  timer_clock_t clock;
  uint64_t synced;            /* The cycle that `counter` has been advanced to. */
  uint64_t flags_valid_until; /* No new flag is raised before this cycle; 0 if unknown. */
  uint64_t steady_due;        /* When the steady clock must raise its next interrupt, or 0. */
  uint8_t cached_flags;       /* What TIFRn reads as until then. */
  uint8_t requested;          /* The flags whose interrupts the CPU knows to be pending. */
  uint16_t capture;
  uint8_t high_byte; /* The TEMP register of 16-bit accesses. */
} chip_timer_t;

/* The peripherals' state beyond their registers. A reset clears it. */
typedef struct {
  uint64_t events[EVENT_COUNT]; /* The cycle at which each is due, or CPU_NEVER. */
  bool io_clock_stopped;

  chip_timer_t timers[TIMER_COUNT];
  struct {
    uint64_t origin, phase; /* `origin` is valid while it runs, and `phase` while paused. */
    bool paused;
  } prescaler;
  struct {
    uint16_t compare[COUNTER_CHANNELS + 1]; /* As written. */
    uint16_t count_in_transit[2];           /* What TCNT4 shows just before `synced`. */
  } timer4;

  uint8_t pin_levels[PORT_COUNT];

  struct {
    uint64_t done_at;     /* When the flag is set and the reply can be read. */
    uint16_t byte_cycles; /* From the write to then; 0 unless it is an enabled master. */
    uint8_t incoming, received;
    bool shifting, status_seen;
    uint8_t flash_select;         /* Which of the possible pins it turned out to be, from 1. */
    uint8_t flash_selects_raised; /* A bit for each of those pins that has been high. */
    bool display_selected, display_takes_data, flash_selected;
  } spi;

  struct {
    bool warmed_up;
    uint64_t cycles_left; /* Of a conversion that power reduction has halted. */
  } adc;
  struct {
    uint64_t armed_until, busy_until;
  } eeprom;
  struct {
    uint64_t unlocked_until, restarted_at;
  } watchdog;
  struct {
    uint8_t page[SPM_PAGE_BYTES];
    bool programming;
  } spm;
  struct {
    uint8_t requests_sent, bytes_read, saved_key_bytes[2];
    bool listening;
  } usb;
  uint8_t twi_next_status;
} chip_t;

typedef struct {
  uint32_t rises; /* In this frame. */
  uint64_t first_rise, last_rise, last_interval;
} speaker_pin_t;

/* Everything that a snapshot copies, beside the CPU's own. */
typedef struct {
  chip_t chip;
  uint8_t eeprom[EEPROM_BYTES];
  random_t noise;
  uint8_t buttons;
  ssd1306_t display;
  w25q128_t fx;
  bool fx_holds_saves;
  struct {
    speaker_pin_t pins[2];
    double timer_hertz, last_frame_hertz;
  } speaker;
  uint32_t serial_size;
  steady_clock_t clock;
} board_state_t;

struct board {
  cpu_t *cpu;
  uint8_t *io; /* The CPU's data space. */
  board_state_t state;

  /* Each must schedule its next event, or none. */
  void (*on_event[EVENT_COUNT])(board_t *board, board_event_t event);
  /* Called as the CPU takes an interrupt, to clear its flag. May be NULL. */
  void (*on_interrupt[VECTOR_COUNT])(board_t *board, vector_t vector);

  /* Too large to copy: snapshots share these, copy-on-write. */
  w25q128_contents_t fx_contents;
  overlay_t *flash_changes, *serial;

  board_cart_t cart;
  uint8_t cart_header[W25Q128_SECTOR_BYTES];

  /* Made when first asked for. */
  layout_t *layout;
  checker_t *checker;

  const image_t *image;
  uint16_t static_end;
  bool out_of_memory;
  uint64_t alarm; /* The time of the steady clock at which this run must stop. */
};

/* The read hook of a plain register whose polling counts as work. */
uint8_t board_read_bus_status(board_t *board, unsigned address);
void board_schedule(board_t *board, board_event_t event, uint64_t cycle);
void board_reset_chip(board_t *board);
/* Gives the CPU the image's flash, with the changes that SPM has made. */
void board_load_flash(board_t *board);

static inline uint64_t board_now(const board_t *board) { return board->cpu->avr.cycle; }
static inline uint64_t board_write_time(const board_t *board) { return board_now(board) + 1; }
static inline bool board_is_steady(const board_t *board) { return board->cpu->watches.clock; }
/* NULL unless the run is being checked. */
static inline checker_t *board_checker(const board_t *board) { return board->cpu->probes.checker; }
static inline waiting_t *board_waiting(board_t *board) { return &board->cpu->state.waiting; }
