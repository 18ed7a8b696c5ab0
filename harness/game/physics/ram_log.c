#include "game/physics/ram_log.h"

#include <math.h>
#include <string.h>

enum { LEAST_WAIT_MS = 32, SLOWEST_FRAME_MS = 250 };

bool hold_for(jig_t *jig, uint8_t buttons, int frames) {
  jig_set_buttons(jig, buttons);
  /* A nudged game may be lost in a loop, and slow to emulate. */
  uint64_t ms = LEAST_WAIT_MS + 2 * jig_last_frame(jig)->period / CYCLES_PER_MS;
  while (frames-- > 0)
    if (jig_run_frame_or_ms(jig, ms < SLOWEST_FRAME_MS ? (uint32_t)ms : SLOWEST_FRAME_MS) !=
        JIG_FRAME)
      return false;
  return true;
}

void ram_log_record(jig_t *jig, uint8_t buttons, ram_log_t *log) {
  log->frames = 0;
  jig_read(jig, SPACE_DATA, RAM_START, log->ram[0], RAM_BYTES);
  while (log->frames < LOG_FRAMES && hold_for(jig, buttons, 1))
    jig_read(jig, SPACE_DATA, RAM_START, log->ram[++log->frames], RAM_BYTES);
}

static double value_in(const ram_log_t *log, int frame, const object_t *number) {
  return object_get_number(number, &log->ram[frame][number->address - RAM_START]);
}

double number_change(const object_t *number, double from, double to) {
  if (number->type->kind != TYPE_INTEGER) return to - from;
  double change = to - from, range = (double)(1ULL << (8 * number->type->size - 1)) * 2;
  return change + (change < -range / 2 ? range : change > range / 2 ? -range : 0);
}

response_t ram_log_response(const ram_log_t *held, const ram_log_t *idle, const object_t *number,
                            int frames) {
  enum { FEWEST_STEPS = 3 };
  response_t response = {0};
  uint32_t at = number->address - RAM_START, size = object_size(number);
  int same = 0;
  while (same <= frames && memcmp(&held->ram[same][at], &idle->ram[same][at], size) == 0) same++;
  if (same > frames) return response;
  double apart = 0, lowest = 0, highest = 0;
  int steps = 0;
  for (int frame = 1; frame <= frames && frame <= held->frames && frame <= idle->frames; frame++) {
    double own =
        number_change(number, value_in(held, frame - 1, number), value_in(held, frame, number));
    double step = own - number_change(number, value_in(idle, frame - 1, number),
                                      value_in(idle, frame, number));
    if (!isfinite(step)) return (response_t){.has_moved = true};
    steps += step != 0;
    apart += step;
    lowest = fmin(lowest, apart);
    highest = fmax(highest, apart);
    response.step = fmax(response.step, fabs(step));
  }
  response.has_moved = steps > 0;
  response.way = (highest > 0) - (lowest < 0);
  response.is_smooth = steps >= FEWEST_STEPS && response.step <= (highest - lowest) / 2;
  return response;
}

double ram_log_longest_step(const ram_log_t *log, const object_t *number) {
  double longest = 0;
  for (int frame = 1; frame <= log->frames; frame++)
    longest = fmax(longest, fabs(number_change(number, value_in(log, frame - 1, number),
                                               value_in(log, frame, number))));
  return longest;
}

bool ram_log_wraps(const ram_log_t *log, const object_t *number) {
  for (int frame = 1; frame <= log->frames; frame++) {
    double from = value_in(log, frame - 1, number), to = value_in(log, frame, number);
    if (number_change(number, from, to) != to - from) return true;
  }
  return false;
}

/* Writes that follow each other closely are one burst. */
typedef struct {
  const object_t *number;
  uint64_t cycle;
  unsigned bytes; /* A bit for each that this burst has written. */
  int bursts, whole_bursts;
} bursts_t;

static void note_write(void *context, const probe_write_t *write) {
  enum { CLOSE_CYCLES = 5 };
  bursts_t *bursts = context;
  if (write->space != SPACE_DATA || !object_holds(bursts->number, write->address)) return;
  if (write->cycle > bursts->cycle + CLOSE_CYCLES || !bursts->bytes) {
    bursts->bursts++;
    bursts->bytes = 0;
  }
  bursts->cycle = write->cycle;
  bursts->bytes |= 1U << (write->address - bursts->number->address);
  if (bursts->bytes + 1 != 1U << object_size(bursts->number)) return;
  bursts->whole_bursts++;
  bursts->bytes = 0;
}

bool is_written_whole(jig_t *jig, const object_t *number, uint8_t buttons) {
  enum { FRAMES = 16 };
  bursts_t bursts = {.number = number};
  probes_t *probes = jig_probes(jig), before = *probes;
  probes->on_write = note_write;
  probes->write_context = &bursts;
  hold_for(jig, buttons, FRAMES);
  *probes = before;
  return bursts.bursts > 0 && bursts.whole_bursts * 4 >= bursts.bursts * 3;
}
