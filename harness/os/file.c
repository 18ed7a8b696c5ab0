#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "os/folder.h"

enum { CHUNK_BYTES = 16384 };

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

  char chunk[CHUNK_BYTES];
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

bool file_read_start(const char *path, char *text, size_t size) {
  int file = file_status(path).kind == FILE_REGULAR ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return false;
  ssize_t got = TEMP_FAILURE_RETRY(read(file, text, size - 1));
  close(file);
  text[got > 0 ? got : 0] = '\0';
  return got >= 0;
}

/* ---- Writing ---- */

/* Where the bytes go, so that a link stays a link, even one that leads nowhere yet. */
static path_t follow_links(const char *path) {
  enum { MOST_LINKS = 40 };
  path_t target = path_resolve(path);
  for (int i = 0; i < MOST_LINKS && !file_exists(target.text); i++) {
    path_t link = {0};
    if (readlink(target.text, link.text, PATH_BYTES) < 0) break;
    target = path_beside(target.text, link.text);
  }
  return target;
}

/* Only root may give a file away, so the owner is kept where that works. */
static int take_over_mode(int handle, const struct stat *old) {
  if (fchown(handle, old->st_uid, old->st_gid) != 0 && fchown(handle, (uid_t)-1, old->st_gid) != 0)
    errno = 0;
  return fchmod(handle, old->st_mode & ALLPERMS) == 0 || errno == EPERM || errno == ENOTSUP ? 0
                                                                                            : errno;
}

void atomic_file_open(atomic_file_t *file, const char *path) {
  *file = (atomic_file_t){.path = path_format("%s", path), .target = follow_links(path)};
  struct stat old;
  bool exists = stat(path, &old) == 0;
  int folder_error = 0;
  /* Renaming over a device or a pipe, such as /dev/stdout, would replace it. */
  if (!exists || S_ISREG(old.st_mode)) {
    file->temporary = path_format("%s.%d.tmp", file->target.text, getpid());
    folder_error = folder_make_above(path = file->temporary.text);
  }
  file->handle = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file->handle < 0)
    file->error = errno == ENOENT && folder_error ? folder_error : errno;
  else if (exists && *file->temporary.text)
    file->error = take_over_mode(file->handle, &old);
}

/* Writing past the limit would end the process, by a signal that a library must leave alone. */
static bool is_allowed_size(uint64_t size) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

static void write_bytes(atomic_file_t *file, const char *bytes, size_t size) {
  file->size += size;
  if (!file->error && *file->temporary.text && !is_allowed_size(file->size)) file->error = EFBIG;
  for (size_t done = 0; done < size && !file->error;) {
    ssize_t written = write(file->handle, bytes + done, size - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno != EINTR)
      file->error = errno;
  }
}

static void write_text(atomic_file_t *file) {
  if (file->text.failed) file->error = ENOMEM;
  write_bytes(file, file->text.data, file->text.size);
  file->text.size = 0;
}

void atomic_file_flush(atomic_file_t *file) {
  if (file->text.size >= CHUNK_BYTES) write_text(file);
}

bool atomic_file_close(atomic_file_t *file, bool keep, problem_t *problem) {
  const char *temporary = file->temporary.text;
  write_text(file);
  if (file->handle >= 0 && close(file->handle) != 0 && !file->error) file->error = errno;
  if (keep && !file->error && *temporary && rename(temporary, file->target.text) != 0)
    file->error = errno;
  errno = file->error;
  if (keep && file->error) keep = refused(file->path.text, "write", problem);
  if (!keep && *temporary) unlink(temporary);
  buffer_free(&file->text);
  return keep;
}

bool file_write(const char *path, const void *bytes, size_t size, problem_t *problem) {
  atomic_file_t file;
  atomic_file_open(&file, path);
  write_bytes(&file, bytes, size);
  return atomic_file_close(&file, true, problem);
}

bool file_write_buffer(const char *path, buffer_t *contents, problem_t *problem) {
  atomic_file_t file;
  atomic_file_open(&file, path);
  file.text = *contents;
  *contents = (buffer_t){0};
  return atomic_file_close(&file, true, problem);
}

bool file_remove(const char *path) { return unlink(path) == 0 || errno == ENOENT; }

/* ---- Examining ---- */

static uint64_t nanoseconds(struct timespec time) {
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

file_status_t file_status(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (file_status_t){.kind = FILE_MISSING};
  uint64_t identity = random_mix(status.st_dev) + status.st_ino;
  uint64_t changed = nanoseconds(status.st_ctim);
  file_kind_t kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                     : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                               : FILE_SPECIAL;
  uint64_t version = random_mix(random_mix(identity) + changed) + (uint64_t)status.st_size;
  return (file_status_t){
      kind, identity, version, changed, (uint64_t)status.st_size, nanoseconds(status.st_mtim)};
}

bool file_is_link(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}
