#include "suite/runner/watch.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"

enum { PAUSE_US = 150000 };

typedef struct {
  uint64_t hash;
  uint64_t newest_ns; /* Of those that are not in the future, as on a share with another clock. */
} glance_t;

static uint64_t nanoseconds(struct timespec time) {
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void glance_at(glance_t *glance, const paths_t *paths, const paths_t *left_out) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  for (size_t i = 0; i < paths->count; i++) {
    struct stat status;
    if (paths_has(left_out, paths->items[i]) || stat(paths->items[i], &status) != 0) continue;
    uint64_t changed = nanoseconds(status.st_ctim);
    glance->hash = random_mix(random_mix(glance->hash + changed) + (uint64_t)status.st_size + i);
    if (changed > glance->newest_ns && changed <= nanoseconds(now)) glance->newest_ns = changed;
  }
}

static glance_t take_glance(const watch_t *watch) {
  glance_t glance = {0};
  paths_t scripts = {0};
  problem_t ignored; /* A root that is missing now will change the hash when it appears. */
  paths_find_scripts(watch->roots, watch->root_count, &scripts, &ignored);
  glance_at(&glance, &scripts, watch->outputs);
  glance_at(&glance, watch->inputs, watch->outputs);
  paths_free(&scripts);
  return glance;
}

bool watch_wait(const watch_t *watch, const volatile sig_atomic_t *interrupted) {
  glance_t last = take_glance(watch);
  bool changed = last.newest_ns > nanoseconds(watch->since);
  while (!*interrupted) {
    usleep(PAUSE_US);
    glance_t now = take_glance(watch);
    if (changed && now.hash == last.hash) break;
    changed = now.hash != last.hash;
    last = now;
  }
  return !*interrupted;
}
