#include "bench/compare.h"

#include <inttypes.h>
#include <string.h>

static bool same(const char *what, uint64_t a, uint64_t b, problem_t *difference) {
  return a == b || problem_set(difference, "%s: %" PRIu64 " against %" PRIu64, what, a, b);
}

static bool same_memory(jig_t *a, jig_t *b, space_t space, size_t size, problem_t *difference) {
  uint8_t in_a[RAM_END], in_b[RAM_END];
  jig_read(a, space, 0, in_a, size);
  jig_read(b, space, 0, in_b, size);
  for (size_t at = 0; at < size; at++)
    if (in_a[at] != in_b[at])
      return problem_set(difference, "%s at 0x%04zX: 0x%02X against 0x%02X",
                         space == SPACE_DATA ? "data" : "EEPROM", at, in_a[at], in_b[at]);
  return true;
}

static bool same_frame(const probe_frame_t *a, const probe_frame_t *b, problem_t *difference) {
  return same("frame", a->number, b->number, difference) &&
         same("period", a->period, b->period, difference) &&
         same("awake", a->awake, b->awake, difference) &&
         same("work", a->work, b->work, difference) &&
         same("stack", a->stack, b->stack, difference);
}

static bool same_warnings(jig_t *a, jig_t *b, problem_t *difference) {
  const fault_t *of_a = jig_faults(a)->noted, *of_b = jig_faults(b)->noted;
  bool alike = same("warnings", jig_faults(a)->noted_count, jig_faults(b)->noted_count, difference);
  for (size_t i = 0; alike && i < jig_faults(a)->noted_count; i++)
    alike = same("kind of warning", of_a[i].kind, of_b[i].kind, difference) &&
            same("warning's address", of_a[i].pc, of_b[i].pc, difference) &&
            same("warning's cycle", of_a[i].cycle, of_b[i].cycle, difference) &&
            same("warning's count", of_a[i].count, of_b[i].count, difference);
  return alike;
}

static bool same_picture(jig_t *a, jig_t *b, problem_t *difference) {
  picture_t of_a, of_b;
  jig_screen(a, &of_a);
  jig_screen(b, &of_b);
  return memcmp(of_a.shade, of_b.shade, sizeof of_a.shade) == 0 ||
         problem_set(difference, "the pictures differ");
}

bool jigs_agree(jig_t *a, jig_t *b, problem_t *difference) {
  return same("cycle", jig_cycle(a), jig_cycle(b), difference) &&
         same("pc", jig_pc(a), jig_pc(b), difference) &&
         same_memory(a, b, SPACE_DATA, RAM_END, difference) &&
         same_memory(a, b, SPACE_EEPROM, EEPROM_BYTES, difference) &&
         same_frame(jig_last_frame(a), jig_last_frame(b), difference) &&
         same("stack peak", jig_stack_peak(a), jig_stack_peak(b), difference) &&
         same_warnings(a, b, difference) && same_picture(a, b, difference);
}
