/* The figures of `run` and `profile`, for people. */
#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "formats/text.h"
#include "game/run/run.h"

enum {
  MOST_BARS = 10,
  BAR_WIDTH = 40,
  CATERINA_ROOM = 28672, /* What each bootloader leaves of the flash. */
  CATHY_ROOM = 29696,
};

static double percent(double part, uint64_t whole) {
  return whole ? 100 * part / (double)whole : 0;
}

static void format_time(const char *name, double cycles, uint64_t frame_length, buffer_t *text) {
  buffer_printf(text, "  %-12s %9.0f %9.3f %8.1f%%", name, cycles, cycles / CYCLES_PER_MS,
                percent(cycles, frame_length));
}

static void format_times(const run_t *run, buffer_t *text) {
  const frame_stats_t *stats = &run->stats;
  const struct {
    const char *name;
    double cycles;
  } rows[] = {
      {"work min", (double)stats->work.min},
      {"work mean", spread_mean(&stats->work)},
      {"work p99", (double)spread_percentile(&stats->work, 99)},
      {"work max", (double)stats->work.max},
      {"awake mean", spread_mean(&stats->awake)},
      {"period mean", spread_mean(&stats->period)},
      {"period max", (double)stats->period.max},
  };
  buffer_printf(text, "\nframes %" PRIu64 " to %" PRIu64 "\n  %-12s %9s %9s %9s\n",
                run->first_frame, run->first_frame + stats->frames - 1, "", "cycles", "ms",
                "of frame");
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    format_time(rows[i].name, rows[i].cycles, run_frame_length(run), text);
    if (strcmp(rows[i].name, "work max") == 0)
      buffer_printf(text, "  frame %" PRIu64, stats->worst.number);
    buffer_printf(text, "\n");
  }
}

/* The least of 1, 2, 5, 10, 20 and so on that needs no more than MOST_BARS. */
static uint64_t bar_step(const spread_t *spread) {
  uint64_t step = 1;
  for (int i = 0; spread->max / step - spread->min / step >= MOST_BARS; i++)
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  return step;
}

static void format_histogram(const spread_t *work, buffer_t *text) {
  uint64_t step = bar_step(work), first = work->min / step, counts[MOST_BARS] = {0}, most = 1;
  for (size_t i = 0; i < work->bin_count; i++) {
    uint64_t *count = &counts[work->bins[i].greatest / step - first];
    *count += work->bins[i].count;
    if (*count > most) most = *count;
  }
  buffer_printf(text, "\n  %22s %9s\n", "cycles of work", "frames");
  for (uint64_t bar = first; bar <= work->max / step; bar++) {
    uint64_t count = counts[bar - first];
    buffer_printf(text, "  %9" PRIu64 " to %9" PRIu64 " %9" PRIu64 "%s", bar * step,
                  (bar + 1) * step - 1, count, count ? "  " : "");
    for (uint64_t i = 0; i * most < count * BAR_WIDTH; i++) buffer_printf(text, "#");
    buffer_printf(text, "\n");
  }
}

static void format_pace(const run_t *run, buffer_t *text) {
  uint64_t length = run_frame_length(run), dropped = run_dropped_frames(run);
  const char *source = run->paced.count ? "the game's own pace" : "assumed; see --fps";
  buffer_printf(text, "frame    %" PRIu64 " cycles, %.3f ms, %.1f a second (%s)\n", length,
                (double)length / CYCLES_PER_MS, CYCLES_PER_SECOND / (double)length,
                run->plan.fps > 0 ? "from --fps" : source);
  buffer_printf(text, "dropped  %" PRIu64 " frame%s had more work than that%s\n", dropped,
                PLURAL(dropped), run->stop.size ? ", before the game stopped" : "");
}

static void format_memory(const run_t *run, buffer_t *text) {
  unsigned data = jig_static_size(run->jig);
  unsigned heap = jig_heap_peak(run->jig), used = data + heap + run->stack;
  if (used > RAM_BYTES && heap) used = RAM_BYTES; /* The two peaks came at different times. */
  buffer_printf(text, "stack    %u bytes at its peak\n", run->stack);
  if (heap) buffer_printf(text, "heap     %u bytes at its peak\n", heap);
  buffer_printf(text, "RAM      %u bytes of static data; with the %sstack, %u of %d (%.1f%%)\n",
                data, heap ? "heap and the " : "", used, RAM_BYTES, percent(used, RAM_BYTES));
}

/* Boards with an FX flash have Cathy3K, and the first Arduboys Caterina. */
static void format_flash(const run_t *run, buffer_t *text) {
  unsigned used = jig_image(run->jig)->flash_used;
  bool is_for_fx = jig_is_for_fx(run->jig), needs_cathy = is_for_fx || used > CATERINA_ROOM;
  unsigned room = needs_cathy ? CATHY_ROOM : CATERINA_ROOM;
  buffer_printf(text, "flash    %u bytes of the %u beside the %sbootloader (%.1f%%)", used, room,
                needs_cathy ? "Cathy3K " : "", percent(used, room));
  if (used > CATHY_ROOM)
    buffer_printf(text, "; too large to upload");
  else if (needs_cathy && !is_for_fx)
    buffer_printf(text, "; too large for the original one, which leaves %d", CATERINA_ROOM);
  buffer_printf(text, "\n");
}

