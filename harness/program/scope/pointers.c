/* Following pointers. RAM and flash share the addresses below RAM_END, and a pointer to PROGMEM has
 * the same type as any other, so the space is the one in which the target looks right. */
#include "program/scope/internal.h"

enum { MEMX_RAM_BIT = 0x800000, MOST_TRIES = 1000 };

typedef enum { FIT_WRONG, FIT_UNKNOWN, FIT_INSIDE, FIT_AT_START } fit_t;

/* Whether something like `wanted` starts at the address. Every member of a union gets a try. */
static bool has_part(const object_t *object, uint32_t address, const type_t *wanted,
                     unsigned *tries) {
  if (!object_holds(object, address) || *tries == 0) return false;
  --*tries;
  if (object->address == address && type_is_like(object->type, wanted)) return true;
  const type_t *type = object->type;
  if (type->kind == TYPE_ARRAY) {
    object_t element = object_part_at(object, (address - object->address) / type->target->size);
    return has_part(&element, address, wanted, tries);
  }
  for (uint32_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
    object_t member = object_part_at(object, i);
    if (has_part(&member, address, wanted, tries)) return true;
  }
  return false;
}

static fit_t fit_in(const scope_t *scope, space_t space, uint32_t address, const type_t *wanted) {
  const variable_t *variable = symbols_variable_at(scope->symbols, space, address);
  /* RAM outside every variable is the stack, the heap or a string literal. */
  if (!variable)
    return space == SPACE_FLASH ? FIT_WRONG : wanted->is_char ? FIT_INSIDE : FIT_UNKNOWN;
  bool is_start = address == variable->object.address;
  if (!variable->has_type) return is_start ? FIT_INSIDE : FIT_UNKNOWN;
  if (has_part(&variable->object, address, wanted, &(unsigned){MOST_TRIES}))
    return is_start ? FIT_AT_START : FIT_INSIDE;
  /* Anything may be taken as bytes. */
  return is_start && wanted->size == 1 ? FIT_INSIDE : FIT_WRONG;
}

static bool choose_space(const scope_t *scope, const type_t *pointer, object_t *target,
                         problem_t *problem) {
  const type_t *type = pointer->target;
  uint32_t address = target->address;
  bool is_flash = address >= RAM_END &&
                  (type->is_const || symbols_variable_at(scope->symbols, SPACE_FLASH, address));
  if (address < RAM_END) {
    fit_t ram = fit_in(scope, SPACE_DATA, address, type),
          flash = fit_in(scope, SPACE_FLASH, address, type);
    if (type->is_const && ram == flash && flash >= FIT_INSIDE)
      return problem_set(problem,
                         "0x%04X could be in RAM or in flash; choose with game:cast({ ram = 0x%04X "
                         "}, \"%s\") or { flash = 0x%04X }",
                         address, address, type->name, address);
    is_flash = flash > ram && (type->is_const || ram == FIT_WRONG);
  }
  target->space = is_flash ? SPACE_FLASH : SPACE_DATA;
  return true;
}

bool scope_follow(const scope_t *scope, const type_t *pointer, uint32_t address, object_t *target,
                  problem_t *problem) {
  if (address == 0) return problem_set(problem, "the %s is null", pointer->name);
  *target = (object_t){SPACE_FLASH, address, scope_fuller_type(scope, pointer->target), 0, 0};
  if (pointer->target->kind == TYPE_FUNCTION) {
    target->address *= 2;
  } else if (pointer->size == 3) { /* A __memx pointer does say. */
    target->space = address & MEMX_RAM_BIT ? SPACE_DATA : SPACE_FLASH;
    target->address &= MEMX_RAM_BIT - 1;
  } else if (!choose_space(scope, pointer, target, problem)) {
    return false;
  }
  return object_check(target, problem);
}

bool scope_follow_index(const scope_t *scope, const type_t *pointer, uint32_t address,
                        int64_t index, object_t *target, problem_t *problem) {
  if (!scope_follow(scope, pointer, address, target, problem)) return false;
  if (index == 0) return true;
  if (target->type->size == 0)
    return problem_set(problem, "%s cannot be indexed; cast it first", pointer->name);
  bool is_near = index > -TYPE_MOST_BYTES && index < TYPE_MOST_BYTES;
  int64_t moved = is_near ? target->address + index * target->type->size : -1;
  if (moved < 0)
    return problem_set(problem, "index %lld leads outside %s", (long long)index,
                       space_name(target->space));
  target->address = (uint32_t)moved;
  return object_check(target, problem);
}

bool scope_read_and_follow(scope_t *scope, const object_t *pointer, int64_t index, object_t *target,
                           problem_t *problem) {
  const memory_t *memory = &scope->memory;
  scope->pointers_read++;
  uint8_t bytes[SCALAR_MOST_BYTES];
  if (!memory->read ||
      !memory->read(memory->context, pointer->space, pointer->address, bytes, object_size(pointer)))
    return problem_set(problem, "cannot read the %s", pointer->type->name);
  return scope_follow_index(scope, pointer->type, (uint32_t)object_get_integer(pointer, bytes),
                            index, target, problem);
}

uint64_t scope_pointers_read(const scope_t *scope) { return scope->pointers_read; }
