/* Follows loads and stores, and has each checked by where its pointer came from. */
#include "machine/check/internal.h"

/* A pointer to a port is never so low, and the FX library reads the vectors on purpose. */
static bool is_null(const checker_t *checker, const access_t *access) {
  enum { FIRST_VECTOR_END = 4, FIRST_RESULT_REGISTER = 18 };
  if (access->space == SPACE_FLASH) return access->pointer < FIRST_VECTOR_END;
  bool may_fill_registers = checker->notes[checker->word].flags & NOTE_MAY_FILL_REGISTERS;
  return access->pointer < (may_fill_registers ? FIRST_RESULT_REGISTER : IO_START);
}

__attribute__((noinline)) static void check(checker_t *checker, const access_t *access) {
  if (checker->state.heap.call.sp) return;
  switch (access->tag.origin) {
  case FROM_CONSTANT: globals_check(checker, access); break;
  case FROM_FRAME: arrays_check_frame(checker, access); break;
  case FROM_HEAP: heap_check(checker, access); break;
  default:
    if (is_null(checker, access))
      report_access(checker, access,
                    (fault_t){.kind = access->is_write ? FAULT_NULL_WRITE : FAULT_NULL_READ});
  }
}

/* Nearly every access is one of these. */
static inline bool is_plainly_fine(const checker_t *checker, const instruction_t *instruction,
                                   tag_t tag, space_t space, unsigned address) {
  if (tag.origin == FROM_FRAME)
    return instruction->r == REGISTER_Y && tag.movement != MOVED_BY_INDEX;
  if (tag.origin != FROM_CONSTANT) return !tag.origin && address >= RAM_START;
  unsigned global = layout_global_at(checker->layout, space, address);
  return global && global == checker->state.meant_for[tag.index] &&
         !checker->layout->globals[global].has_member_array;
}

/* Checks an access through X, Y or Z, steps the pointer's tag, and returns the address. */
static inline unsigned follow_pointer(checker_t *checker, const instruction_t *instruction,
                                      space_t space) {
  unsigned low = instruction->r;
  if (checker->is_alert) unset_check_address(checker, low);
  tag_t *tag = &checker->state.tags[low + 1];
  uint16_t pointer = checker_pair(checker, low);
  uint16_t address = (uint16_t)(pointer + instruction->k - (instruction->step < 0));
  if (!is_plainly_fine(checker, instruction, *tag, space, address))
    check(checker, &(access_t){space, instruction->operation == OP_STORE_INDIRECT, pointer, address,
                               instruction->d, *tag});
  if (instruction->step && tag->movement != MOVED_BY_WALKING) {
    tag->movement = MOVED_BY_WALKING;
    tag->address = pointer;
  }
  return address;
}

static void check_direct(checker_t *checker, const instruction_t *instruction) {
  check(checker,
        &(access_t){SPACE_DATA, instruction->operation == OP_STORE, instruction->k, instruction->k,
                    instruction->d, constant_tag(checker_note(checker)->constant)});
}

/* What the stack or the heap has given up is read only on purpose: to measure them, or as noise. */
__attribute__((noinline)) static void load_unset(checker_t *checker, unsigned d, unsigned address) {
  bool is_abandoned = address >= checker->machine.static_end && address <= checker_sp(checker) &&
                      !heap_block_at(checker, address).kind;
  if (is_abandoned) {
    shadow_set(checker, d, (tag_t){0});
  } else {
    shadow_copy(checker, d, address);
    checker_alert(checker);
  }
}

static inline void load(checker_t *checker, unsigned d, unsigned address) {
  if (address >= RAM_END)
    shadow_set(checker, d, (tag_t){0});
  else if (checker->state.unset[address])
    load_unset(checker, d, address);
  else
    shadow_set(checker, d, checker->state.tags[address]);
}

static inline void store(checker_t *checker, unsigned address, unsigned d) {
  if (address < RAM_END && (address >= RAM_START || address < IO_START || address == SREG))
    shadow_copy(checker, address, d);
  if ((address & ~1U) == BOOT_KEY_ADDRESS) hardware_key_written(checker, address);
}

void memory_load(checker_t *checker, const instruction_t *instruction) {
  if (checker_note(checker)->constant) check_direct(checker, instruction);
  load(checker, instruction->d, instruction->k);
  if (instruction->k == SPH && instruction->d == REGISTER_Y + 1) calls_read_sp(checker);
}

void memory_store(checker_t *checker, const instruction_t *instruction) {
  if (checker_note(checker)->constant) check_direct(checker, instruction);
  store(checker, instruction->k, instruction->d);
  if (instruction->k == SPL || instruction->k == SPH) calls_write_sp(checker, instruction);
}

void memory_load_indirect(checker_t *checker, const instruction_t *instruction) {
  load(checker, instruction->d, follow_pointer(checker, instruction, SPACE_DATA));
}

void memory_store_indirect(checker_t *checker, const instruction_t *instruction) {
  store(checker, follow_pointer(checker, instruction, SPACE_DATA), instruction->d);
}

void memory_load_program(checker_t *checker, const instruction_t *instruction) {
  unsigned address = follow_pointer(checker, instruction, SPACE_FLASH) % FLASH_BYTES;
  shadow_set(checker, instruction->d, constant_tag(checker->layout->constant_at[address]));
}

void memory_push(checker_t *checker, const instruction_t *instruction) {
  if (checker_note(checker)->flags & NOTE_MAKES_ROOM)
    unset_mark(checker, checker_sp(checker), 1);
  else
    store(checker, checker_sp(checker), instruction->d);
}

/* A small frame is thrown away by popping it into r0. */
void memory_pop(checker_t *checker, const instruction_t *instruction) {
  if (instruction->d == 0)
    shadow_set(checker, 0, (tag_t){0});
  else
    load(checker, instruction->d, checker_sp(checker) + 1U);
}