static void format_notes(const run_t *run, buffer_t *text) {
  if (run->presses)
    buffer_printf(text,
                  "\nnote: tapped %" PRIu64 " button%s while the game drew nothing; --keys or "
                  "--no-presses stops that\n",
                  run->presses, PLURAL(run->presses));
  if (run->stats.frames > 0 && run->stats.frames_that_waited == 0)
    buffer_printf(text, "\nnote: no waiting was recognised, so work is the whole period. If the "
                        "game does wait,\n      name a variable that is not 0 during work with "
                        "--work-while (work_while in a scenario).\n");
  if (run->stats.frames > 0 && run->stats.work.max == 0)
    buffer_printf(text, "\nwarning: no frame had any work, since the --work-while variable was "
                        "never set\n");
  if (run->stop.size) buffer_printf(text, "\nwarning: %s\n", run->stop.data);
  scoped_buffer_t unchecked = {0};
  jig_describe_unchecked(run->jig, &unchecked);
  if (unchecked.size) buffer_printf(text, "\nnote: %s\n", buffer_text(&unchecked));
  const fault_log_t *log = jig_faults(run->jig);
  for (size_t i = 0; i < log->noted_count; i++) {
    buffer_printf(text, "%swarning: ", i ? "" : "\n");
    jig_describe_fault(run->jig, &log->noted[i], text);
    jig_describe_backtrace(run->jig, &log->noted[i], text);
    buffer_printf(text, "\n");
  }
}

static void format_serial(const run_t *run, buffer_t *text) {
  scoped_buffer_t serial = {0};
  jig_serial_excerpt(run->jig, &serial);
  if (serial.size > 0) buffer_printf(text, "\nserial\n");
  text_indent(text, "  ", serial.data, serial.size);
}

static void format_cost(profile_cost_t cost, uint64_t cycles, buffer_t *text) {
  buffer_printf(text, "  %11" PRIu64 " %5.1f%% %11" PRIu64 " %5.1f%% %9" PRIu64 "  ", cost.self,
                percent((double)cost.self, cycles), cost.total, percent((double)cost.total, cycles),
                cost.calls);
}

static void format_heading(const char *last, buffer_t *text) {
  buffer_printf(text, "  %11s %6s %11s %6s %9s  %s\n", "self", "", "total", "", "calls", last);
}

static void format_profile(const profile_t *profile, size_t top, buffer_t *text) {
  format_heading("function", text);
  uint64_t rest = profile->cycles;
  for (size_t i = 0; i < profile->function_count && i < top; i++) {
    const profile_function_t *function = &profile->functions[i];
    format_cost(function->cost, profile->cycles, text);
    buffer_printf(text, "%s", function->name);
    if (function->declared.file)
      buffer_printf(text, " (%s:%u)", function->declared.file->name, function->declared.number);
    scoped_buffer_t caller = {0};
    profile_describe_caller(profile, function, &caller);
    if (caller.size) buffer_printf(text, ", %s", buffer_text(&caller));
    buffer_printf(text, "%s\n",
                  function->waiting_total * 2 > function->cost.total &&
                          function->waiting_self * 2 > function->cost.self
                      ? "  [waiting]"
                      : "");
    rest -= function->cost.self;
  }
  if (profile->function_count > top)
    buffer_printf(text, "  %11" PRIu64 " %5.1f%% %28s  %zu more; see --top\n", rest,
                  percent((double)rest, profile->cycles), "", profile->function_count - top);

  if (profile->line_count > 0) {
    buffer_printf(text, "\n");
    format_heading("line", text);
  }
  for (size_t i = 0; i < profile->line_count && i < top; i++) {
    const profile_line_t *line = &profile->lines[i];
    format_cost(line->cost, profile->cycles, text);
    buffer_printf(text, "%s:%u in %s\n", line->line.file->name, line->line.number,
                  profile->functions[line->function].name);
  }
  if (profile->is_truncated)
    buffer_printf(text, "note: there were too many different stacks, so some totals are low\n");
}

static void format_profiles(const run_t *run, size_t top, buffer_t *text) {
  buffer_printf(text, "\nwhole run%s: %" PRIu64 " cycles\n",
                run->profile_from ? ", after the skipped frames" : "", run->whole.cycles);
  format_profile(&run->whole, top, text);
  if (run->stats.frames > 0) {
    buffer_printf(text,
                  "\nworst frame, %" PRIu64 ": %" PRIu64 " cycles, %" PRIu64 " of them work\n",
                  run->stats.worst.number, run->worst.cycles, run->stats.worst.work);
    format_profile(&run->worst, top, text);
  }
  problem_t why;
  if (!symbols_have_source(jig_symbols(run->jig), &why))
    buffer_printf(text, "\nnote: no lines are shown: %s\n", why.message);
}

void run_format_text(const run_t *run, size_t top, buffer_t *text) {
  uint64_t frames = jig_frame(run->jig), cycles = jig_cycle(run->jig);
  buffer_printf(text, "%s: %" PRIu64 " frame%s in %.3f s, %" PRIu64 " cycles\n", jig_path(run->jig),
                frames, PLURAL(frames), (double)cycles / CYCLES_PER_SECOND, cycles);
  if (run->stats.frames > 0) {
    format_times(run, text);
    format_histogram(&run->stats.work, text);
    buffer_printf(text, "\n");
    format_pace(run, text);
  } else {
    buffer_printf(text, "\nno frame times: %s\n\n",
                  frames ? "--skip left out every frame" : "the game drew no picture");
  }
  format_memory(run, text);
  format_flash(run, text);
  format_notes(run, text);
  format_serial(run, text);
  if (run->is_profiled) format_profiles(run, top, text);
}
