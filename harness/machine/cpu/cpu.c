#include "machine/cpu/cpu.h"

#include <stdlib.h>

#include "machine/cpu/fast.h"
#include "machine/cpu/guard.h"
#include "machine/cpu/observe.h"
#include "machine/cpu/portable.h"
#include "machine/cpu/reference.h"
#include "machine/cpu/unwind.h"

enum { WAKE_UP_CYCLES = 4 };

/* Takes simavr's description of the chip without starting its peripherals, which the board
 * replaces. Nothing else in simavr then allocates, prints or keeps time. */
static bool init_simavr_core(cpu_t *cpu) {
  avr_t *described = avr_make_mcu_by_name("atmega32u4");
  if (!described) return false;
  avr_t *avr = &cpu->avr;
  *avr = *described;
  free(described);

  avr->data = cpu->data;
  avr->flash = cpu->flash;
  avr->ramend = CPU_ADDRESS_SPACE - 1; /* We check the range ourselves; simavr would stop. */
  avr->rampz = RAMPZ;
  avr->address_size = 2;
  avr->state = cpu_Running;
  return true;
}

cpu_t *cpu_create(const cpu_callbacks_t *callbacks, board_t *board, engine_t engine,
                  const backend_t *backend) {
  bool translates = engine == ENGINE_FAST && backend;
  cpu_t *cpu = calloc(1, sizeof *cpu + (translates ? fast_size() : 0));
  if (!cpu) return NULL;
  cpu->callbacks = callbacks;
  cpu->board = board;
  if (engine != ENGINE_REFERENCE) cpu->portable = portable_create();
  if (translates) cpu->fast = fast_create(cpu, backend);
  if (init_simavr_core(cpu) && (cpu->portable || engine == ENGINE_REFERENCE)) return cpu;
  cpu_destroy(cpu);
  return NULL;
}

engine_t cpu_engine(const cpu_t *cpu) {
  if (fast_is_running(cpu->fast)) return ENGINE_FAST;
  return cpu->portable ? ENGINE_PORTABLE : ENGINE_REFERENCE;
}

void cpu_destroy(cpu_t *cpu) {
  if (!cpu) return;
  fast_destroy(cpu->fast);
  portable_destroy(cpu->portable);
  free(cpu);
}

/* The reference engine reaches the hooks through these two; the others call them directly. */
static uint8_t call_read_hook(avr_t *avr, avr_io_addr_t address, void *board) {
  return ((cpu_t *)avr)->read_hooks[address](board, address);
}

static void call_write_hook(avr_t *avr, avr_io_addr_t address, uint8_t value, void *board) {
  ((cpu_t *)avr)->write_hooks[address](board, address, value);
}

void cpu_hook(cpu_t *cpu, unsigned address, cpu_read_hook_t read, cpu_write_hook_t write) {
  unsigned index = AVR_DATA_TO_IO(address);
  cpu->read_hooks[address] = read;
  cpu->write_hooks[address] = write;
  cpu->avr.io[index].r.c = read ? call_read_hook : NULL;
  cpu->avr.io[index].w.c = write ? call_write_hook : NULL;
  cpu->avr.io[index].r.param = cpu->avr.io[index].w.param = cpu->board;
}

void cpu_load_flash(cpu_t *cpu, const uint8_t *flash) {
  memcpy(cpu->flash, flash, FLASH_BYTES);
  memcpy(cpu->flash + FLASH_BYTES, flash, FLASH_BYTES);
  program_decode(&cpu->program, flash);
  cpu->is_stale = true;
}

void cpu_start(cpu_t *cpu, const cpu_watches_t *watches) {
  memset(&cpu->state, 0, sizeof cpu->state);
  cpu->state.breakpoint_cycle = CPU_NEVER;
  cpu->state.stack.deepest = RAM_END - 1;
  cpu->avr.cycle = 0;
  cpu->is_stale |= memcmp(&cpu->watches, watches, sizeof *watches) != 0;
  cpu->watches = *watches;
}

void cpu_reset(cpu_t *cpu) {
  cpu_state_t *state = &cpu->state;
  uint16_t pc = (uint16_t)cpu->avr.pc;
  memset(cpu->data + IO_START, 0, RAM_START - IO_START);
  memset(cpu->avr.sreg, 0, sizeof cpu->avr.sreg);
  cpu->data[SPL] = (RAM_END - 1) & 0xFF;
  cpu->data[SPH] = (RAM_END - 1) >> 8;
  cpu->avr.pc = 0;

  state->requests = state->wake_vectors = state->spi_busy_until = 0;
  state->next_event = CPU_NEVER;
  watch_reset(cpu);
  cpu->step_began = cpu->avr.cycle;
  observe_step(cpu, STEP_RESET, pc);
}

void cpu_save(const cpu_t *cpu, cpu_snapshot_t *snapshot) {
  memcpy(snapshot->data, cpu->data, RAM_END);
  memcpy(snapshot->sreg, cpu->avr.sreg, sizeof snapshot->sreg);
  snapshot->pc = cpu->avr.pc;
  snapshot->cycle = cpu->avr.cycle;
  snapshot->state = cpu->state;
}

