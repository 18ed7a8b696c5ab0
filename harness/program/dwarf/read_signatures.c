/* The parameters of each function that stands alone, and whether the optimiser has changed them. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "program/dwarf/reader.h"
#include "program/isa/instruction.h"
#include "program/symbols/signature.h"

/* It began to carry known bits, and then ranges, from callers into a function that it does not
 * rename. */
enum { FIRST_GCC_THAT_NARROWS = 6, MOST_LINKS = 4, MOST_CLASSES = 200 };

typedef struct {
  Dwarf_Die dies[MOST_PARAMETERS];
  size_t count, written_count; /* The second leaves out `this` and the like. */
  bool is_variadic;
} parameter_list_t;

static void list_parameters(Dwarf_Die *function, parameter_list_t *list) {
  FOR_EACH_CHILD(child, function) {
    int tag = dwarf_tag(&child);
    list->is_variadic |= tag == DW_TAG_unspecified_parameters;
    if (tag == DW_TAG_GNU_formal_parameter_pack && dwarf_tag(function) != tag)
      list_parameters(&child, list);
    if (tag != DW_TAG_formal_parameter) continue;
    if (list->count < MOST_PARAMETERS) list->dies[list->count++] = child;
    list->written_count += !dwarf_hasattr_integrate(&child, DW_AT_artificial);
  }
}

/* Link-time optimisation may leave a declaration with no parameters at all. */
static void compare_with_declarations(Dwarf_Die die, const parameter_list_t *own,
                                      signature_t *signature) {
  Dwarf_Attribute link;
  for (int i = 0; i < MOST_LINKS; i++) {
    if (!dwarf_attr(&die, DW_AT_abstract_origin, &link) &&
        !dwarf_attr(&die, DW_AT_specification, &link))
      break;
    if (!dwarf_formref_die(&link, &die)) break;
    parameter_list_t declared = {0};
    list_parameters(&die, &declared);
    signature->is_variadic |= declared.is_variadic;
    signature->is_incomplete |= declared.written_count > own->written_count;
  }
}

/* Y is the frame pointer, and what lies behind it is the function's own copy. */
static void read_arrival(Dwarf_Die *die, uint16_t entry, parameter_t *parameter) {
  Dwarf_Attribute attribute;
  Dwarf_Op *operations;
  size_t count;
  if (!dwarf_attr(die, DW_AT_location, &attribute) ||
      dwarf_getlocation_addr(&attribute, entry, &operations, &count, 1) != 1 || count == 0)
    return;
  unsigned atom = operations[0].atom;
  if (atom >= DW_OP_reg0 && atom < DW_OP_reg0 + REGISTER_X) {
    parameter->arrival = ARRIVAL_IN_REGISTER;
    parameter->first_register = (uint8_t)(atom - DW_OP_reg0);
  } else if (count == 1 && atom >= DW_OP_breg0 && atom < DW_OP_breg0 + REGISTER_X) {
    parameter->arrival = ARRIVAL_BEHIND_REGISTER;
    parameter->first_register = (uint8_t)(atom - DW_OP_breg0);
  } else if (count == 2 &&
             (operations[1].atom == DW_OP_deref || operations[1].atom == DW_OP_deref_size)) {
    parameter->arrival = ARRIVAL_BEHIND_STACK;
  } else if (count == 1 && atom == DW_OP_fbreg) {
    parameter->arrival = ARRIVAL_ON_STACK;
  }
}

static bool is_named_as(const char *name, Dwarf_Die *owner) {
  const char *own = die_text(owner, DW_AT_name);
  size_t length = strcspn(name, "<");
  return own && strcspn(own, "<") == length && strncmp(name, own, length) == 0;
}

/* A destructor, or a constructor that takes a reference to its own class. */
static bool is_written_to_copy(Dwarf_Die *method, Dwarf_Die *owner) {
  const char *name = die_text(method, DW_AT_name);
  if (!name || dwarf_hasattr(method, DW_AT_artificial) ||
      die_number(method, DW_AT_defaulted, DW_DEFAULTED_no) == DW_DEFAULTED_in_class)
    return false;
  if (*name == '~' || strstr(name, "_dtor ")) return true;
  parameter_list_t list = {0};
  if (is_named_as(name, owner) || strstr(name, "_ctor ")) list_parameters(method, &list);
  Dwarf_Die type;
  if (list.count < 2 || !die_type(&list.dies[1], &type) || dwarf_peel_type(&type, &type) != 0 ||
      dwarf_tag(&type) == DW_TAG_pointer_type || !die_type(&type, &type) ||
      dwarf_peel_type(&type, &type) != 0)
    return false;
  const char *taken = die_is_struct(&type) ? die_text(&type, DW_AT_name) : NULL;
  return taken && is_named_as(taken, owner);
}

