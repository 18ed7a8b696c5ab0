/* Reading, writing and examining files. Every problem names the file. */
#pragma once

#include "os/path.h"

/* Reads a regular file of at most `size_limit` bytes into an empty buffer, which stays empty on
 * failure. */
bool file_read(const char *path, size_t size_limit, buffer_t *contents, problem_t *problem);

/* Fills `text` with as much of a regular file's start as fits before a zero byte. */
bool file_read_start(const char *path, char *text, size_t size);

/* Writes the file whole or leaves the old one, making its folders as needed. It keeps the old one's
 * mode, and a failure leaves no temporary file. */
bool file_write(const char *path, const void *bytes, size_t size, problem_t *problem);
/* The same for a buffer, which it frees. One that ran out of memory is refused. */
bool file_write_buffer(const char *path, buffer_t *contents, problem_t *problem);

/* The same for a file too long to hold in memory: append to `text`, and flush now and then. It goes
 * to a temporary file, and any error waits for atomic_file_close. */
typedef struct {
  buffer_t text;
  path_t path, target, temporary;
  uint64_t size; /* Written so far. */
  int handle, error;
} atomic_file_t;

void atomic_file_open(atomic_file_t *file, const char *path);
void atomic_file_flush(atomic_file_t *file);
/* Replaces the old file if `keep`, and returns whether it did. Sets the problem only if `keep`. */
bool atomic_file_close(atomic_file_t *file, bool keep, problem_t *problem);

/* A stream to write and read back, whose file goes when it is closed. NULL with errno. */
FILE *file_open_temporary(void);

/* False, with errno, if it is still there. */
bool file_remove(const char *path);

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } file_kind_t;

/* Of what a link leads to. If that is missing, errno says why. */
typedef struct {
  file_kind_t kind;
  uint64_t identity;   /* The same by whichever path the file is reached. */
  uint64_t version;    /* Differs once the file has been changed or replaced. */
  uint64_t changed_ns; /* By clock_wall_ns. */
  uint64_t size;
  uint64_t written_ns; /* The time that make goes by. A new name or mode leaves it alone. */
} file_status_t;

file_status_t file_status(const char *path);
bool file_is_link(const char *path);
static inline bool file_exists(const char *path) { return file_status(path).kind != FILE_MISSING; }
