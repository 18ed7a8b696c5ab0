/* Checks the pointers that began as constants.
 *
 * The compiler folds offsets into a constant, as in `a[i - 1]`, so the variable that it points into
 * is often not the one that it is meant for. Unless a relocation names that, it is learnt from the
 * first access, which the constant must then keep to. */
#include "machine/check/internal.h"

enum { MOST_BIAS = 64, FIRST_PORT_PAST_VECTORS = TWBR };

unsigned globals_confidence(const checker_t *checker, tag_t tag) {
  enum { MAY_BE_NUMBER = 1, STARTS_VARIABLE, SURE };
  if (tag.origin != FROM_CONSTANT) return tag.origin ? SURE : 0;
  const constant_t *constant = &checker->layout->constants[tag.index];
  unsigned global = checker->state.meant_for[tag.index];
  if (constant->is_address || (global && global != NOT_AN_ADDRESS)) return SURE;
  return layout_starts_variable(checker->layout, SPACE_DATA, constant->value) ||
                 layout_starts_variable(checker->layout, SPACE_FLASH, constant->value)
             ? STARTS_VARIABLE
             : MAY_BE_NUMBER;
}

/* The array whose first element holds the constant, which is how `a[i].x` looks; or 0. */
static unsigned array_begun_by(const layout_t *layout, space_t space, unsigned value) {
  unsigned global = layout_global_at(layout, space, value);
  const extent_t *extent = &layout->globals[global].extent;
  bool is_array = extent->type && extent->type->kind == TYPE_ARRAY;
  return is_array && value - extent->start < extent->type->target->size ? global : 0;
}

/* Only an index or a loop brings a bias. */
static bool may_be_meant_for(const global_t *global, unsigned value, const access_t *access) {
  const extent_t *extent = &global->extent;
  bool is_indexed = access->tag.movement == MOVED_BY_INDEX;
  unsigned bias = global->has_array ? MOST_BIAS : is_indexed ? 0 : 1;
  if (extent->type && extent->type->kind == TYPE_ARRAY && extent->type->target->size > bias)
    bias = extent->type->target->size;
  return extent->kind && value + bias >= extent->start &&
         value < extent->start + extent->size + bias;
}

/* With no relocation to say so: nothing in this space could be meant, and in the other a variable
 * starts at the constant. The first tables in flash have the addresses of some ports. */
static unsigned meant_in_other_space(const layout_t *layout, unsigned value,
                                     const access_t *access) {
  space_t other = access->space == SPACE_FLASH ? SPACE_DATA : SPACE_FLASH;
  unsigned global = layout_starts_variable(layout, other, value)
                        ? layout_global_at(layout, other, value)
                        : array_begun_by(layout, other, value);
  bool may_be_port = value >= FIRST_PORT_PAST_VECTORS && value < RAM_START &&
                     access->tag.movement != MOVED_BY_INDEX;
  return extent_holds(&layout->globals[global].extent, access->address) && !may_be_port ? global
                                                                                        : 0;
}

/* Returns the global that the constant is meant for, 0 if this access does not tell, or
 * NOT_AN_ADDRESS if none ever will. */
static unsigned learn(const layout_t *layout, const constant_t *constant, const access_t *access) {
  unsigned value = constant->value;
  if (constant->is_address && constant->space != access->space) {
    unsigned meant = layout_global_at(layout, constant->space, access->address);
    return meant ? meant : layout_global_at(layout, constant->space, value);
  }
  unsigned hit = layout_global_at(layout, access->space, access->address);
  if (may_be_meant_for(&layout->globals[hit], value, access)) return hit;

  /* Then this very access may be the one that leaves its array. */
  unsigned array = array_begun_by(layout, access->space, value);
  if (array && access->tag.movement == MOVED_BY_INDEX)
    return layout->globals[hit].has_array ? 0 : array;
  unsigned elsewhere =
      hit || constant->is_address ? 0 : meant_in_other_space(layout, value, access);
  return elsewhere ? elsewhere : NOT_AN_ADDRESS;
}

static void report_wrong_space(checker_t *checker, const access_t *access, extent_t extent) {
  fault_kind_t kind = extent.space == SPACE_FLASH ? FAULT_FLASH_AS_RAM : FAULT_RAM_AS_FLASH;
  fault_t fault = {access->is_write ? FAULT_OUT_OF_BOUNDS_WRITE : kind, .extent = extent};
  /* The line table may give the load to the statement that uses it. The constant names the table.
   */
  unsigned before = 2 * (checker->word - 1) % FLASH_BYTES;
  if (checker->layout->constant_at[before] == access->tag.index) fault.pc = (uint16_t)before;
  report_access(checker, access, fault);
}

/* The access is outside what the constant is known to be meant for, or nothing is known yet. */
static void check_unusual(checker_t *checker, const access_t *access) {
  const layout_t *layout = checker->layout;
  const constant_t *constant = &layout->constants[access->tag.index];
  uint16_t *meant = &checker->state.meant_for[access->tag.index];
  unsigned array = array_begun_by(layout, access->space, constant->value);
  if (*meant == 0)
    *meant = (uint16_t)learn(layout, constant, access);
  else if (!constant->global && extent_holds(&layout->globals[array].extent, access->address))
    *meant = (uint16_t)array; /* It was the first access that strayed. */
  if (*meant == 0 || *meant == NOT_AN_ADDRESS) return;

  const global_t *global = &layout->globals[*meant];
  if (global->extent.space != access->space)
    report_wrong_space(checker, access, global->extent);
  else if (!extent_holds(&global->extent, access->address))
    report_out_of_bounds(checker, access, (fault_t){.extent = global->extent});
  else if (global->has_member_array)
    arrays_check_members(checker, access, &global->extent);
}

void globals_check(checker_t *checker, const access_t *access) {
  unsigned meant = checker->state.meant_for[access->tag.index];
  if (meant == NOT_AN_ADDRESS) return;
  const global_t *global = &checker->layout->globals[meant];
  if (!extent_holds(&global->extent, access->address) || global->extent.space != access->space)
    check_unusual(checker, access);
  else if (global->has_member_array)
    arrays_check_members(checker, access, &global->extent);
}