/* Whether the type of this parameter, member or base may be more than its bytes. */
static bool may_need_copying(Dwarf_Die *die, int *visits_left) {
  Dwarf_Die type;
  if (!die_type(die, &type) || dwarf_peel_type(&type, &type) != 0) return false;
  if (!die_is_struct(&type) && dwarf_tag(&type) != DW_TAG_array_type) return false;
  if (--*visits_left < 0) return true;
  if (!die_is_struct(&type)) return may_need_copying(&type, visits_left);
  FOR_EACH_CHILD(child, &type) {
    int tag = dwarf_tag(&child);
    bool is_part =
        tag == DW_TAG_inheritance || (tag == DW_TAG_member && !die_is_declaration(&child));
    if (die_number(&child, DW_AT_virtuality, 0) ||
        (is_part &&
         (dwarf_hasattr(&child, DW_AT_artificial) || may_need_copying(&child, visits_left))) ||
        (tag == DW_TAG_subprogram && is_written_to_copy(&child, &type)))
      return true;
  }
  return false;
}

static parameter_t read_parameter(reader_t *reader, Dwarf_Die *die, uint16_t entry) {
  const char *name = die_text(die, DW_AT_name);
  parameter_t parameter = {.name = arena_printf(reader->arena, "%s", name ? name : ""),
                           .type = reader_type_of(reader, die)};
  read_arrival(die, entry, &parameter);
  if (parameter.arrival == ARRIVAL_UNKNOWN && may_need_copying(die, &(int){MOST_CLASSES}))
    parameter.arrival = ARRIVAL_DOUBTFUL;
  return parameter;
}

/* From "GNU C++11 7.3.0 -mmcu=avr5". One that is not known may do anything. */
static bool compiler_narrows(Dwarf_Die *die) {
  Dwarf_Die unit;
  const char *at = dwarf_diecu(die, &unit, NULL, NULL) ? die_text(&unit, DW_AT_producer) : NULL;
  while (at && (at = strchr(at, ' ')))
    if (isdigit((unsigned char)*++at)) return strtoul(at, NULL, 10) >= FIRST_GCC_THAT_NARROWS;
  return true;
}

/* Only a number or a pointer has a range. `this` is never null, wherever the call comes from. */
static bool has_range(const parameter_t *parameter) {
  type_kind_t kind = parameter->type->kind;
  return type_is_scalar(parameter->type) && kind != TYPE_FIXED && kind != TYPE_REFERENCE &&
         strcmp(parameter->name, "this") != 0;
}

/* Link-time optimisation adds ".lto_priv.3" only to keep two names apart. */
static bool is_clone(const char *symbol) {
  for (const char *dot = symbol; (dot = strchr(dot, '.')); dot++)
    if (!isdigit((unsigned char)dot[1]) && strncmp(dot, ".lto_priv", strlen(".lto_priv")) != 0)
      return true;
  return false;
}

/* Returns whether code that the compiler did not see could call it. */
static bool read_symbols(reader_t *reader, signature_t *signature) {
  bool is_public = false, has_symbol = false;
  for (size_t i = 0; i < reader->table.count; i++) {
    const Elf32_Sym *symbol = &reader->table.entries[i];
    if (symbol->st_value != signature->copy->entry || ELF32_ST_TYPE(symbol->st_info) != STT_FUNC)
      continue;
    const char *name = elf_symbol_name(&reader->table, i);
    if (is_clone(name)) signature->clone = arena_printf(reader->arena, "%s", name);
    has_symbol = true;
    is_public |= ELF32_ST_BIND(symbol->st_info) != STB_LOCAL &&
                 ELF32_ST_VISIBILITY(symbol->st_other) == STV_DEFAULT;
  }
  signature->is_incomplete |= !has_symbol;
  return is_public;
}

void read_signature(reader_t *reader, Dwarf_Die *die, const function_copy_t *copy) {
  parameter_list_t list = {0};
  list_parameters(die, &list);
  parameter_t *parameters = arena_allocate(reader->arena, list.count + 1, sizeof *parameters);
  if (!parameters) return;
  Dwarf_Die result;
  signature_t signature = {.copy = copy,
                           .result = die_type(die, &result) ? reader_type_of(reader, die) : NULL,
                           .parameters = parameters,
                           .parameter_count = list.count,
                           .is_variadic = list.is_variadic,
                           .is_incomplete = list.count == MOST_PARAMETERS};
  if (signature.result && dwarf_peel_type(&result, &result) == 1) signature.result = NULL;
  compare_with_declarations(*die, &list, &signature);
  bool sees_all_callers = !read_symbols(reader, &signature) && compiler_narrows(die);
  for (size_t i = 0; i < list.count; i++) {
    parameters[i] = read_parameter(reader, &list.dies[i], copy->entry);
    signature.may_be_narrowed |= sees_all_callers && has_range(&parameters[i]);
  }
  list_add(reader->arena, &reader->symbols->signatures,
           arena_copy(reader->arena, &signature, sizeof signature));
}
