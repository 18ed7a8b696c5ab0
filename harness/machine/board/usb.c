/* The USB device controller, with a host that opens the serial port as soon as the device attaches
 * and takes each byte as it is written. The host sends no start-of-frame interrupts, so frame
 * times are those of an Arduboy on its battery. */
#include <string.h>

#include "base/array.h"
#include "machine/board/peripherals.h"

enum {
  DETACH = 0x01,       /* UDCON */
  END_OF_RESET = 0x08, /* UDINT and UDIEN */
  BANK_FREE = 0x80,    /* UEINTX and UEIENX */
  MAY_WRITE = 0x20,
  SETUP_RECEIVED = 0x08,
  READY_TO_SEND = 0x01,
  CONFIGURED = 0x80, /* UESTA0X */
  POWERED = 0x03,    /* USBSTA */
  FROZEN = 0x20,     /* USBCON */
};

enum {
  CONTROL_ENDPOINT = 0,
  LAST_SERIAL_ENDPOINT = 3, /* Arduino's keyboard and mouse come after. */
  SETUP_BYTES = 8,
  BOOTLOADER_KEY = 0x800,
  MOST_SERIAL_BYTES = 1 << 20,
};

static const uint8_t host_requests[][SETUP_BYTES] = {
    {0x21, 0x22, 0x03}, /* SET_CONTROL_LINE_STATE: DTR and RTS */
    {0x00, 0x09, 0x01}, /* SET_CONFIGURATION 1 */
};

static unsigned endpoint(const board_t *board) { return board->io[UENUM] & 7; }

static bool setup_is_waiting(const board_t *board) {
  const chip_t *chip = &board->state.chip;
  return chip->usb.listening && chip->usb.requests_sent < COUNT_OF(host_requests);
}

static bool setup_is_selected(const board_t *board) {
  return endpoint(board) == CONTROL_ENDPOINT && setup_is_waiting(board);
}

static void update_requests(board_t *board) {
  cpu_request(board->cpu, VECTOR_USB_GENERAL, board->io[UDINT] & board->io[UDIEN]);
  cpu_request(board->cpu, VECTOR_USB_ENDPOINT, setup_is_waiting(board));
}

/* When the port opens, older Arduino cores overwrite the bootloader's key, which in a large game is
 * some variable. That never happens on battery, so it is undone before the next request. */
static void finish_request(board_t *board) {
  chip_t *chip = &board->state.chip;
  if (chip->usb.requests_sent++ == 0)
    memcpy(chip->usb.saved_key_bytes, &board->io[BOOTLOADER_KEY], sizeof chip->usb.saved_key_bytes);
  else
    memcpy(&board->io[BOOTLOADER_KEY], chip->usb.saved_key_bytes, sizeof chip->usb.saved_key_bytes);
  board_waiting(board)->ram_written = true;
  chip->usb.bytes_read = 0;
}

static void write_register(board_t *board, unsigned address, uint8_t value) {
  chip_t *chip = &board->state.chip;
  if (address == UDCON && board->io[UDCON] & DETACH && !(value & DETACH)) {
    board->io[UDINT] |= END_OF_RESET;
    chip->usb.listening = false;
    chip->usb.requests_sent = chip->usb.bytes_read = 0;
  }
  if (address == UEIENX && endpoint(board) == CONTROL_ENDPOINT)
    chip->usb.listening = value & SETUP_RECEIVED;
  if (address == UEINTX && setup_is_selected(board) && !(value & SETUP_RECEIVED))
    finish_request(board);
  board->io[address] = address == UDINT ? board->io[UDINT] & value : value;
  update_requests(board);
}

static uint8_t read_status(board_t *board, unsigned address) {
  if (address == USBSTA) return POWERED;
  if (address == UESTA0X) return CONFIGURED;
  if (address == UEINT) return setup_is_waiting(board);
  if (address == UEBCLX) return setup_is_selected(board) ? SETUP_BYTES : 0;
  return (uint8_t)(BANK_FREE | MAY_WRITE | READY_TO_SEND |
                   (setup_is_selected(board) ? SETUP_RECEIVED : 0));
}

static uint8_t read_frame_number(board_t *board, unsigned address) {
  uint64_t number = board_now(board) / CYCLES_PER_MS;
  waiting_steady_until(board_waiting(board), (number + 1) * CYCLES_PER_MS);
  return (uint8_t)(address == UDFNUML ? number : number >> 8 & 7);
}

static uint8_t read_data(board_t *board, UNUSED unsigned address) {
  chip_t *chip = &board->state.chip;
  waiting_use_bus(board_waiting(board));
  if (!setup_is_selected(board)) return 0;
  return host_requests[chip->usb.requests_sent][chip->usb.bytes_read++ % SETUP_BYTES];
}

static void write_data(board_t *board, UNUSED unsigned address, uint8_t value) {
  uint32_t *size = &board->state.serial_size;
  waiting_use_bus(board_waiting(board));
  if (endpoint(board) > LAST_SERIAL_ENDPOINT || *size == MOST_SERIAL_BYTES) return;
  uint8_t *page = overlay_edit(&board->serial, *size / OVERLAY_PAGE_BYTES, NULL);
  if (page)
    page[(*size)++ % OVERLAY_PAGE_BYTES] = value;
  else
    board->out_of_memory = true;
}

void usb_init(board_t *board) {
  cpu_hook(board->cpu, UDCON, NULL, write_register);
  cpu_hook(board->cpu, UDINT, NULL, write_register);
  cpu_hook(board->cpu, UDIEN, NULL, write_register);
  cpu_hook(board->cpu, UEIENX, NULL, write_register);
  cpu_hook(board->cpu, UEINTX, read_status, write_register);
  cpu_hook(board->cpu, USBSTA, read_status, NULL);
  cpu_hook(board->cpu, UESTA0X, read_status, NULL);
  cpu_hook(board->cpu, UEINT, read_status, NULL);
  cpu_hook(board->cpu, UEBCLX, read_status, NULL);
  cpu_hook(board->cpu, UDFNUML, read_frame_number, NULL);
  cpu_hook(board->cpu, UDFNUMH, read_frame_number, NULL);
  cpu_hook(board->cpu, UEDATX, read_data, write_data);

  board->io[USBCON] = FROZEN;
  board->io[UDCON] = DETACH;
}
