/* avr-gcc's calling convention. Arguments fill the registers from r25 down to r8, each from an even
 * one. The first that does not fit, and all after it, are packed on the stack. */
#include "program/symbols/signature.h"

enum { REGISTERS_END = 26, LOWEST_REGISTER = 8, ADDRESS_BYTES = 2, LARGEST_RESULT = 8 };
enum { LARGEST_VALUE = UINT16_MAX / MOST_PARAMETERS };

static uint8_t result_register(const type_t *result) {
  unsigned size = result ? result->size : 0;
  return REGISTERS_END - (size <= 2 ? 2 : size <= 4 ? 4 : LARGEST_RESULT);
}

static convention_t lay_out(const signature_t *signature, bool is_result_in_memory) {
  convention_t convention = {.result_register =
                                 is_result_in_memory ? 0 : result_register(signature->result)};
  int next = is_result_in_memory ? RESULT_ADDRESS_REGISTER : REGISTERS_END;
  for (size_t i = 0; i < signature->parameter_count; i++) {
    const parameter_t *parameter = &signature->parameters[i];
    slot_t *slot = &convention.slots[i];
    slot->size =
        parameter_is_passed_by_address(parameter) ? ADDRESS_BYTES : (uint16_t)parameter->type->size;
    next -= slot->size + slot->size % 2;
    if (next >= LOWEST_REGISTER) {
      slot->first_register = (uint8_t)next;
    } else {
      slot->stack_offset = convention.stack_size;
      convention.stack_size += slot->size;
    }
  }
  return convention;
}

convention_t convention_with_result_in_memory(const signature_t *signature) {
  return lay_out(signature, true);
}

static bool agrees(const signature_t *signature, const convention_t *convention) {
  for (size_t i = 0; i < signature->parameter_count; i++) {
    unsigned seen = signature->parameters[i].first_register;
    if (seen && seen != convention->slots[i].first_register) return false;
  }
  return true;
}

static bool check_size(const type_t *type, problem_t *problem) {
  if (type->size > LARGEST_VALUE)
    return problem_set(problem, "%s is too large to pass", type->name);
  return (type->size > 0 && type->kind != TYPE_OPAQUE) ||
         problem_set(problem, "the debug information does not describe %s", type->name);
}

bool convention_find(const signature_t *signature, convention_t *convention, problem_t *problem) {
  const type_t *result = signature->result;
  if (result && !check_size(result, problem)) return false;
  for (size_t i = 0; i < signature->parameter_count; i++) {
    const parameter_t *parameter = &signature->parameters[i];
    if (!check_size(parameter->type, problem)) return false;
    if (parameter->arrival == ARRIVAL_DOUBTFUL)
      return problem_set(problem,
                         "the debug information does not say how it takes its %s, which has a "
                         "destructor or a copy constructor; pass that by reference",
                         parameter->type->name);
  }

  /* A small class goes to memory too if it has a destructor, which DWARF need not mention. */
  convention_t direct = lay_out(signature, false), indirect = lay_out(signature, true);
  bool may_be_direct = !(result && result->size > LARGEST_RESULT) && agrees(signature, &direct);
  bool may_be_indirect = result && result->kind == TYPE_STRUCT && agrees(signature, &indirect);
  *convention = may_be_direct ? direct : indirect;
  convention->is_result_doubtful = may_be_direct && may_be_indirect;
  return may_be_direct || may_be_indirect ||
         problem_set(problem, "its parameters are not in the registers where a call puts them");
}
