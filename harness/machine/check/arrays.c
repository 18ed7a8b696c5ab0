/* Checks the arrays that lie inside something else: a struct, or a stack frame. One pointer may
 * rightly reach any part of those, so what counts is how an instruction came to its address.
 *
 *   By an index: the address without the index tells which array is meant. The instruction must
 *   first have been seen to keep inside, since a folded offset can make it look like another.
 *   By a walk: the same instruction steps the same pointer from inside an array to outside.
 *
 * Code that goes through a whole struct byte by byte looks like a walk through its first member,
 * so that member gets the benefit of the doubt. */
#include <stdlib.h>

#include "machine/check/internal.h"

enum { MOST_MS_BETWEEN_STEPS = 8 }; /* Enough for a loop that writes to the EEPROM. */

/* How an instruction came to an address. */
typedef struct {
  unsigned from; /* In the array that is meant; 0 if that is not known. */
  int step;      /* From the instruction's access before this one. */
  bool is_indexed, is_in_loop;
} approach_t;

static bool bit_of(const uint8_t *bits, unsigned word) { return bits[word / 8] >> word % 8 & 1; }
static void set_bit(uint8_t *bits, unsigned word) { bits[word / 8] |= (uint8_t)(1U << word % 8); }

static approach_t approach_of(checker_t *checker, const access_t *access) {
  recent_access_t *recent = &checker->state.recent[checker->word % RECENT_ACCESSES];
  tag_t tag = access->tag;
  uint16_t ms = (uint16_t)(*checker->machine.cycle / CYCLES_PER_MS);
  bool is_again = recent->word == checker->word;
  approach_t approach = {0, access->address - recent->last, tag.movement == MOVED_BY_INDEX,
                         is_again && (uint16_t)(ms - recent->ms) <= MOST_MS_BETWEEN_STEPS};
  if (approach.is_indexed && tag.address)
    approach.from = (uint16_t)(tag.address + access->address - access->pointer);
  bool walks_on = !approach.is_indexed && is_again && tag.address == recent->pointer;
  if (walks_on) approach.from = recent->first;

  *recent = (recent_access_t){(uint16_t)checker->word,
                              tag.movement == MOVED_BY_WALKING ? tag.address : access->pointer,
                              walks_on ? recent->first : access->address, access->address, ms};
  return approach;
}

/* Whether the access is the step that takes a walk out. */
static bool steps_out(const access_t *access, approach_t approach, unsigned start, unsigned size) {
  return (unsigned)(access->address - approach.step) - start < size;
}

/* An instruction that is once seen to roam over a struct is never judged by its index again. */
static bool indexes_out_of(checker_t *checker, approach_t approach, member_array_t array) {
  checker_state_t *state = &checker->state;
  bool has_kept_inside = bit_of(state->has_kept_inside, checker->word);
  bool may_be_whole_struct = !has_kept_inside || (approach.is_in_loop && abs(approach.step) == 1);
  if (!array.is_in_first_element || (array.is_first && may_be_whole_struct))
    set_bit(state->roams, checker->word);
  return has_kept_inside && !bit_of(state->roams, checker->word);
}

static bool walks_out_of(const checker_t *checker, const access_t *access, approach_t approach,
                         member_array_t array) {
  unsigned flags = checker->notes[checker->word].flags, element = array.type->target->size;
  bool may_be_whole_struct = element == 1 && (approach.step > 0 ? array.is_first : array.is_last);
  return (unsigned)abs(approach.step) == element &&
         steps_out(access, approach, array.start, array.type->size) &&
         (flags & NOTE_STRING_ROUTINE || !(may_be_whole_struct || flags & NOTE_BLOCK_COPY));
}

static void check_members(checker_t *checker, const access_t *access, const extent_t *extent,
                          approach_t approach) {
  member_array_t array;
  if (!extent_holds(extent, approach.from)) return;
  if (!extent_changes_member(extent, approach.from, access->address, &array)) {
    if (approach.is_indexed) set_bit(checker->state.has_kept_inside, checker->word);
    return;
  }
  if (approach.is_indexed ? indexes_out_of(checker, approach, array)
                          : array.type && walks_out_of(checker, access, approach, array))
    report_out_of_bounds(checker, access, (fault_t){.extent = *extent, .array = array});
}

void arrays_check_members(checker_t *checker, const access_t *access, const extent_t *extent) {
  check_members(checker, access, extent, approach_of(checker, access));
}

static bool leaves_local(const checker_t *checker, const access_t *access, approach_t approach,
                         const extent_t *local) {
  const type_t *type = local->type;
  bool is_array = type->kind == TYPE_ARRAY;
  if (!approach.is_indexed)
    return (unsigned)abs(approach.step) <= (is_array ? type->target->size : 1) && local->size > 1 &&
           steps_out(access, approach, local->start, local->size);
  return bit_of(checker->state.has_kept_inside, checker->word) &&
         (is_array ? approach.from - local->start < type->target->size : type_has_array(type));
}

void arrays_check_frame(checker_t *checker, const access_t *access) {
  bool is_through_y = access->pointer == checker->state.calls[checker->state.depth].frame_pointer;
  if (is_through_y && access->tag.movement != MOVED_BY_INDEX) return;
  approach_t approach = approach_of(checker, access);
  if (!approach.from) return;
  extent_t local = calls_local_in(checker, access->tag.index, approach.from);
  if (!local.kind) return;
  if (extent_holds(&local, access->address))
    check_members(checker, access, &local, approach);
  else if (leaves_local(checker, access, approach, &local))
    report_out_of_bounds(checker, access, (fault_t){.extent = local});
}
