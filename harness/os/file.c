#include "os/file.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "os/folder.h"
#include "os/internal.h"

enum { CHUNK_BYTES = 16384 };

static bool refused(const char *path, const char *action, problem_t *problem) {
  return problem_set(problem, "%s: cannot %s: %s", path, action, strerror(errno));
}

static bool read_open_file(int file, const char *path, size_t size_limit, buffer_t *contents,
                           problem_t *problem) {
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
  file_status_t status = file_status(path);
  if (status.kind == FILE_FOLDER) return problem_set(problem, "%s: is a folder, not a file", path);
  if (status.kind == FILE_SPECIAL) return problem_set(problem, "%s: is not a regular file", path);
  if (status.size > size_limit)
    return problem_set(problem, "%s: is too large: %llu bytes, and the limit is %zu", path,
                       (unsigned long long)status.size, size_limit);
  int file = native_open(path);
  if (file < 0) return refused(path, "read", problem);
  bool whole = read_open_file(file, path, size_limit, contents, problem);
  close(file);
  if (!whole) buffer_free(contents);
  return whole;
}

bool file_read_start(const char *path, char *text, size_t size) {
  int file = file_status(path).kind == FILE_REGULAR ? native_open(path) : -1;
  if (file < 0) return false;
  ssize_t got = read(file, text, (unsigned)size - 1);
  close(file);
  text[got > 0 ? got : 0] = '\0';
  return got >= 0;
}

/* ---- Writing ---- */

void atomic_file_open(atomic_file_t *file, const char *path) {
  *file = (atomic_file_t){.path = path_format("%s", path), .target = native_follow_links(path)};
  file_kind_t old = file_status(path).kind;
  int folder_error = 0;
  /* Renaming over a device or a pipe, such as /dev/stdout, would replace it. */
  if (old == FILE_MISSING || old == FILE_REGULAR) {
    file->temporary = path_format("%s.%d.tmp", file->target.text, getpid());
    folder_error = folder_make_above(path = file->temporary.text);
  }
  file->handle = native_create(path);
  if (file->handle < 0)
    file->error = old == FILE_FOLDER                ? EISDIR
                  : errno == ENOENT && folder_error ? folder_error
                                                    : errno;
  else if (old == FILE_REGULAR && !native_copy_mode(file->handle, file->path.text))
    file->error = errno;
}

static void write_bytes(atomic_file_t *file, const char *bytes, size_t size) {
  file->size += size;
  if (!file->error && *file->temporary.text && !native_allows_size(file->size)) file->error = EFBIG;
  for (size_t done = 0; done < size && !file->error;) {
    ssize_t written = write(file->handle, bytes + done,
                            size - done < INT_MAX ? (unsigned)(size - done) : INT_MAX);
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
  if (keep && !file->error && *temporary && !native_replace(temporary, file->target.text))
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
