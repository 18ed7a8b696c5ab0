/* Reads and writes the state of a game between runs. */
#include "formats/replacing.h"
#include "game/jig/internal.h"
#include "os/file.h"

uint8_t jig_buttons(const jig_t *jig) { return jig->progress.buttons; }
uint64_t jig_buttons_since(const jig_t *jig) { return jig->progress.buttons_since; }
uint8_t jig_buttons_before(const jig_t *jig) { return jig->progress.buttons_before; }
uint64_t jig_frame(const jig_t *jig) { return jig->progress.last_frame.number; }
uint64_t jig_cycle(const jig_t *jig) { return board_cycle(jig->board); }
const probe_frame_t *jig_last_frame(const jig_t *jig) { return &jig->progress.last_frame; }
uint16_t jig_stack_peak(const jig_t *jig) { return board_stack_peak(jig->board); }
uint16_t jig_heap_peak(const jig_t *jig) { return board_heap_peak(jig->board); }
const jig_failure_t *jig_failure(const jig_t *jig) { return &jig->attached.failure; }
probes_t *jig_probes(jig_t *jig) { return board_probes(jig->board); }
void jig_set_tag(jig_t *jig, uint32_t tag) { jig->attached.tag = tag; }
uint32_t jig_tag(const jig_t *jig) { return jig->attached.tag; }

void jig_screen(const jig_t *jig, picture_t *picture) { board_screen(jig->board, picture); }
uint8_t jig_contrast(const jig_t *jig) { return board_contrast(jig->board); }
bool jig_is_greyscale(const jig_t *jig) { return board_is_greyscale(jig->board); }
void jig_led(jig_t *jig, uint8_t rgb[3]) { board_led(jig->board, rgb); }
double jig_tone(const jig_t *jig) { return board_tone(jig->board); }
uint16_t jig_pc(const jig_t *jig) { return board_pc(jig->board); }
probe_callers_t jig_callers(const jig_t *jig) { return board_callers(jig->board); }
void jig_serial(const jig_t *jig, buffer_t *text) { board_serial(jig->board, text); }
const fault_log_t *jig_faults(const jig_t *jig) { return board_faults(jig->board); }

void jig_describe_buttons(const jig_t *jig, buffer_t *text) {
  keys_describe_holding(keys_label(jig_buttons(jig)).text, keys_label(jig_buttons_before(jig)).text,
                        jig_buttons_since(jig), text);
}

void jig_serial_excerpt(const jig_t *jig, buffer_t *text) {
  enum { MOST_BYTES = 16 << 10 };
  scoped_buffer_t whole = {0};
  jig_serial(jig, &whole);
  size_t skipped = whole.size > MOST_BYTES ? whole.size - MOST_BYTES : 0;
  if (skipped) buffer_printf(text, "(%zu earlier bytes are left out)\n", skipped);
  if (whole.size) buffer_append(text, whole.data + skipped, whole.size - skipped);
}

static bool fits(space_t space, uint32_t address, size_t size) {
  return address <= space_size(space) && size <= space_size(space) - address;
}

bool jig_read(jig_t *jig, space_t space, uint32_t address, void *bytes, size_t size) {
  if (!fits(space, address, size)) return false;
  board_read(jig->board, space, address, bytes, size);
  return true;
}

void jig_read_at_power_on(const jig_t *jig, const object_t *place, uint8_t *bytes) {
  for (uint32_t i = 0; i < object_size(place); i++)
    bytes[i] = place->space == SPACE_EEPROM ? jig->eeprom[place->address + i] : 0;
}

bool jig_write(jig_t *jig, space_t space, uint32_t address, const void *bytes, size_t size) {
  if (space == SPACE_FLASH || !fits(space, address, size)) return false;
  for (uint32_t i = 0; i < size; i++) {
    uint8_t byte = ((const uint8_t *)bytes)[i];
    board_write(jig->board, space, address + i, byte);
    jig_remember(jig, (history_entry_t){.kind = HISTORY_WRITE,
                                        .write = {(uint16_t)(address + i), (uint8_t)space, byte}});
  }
  return true;
}

bool jig_save_eeprom(jig_t *jig, const char *path, problem_t *problem) {
  uint8_t bytes[EEPROM_BYTES];
  jig_read(jig, SPACE_EEPROM, 0, bytes, sizeof bytes);
  return (file_status(path).size == sizeof bytes || replacing_is_safe(path, ".eeprom", problem)) &&
         file_write(path, bytes, sizeof bytes, problem);
}

void jig_set_pc(jig_t *jig, uint16_t pc) {
  board_set_pc(jig->board, pc);
  jig_remember(jig, (history_entry_t){.kind = HISTORY_SET_PC, .pc = pc});
}

bool jig_inputs(const jig_t *jig, keys_t *keys, bool *exact) {
  return history_to_keys(jig->history, keys, exact) && !jig->history_lost;
}