void cpu_restore(cpu_t *cpu, const cpu_snapshot_t *snapshot) {
  memcpy(cpu->data, snapshot->data, RAM_END);
  memcpy(cpu->avr.sreg, snapshot->sreg, sizeof snapshot->sreg);
  cpu->avr.pc = snapshot->pc;
  cpu->avr.cycle = snapshot->cycle;
  cpu->state = snapshot->state;
}

probe_callers_t cpu_callers(const cpu_t *cpu) {
  return unwind(&cpu->program, cpu->data, (uint16_t)cpu->avr.pc, cpu_sp(cpu));
}

/* These two kinds are found only after their instruction, or an interrupt, has moved SP. */
static probe_callers_t callers_of_fault(const cpu_t *cpu, const fault_t *fault) {
  if (fault->kind != FAULT_STACK_OVERFLOW && fault->kind != FAULT_BAD_JUMP) return cpu_callers(cpu);
  operation_t operation = cpu->program.code[fault->pc / 2].operation;
  unsigned pc = fault->pc, sp = cpu_sp(cpu);
  bool was_interrupted = __builtin_bswap16(cpu_word(cpu, (uint16_t)(sp + 1))) == pc / 2;
  if (was_interrupted || operation == OP_CALL || operation == OP_ICALL)
    sp += RETURN_ADDRESS_BYTES;
  else if (operation == OP_PUSH)
    sp += 1;
  else if (operation == OP_RET || operation == OP_RETI)
    return (probe_callers_t){0}; /* The stack can no longer be trusted. */
  return unwind(&cpu->program, cpu->data, (uint16_t)pc, (uint16_t)sp);
}

fault_t *cpu_log_fault(cpu_t *cpu, const fault_t *fault) {
  if (cpu->stops & CPU_FAULTED) return NULL;
  waiting_prevent_skip(&cpu->state.waiting); /* Each time must be counted. */
  fault_t *logged = fault_log_add(&cpu->faults, *fault);
  if (logged == &cpu->faults.fatal) cpu_stop(cpu, CPU_FAULTED);
  return logged;
}

void cpu_fault(cpu_t *cpu, fault_t fault) {
  fault.pc = (uint16_t)cpu->avr.pc;
  fault.cycle = cpu->avr.cycle;
  fault_t *logged = cpu_log_fault(cpu, &fault);
  if (logged) logged->callers = callers_of_fault(cpu, logged);
}

void cpu_report_write(cpu_t *cpu, space_t space, unsigned address, uint8_t value) {
  if (!cpu->probes.on_write) return;
  waiting_prevent_skip(&cpu->state.waiting); /* Each one must be reported. */
  probe_write_t write = {space, (uint16_t)address, (uint16_t)cpu->avr.pc, value, cpu->avr.cycle};
  cpu->probes.on_write(cpu->probes.write_context, &write);
}

static void sleep_until_deadline(cpu_t *cpu) {
  cpu_state_t *state = &cpu->state;
  bool wakes = state->requests & state->wake_vectors;
  uint64_t cycles = cpu->deadline - cpu->avr.cycle;
  if (wakes) {
    state->wake_vectors = 0;
    cycles = WAKE_UP_CYCLES + cpu->callbacks->wake_up(cpu->board);
  }
  cpu->avr.cycle += cycles;
  state->frame.slept += cycles;
  observe_step(cpu, STEP_SLEEP, (uint16_t)((cpu->avr.pc - 2) % FLASH_BYTES));
  if (wakes && !cpu->avr.sreg[FLAG_I]) watch_resume(cpu);
}

static void forget_program(cpu_t *cpu) {
  guard_map_accesses(cpu);
  if (cpu->portable) portable_flush(cpu->portable);
  if (cpu->fast) fast_flush(cpu->fast);
  cpu->is_stale = false;
}

static void run_to_stop(cpu_t *cpu, uint64_t until) {
  cpu_state_t *state = &cpu->state;
  const avr_t *avr = &cpu->avr;
  if (cpu->portable) portable_prepare(cpu);
  bool translates = cpu->fast && fast_prepare(cpu->fast);
  /* A probe may be new, and must see a whole iteration of a wait loop before any is skipped. */
  if (probes_kinds(&cpu->probes)) waiting_prevent_skip(&state->waiting);

  for (cpu->stops = 0;;) {
    if (avr->cycle >= state->next_event) {
      observe_finish_step(cpu); /* The watchdog may reset the chip. */
      cpu->callbacks->serve_events(cpu->board);
    }
    if (cpu->stops || avr->cycle >= until) return;
    if (cpu->is_stale) forget_program(cpu);
    cpu->deadline = state->next_event < until ? state->next_event : until;
    bool interrupting = state->requests && avr->sreg[FLAG_I];

    if (state->wake_vectors) {
      sleep_until_deadline(cpu);
    } else if (interrupting && avr->cycle != state->interrupts_held_at) {
      (cpu->portable ? portable_interrupt : reference_interrupt)(cpu);
    } else if (!cpu->portable || !guard_may_start(cpu)) {
      reference_step(cpu);
    } else if (translates && !interrupting) {
      fast_run(cpu->fast);
    } else {
      if (interrupting) cpu->deadline = avr->cycle + 1;
      portable_run(cpu, cpu->deadline);
    }
  }
}

unsigned cpu_run(cpu_t *cpu, uint64_t until) {
  cpu->step_began = cpu->avr.cycle;
  run_to_stop(cpu, until);
  observe_finish_step(cpu);
  return cpu->stops;
}
