#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refused(const char *path, const char *action, problem_t *problem) {
  return problem_set(problem, "%s: cannot %s: %s", path, action, strerror(errno));
}

static bool read_open_file(int file, const char *path, size_t size_limit, buffer_t *contents,
                           problem_t *problem) {
  struct stat status;
  if (fstat(file, &status) != 0) return refused(path, "read", problem);
  if (S_ISDIR(status.st_mode)) return problem_set(problem, "%s: is a folder, not a file", path);
  if (!S_ISREG(status.st_mode)) return problem_set(problem, "%s: is not a regular file", path);
  if ((size_t)status.st_size > size_limit)
    return problem_set(problem, "%s: is too large: %lld bytes, and the limit is %zu", path,
                       (long long)status.st_size, size_limit);

  char chunk[16384];
  ssize_t size;
  do {
    size = read(file, chunk, sizeof chunk);
    if (size < 0 && errno != EINTR) return refused(path, "read", problem);
    if (size >= 0) buffer_append(contents, chunk, (size_t)size);
    if (contents->size > size_limit)
      return problem_set(problem, "%s: is too large: the limit is %zu bytes", path, size_limit);
  } while (size != 0);
  return !contents->failed || problem_set(problem, "%s: out of memory", path);
}

bool file_read(const char *path, size_t size_limit, buffer_t *contents, problem_t *problem) {
  /* Without O_NONBLOCK, opening a pipe that nobody writes would hang. */
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return refused(path, "read", problem);
  bool whole = read_open_file(file, path, size_limit, contents, problem);
  close(file);
  if (!whole) buffer_free(contents);
  return whole;
}

/* Failures show when the file itself is created. */
static void make_folders_above(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0777);
    *slash = '/';
  }
}

static bool write_and_close(int file, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, bytes, size);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) break;
    bytes += written;
    size -= (size_t)written;
  }
  return close(file) == 0 && size == 0;
}

bool file_write(const char *path, const void *bytes, size_t size, problem_t *problem) {
  /* Renaming over a device or a pipe, such as /dev/stdout, would replace it. */
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
    int device = open(path, O_WRONLY | O_CLOEXEC);
    return (device >= 0 && write_and_close(device, bytes, size)) || refused(path, "write", problem);
  }

  char resolved[PATH_MAX], draft[PATH_MAX];
  const char *target = realpath(path, resolved) ? resolved : path; /* Keeps a link a link. */
  if (snprintf(draft, sizeof draft, "%s.%d.tmp", target, getpid()) >= (int)sizeof draft)
    return problem_set(problem, "%s: cannot write: the name is too long", path);
  make_folders_above(draft);

  int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return refused(path, "write", problem);
  if (write_and_close(file, bytes, size) && rename(draft, target) == 0) return true;
  refused(path, "write", problem);
  unlink(draft);
  return false;
}

bool file_write_buffer(const char *path, const buffer_t *contents, problem_t *problem) {
  if (contents->failed) return problem_set(problem, "%s: cannot write: out of memory", path);
  return file_write(path, contents->data, contents->size, problem);
}
