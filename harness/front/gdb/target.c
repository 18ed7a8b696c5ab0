#include "front/gdb/target.h"

#include <string.h>

#include "game/jig/call.h"

enum { SP_ADDRESS = 0x5D, SREG_ADDRESS = 0x5F };

/* The rest of a memory, from some address on. */
typedef struct {
  space_t space;
  uint32_t offset, size;
} span_t;

static span_t locate(uint32_t address) {
  span_t whole = address >= TARGET_EEPROM ? (span_t){SPACE_EEPROM, TARGET_EEPROM, EEPROM_BYTES}
                 : address >= TARGET_DATA ? (span_t){SPACE_DATA, TARGET_DATA, RAM_END}
                                          : (span_t){SPACE_FLASH, 0, FLASH_BYTES};
  uint32_t offset = address - whole.offset;
  return (span_t){whole.space, offset, offset < whole.size ? whole.size - offset : 0};
}

size_t target_read(target_t *target, uint32_t address, uint8_t *bytes, size_t size) {
  span_t span = locate(address);
  if (size > span.size) size = span.size;
  return jig_read(target->jig, span.space, span.offset, bytes, size) ? size : 0;
}

bool target_write(target_t *target, uint32_t address, const uint8_t *bytes, size_t size) {
  span_t span = locate(address);
  return jig_write(target->jig, span.space, span.offset, bytes, size);
}

size_t target_register_size(unsigned number) {
  return number == TARGET_PC ? 4 : number == TARGET_SP ? 2 : 1;
}

static uint32_t register_address(unsigned number) {
  return number == TARGET_SP ? SP_ADDRESS : number == TARGET_SREG ? SREG_ADDRESS : number;
}

void target_read_register(target_t *target, unsigned number, uint8_t bytes[4]) {
  uint16_t pc = jig_pc(target->jig);
  if (number == TARGET_PC)
    memcpy(bytes, (uint8_t[4]){(uint8_t)pc, (uint8_t)(pc >> 8)}, 4);
  else
    jig_read(target->jig, SPACE_DATA, register_address(number), bytes,
             target_register_size(number));
}

void target_write_register(target_t *target, unsigned number, const uint8_t *bytes) {
  if (number == TARGET_PC) target->has_set_pc = true, target->pc_before = jig_pc(target->jig);
  if (number == TARGET_PC)
    jig_set_pc(target->jig, (uint16_t)(bytes[0] | bytes[1] << 8));
  else
    jig_write(target->jig, SPACE_DATA, register_address(number), bytes,
              target_register_size(number));
}

bool target_set_breakpoint(target_t *target, uint32_t address, bool is_set) {
  if (address >= FLASH_BYTES) return false;
  target->breakpoint_count += (size_t)is_set - target->breakpoints[address / 2];
  target->breakpoints[address / 2] = is_set;
  return true;
}

static uint8_t *watchers(target_t *target, space_t space) {
  return space == SPACE_DATA ? target->watched_data : target->watched_eeprom;
}

bool target_set_watchpoint(target_t *target, uint32_t address, uint32_t size, bool is_set) {
  span_t span = locate(address);
  if (span.space == SPACE_FLASH || size == 0 || size > span.size) return false;
  uint8_t *counts = watchers(target, span.space) + span.offset;
  if (memchr(counts, is_set ? UINT8_MAX : 0, size)) return false;
  for (uint32_t i = 0; i < size; i++) counts[i] = (uint8_t)(counts[i] + (is_set ? 1 : -1));
  target->watchpoint_count += is_set ? 1 : SIZE_MAX;
  return true;
}

uint32_t target_watched_address(target_t *target, const probe_write_t *write) {
  bool is_data = write->space == SPACE_DATA;
  if (write->address >= (is_data ? RAM_END : EEPROM_BYTES)) return 0;
  if (!watchers(target, write->space)[write->address]) return 0;
  return (uint32_t)write->address + (is_data ? TARGET_DATA : TARGET_EEPROM);
}

static void on_write(void *context, const probe_write_t *write) {
  target_t *target = context;
  uint32_t address = target_watched_address(target, write);
  if (!address) return;
  target->written = address;
  memset(target->stops, true, sizeof target->stops);
}

static void on_step(void *context, const probe_step_t *step) {
  target_t *target = context;
  if (step->kind == STEP_RESET)
    target->has_stepped = true;
  else if (target->interrupted_sp)
    target->interrupted_sp = step->sp < target->interrupted_sp ? target->interrupted_sp : 0;
  else if (step->kind == STEP_INTERRUPT)
    target->interrupted_sp = target_sp_before_interrupt(step);
  else
    target->has_stepped = step->kind != STEP_SLEEP;
}

static uint16_t read_word(target_t *target, uint32_t address) {
  uint8_t bytes[2] = {0};
  jig_read(target->jig, SPACE_DATA, address, bytes, sizeof bytes);
  return (uint16_t)(bytes[1] << 8 | bytes[0]);
}

/* For `print f()`, gdb pushes 0 as the return address, breaks there, and sets the PC. */
static void note_call(target_t *target) {
  uint16_t sp = read_word(target, SP_ADDRESS);
  if (target->has_set_pc && target->breakpoints[0] && sp + 2 < RAM_END &&
      read_word(target, sp + 1U) == 0) {
    target->call_returns_at[sp + 2] = true;
    call_begin(target->jig, target->pc_before);
  }
  target->has_set_pc = false;
}

static bool has_returned_from_call(target_t *target) {
  const jig_failure_t *failure = jig_failure(target->jig);
  uint16_t sp = read_word(target, SP_ADDRESS);
  return failure->kind == JIG_FAULT && failure->fault.kind == FAULT_BAD_JUMP &&
         failure->fault.subject == 0 && sp < RAM_END && target->call_returns_at[sp] &&
         (target->breakpoints[0] || target->timeline);
}

void target_resume(target_t *target, bool is_stepping) {
  note_call(target);
  target->is_stepping = is_stepping;
  target->has_stepped = false;
  target->interrupted_sp = 0;
  target->written = 0;
  memcpy(target->stops, target->breakpoints, sizeof target->stops);
}

jig_stop_t target_run(target_t *target, uint64_t cycle) {
  probes_t *probes = jig_probes(target->jig), before = *probes;
  if (target->breakpoint_count || target->watchpoint_count) probes->breakpoints = target->stops;
  if (target->watchpoint_count) {
    probes->on_write = on_write;
    probes->write_context = target;
  }
  if (target->is_stepping) {
    probes->on_step = on_step;
    probes->step_context = target;
    if (jig_cycle(target->jig) < cycle) cycle = jig_cycle(target->jig) + 1;
  }
  jig_stop_t stop = target->timeline ? timeline_run(target->timeline, cycle)
                                     : jig_run_frame_or_cycle(target->jig, cycle);
  *probes = before;
  if (stop != JIG_FAILED || !has_returned_from_call(target)) return stop;
  return target->timeline ? JIG_TIME : JIG_BREAKPOINT;
}
