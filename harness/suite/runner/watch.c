#include "suite/runner/watch.h"

#include "base/random.h"
#include "os/file.h"
#include "os/process.h"
#include "os/system.h"

enum { PAUSE_US = 150000 };

typedef struct {
  uint64_t hash;
  uint64_t newest_ns; /* Of those that are not in the future, as on a share with another clock. */
} scan_t;

static void scan_files(scan_t *scan, const texts_t *paths, const text_set_t *left_out) {
  for (size_t i = 0; i < paths->count; i++) {
    file_status_t status = file_status(paths->items[i].data);
    if (text_set_has(left_out, paths->items[i].data) || status.kind == FILE_MISSING) continue;
    scan->hash = random_mix(scan->hash + status.version + i);
    if (status.changed_ns > scan->newest_ns && status.changed_ns <= clock_wall_ns())
      scan->newest_ns = status.changed_ns;
  }
}

static scan_t scan_all(const watch_t *watch) {
  scan_t scan = {0};
  scoped_texts_t scripts = {0};
  problem_t ignored; /* A root that is missing now will change the hash when it appears. */
  paths_find_scripts(watch->roots, watch->root_count, &scripts, &ignored);
  scan_files(&scan, &scripts, watch->outputs);
  scan_files(&scan, watch->inputs, watch->outputs);
  return scan;
}

bool watch_wait(const watch_t *watch) {
  scan_t last = scan_all(watch);
  bool changed = last.newest_ns > watch->since_ns;
  while (!interrupt_signal()) {
    clock_sleep_us(PAUSE_US);
    scan_t now = scan_all(watch);
    if (changed && now.hash == last.hash) break;
    changed = now.hash != last.hash;
    last = now;
  }
  return !interrupt_signal();
}
