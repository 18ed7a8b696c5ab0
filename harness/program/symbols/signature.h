/* What it takes to call one of the game's functions: its parameters, and where avr-gcc puts them.
 *
 * A function is offered only if its code still takes what its source declares. The optimiser breaks
 * that in three ways: it inlines a function, it clones one with other parameters, and from GCC 6 on
 * it compiles a private one for only the values that its callers pass. */
#pragma once

#include "program/symbols/symbols.h"

enum { MOST_PARAMETERS = 32 };

/* What the debug information says of a parameter at the function's first instruction. */
typedef enum {
  ARRIVAL_UNKNOWN,
  ARRIVAL_DOUBTFUL, /* Not known, and its class may be one that is passed by address. */
  ARRIVAL_IN_REGISTER,
  ARRIVAL_ON_STACK,
  ARRIVAL_BEHIND_REGISTER, /* The register and the next hold its address. */
  ARRIVAL_BEHIND_STACK,    /* The stack holds its address. */
} arrival_t;

typedef struct {
  const char *name; /* Empty if it has none. A method's first is "this". */
  const type_t *type;
  arrival_t arrival;
  uint8_t first_register;
} parameter_t;

/* One for each copy of a function that stands alone and has debug information. */
typedef struct {
  const function_copy_t *copy;
  const type_t *result; /* NULL for void. */
  const parameter_t *parameters;
  size_t parameter_count;
  const char *clone; /* The symbol, if this is a clone or a piece: "step.constprop.3". */
  bool is_variadic;
  bool is_incomplete; /* It has no symbol, or other parameters than its declaration. */
  bool may_be_narrowed;
} signature_t;

/* The function of that name which can be called. The count of arguments chooses among overloads. */
const signature_t *symbols_find_callable(const symbols_t *symbols, const char *name,
                                         size_t argument_count, problem_t *problem);
/* Appends "int16_t add(Hero *const this, int8_t step)". */
void signature_describe(const signature_t *signature, buffer_t *text);

/* ---- The calling convention ---- */

typedef struct {
  uint16_t size;
  uint8_t first_register; /* 0 if it is on the stack. */
  uint16_t stack_offset;  /* From the byte above the return address. */
} slot_t;

typedef struct {
  slot_t slots[MOST_PARAMETERS];
  uint16_t stack_size;
  /* 0 if the result goes to memory, whose address the caller passes in RESULT_ADDRESS_REGISTER. */
  uint8_t result_register;
  bool is_result_doubtful; /* Nothing says whether its struct goes to registers or to memory. */
} convention_t;

enum { RESULT_ADDRESS_REGISTER = 24 };

/* A class with a destructor or a copy constructor is passed as the address of a copy. */
static inline bool parameter_is_passed_by_address(const parameter_t *parameter) {
  return parameter->type->kind == TYPE_STRUCT && parameter->arrival >= ARRIVAL_BEHIND_REGISTER;
}

/* Fails if a type's size is unknown, or the debug information puts a parameter elsewhere. */
bool convention_find(const signature_t *signature, convention_t *convention, problem_t *problem);
convention_t convention_with_result_in_memory(const signature_t *signature);
