/* Whole files, in and out. Every problem names the file. */
#pragma once

#include "base/buffer.h"

/* Reads a regular file of at most `size_limit` bytes into an empty buffer, which stays empty on
 * failure. */
bool file_read(const char *path, size_t size_limit, buffer_t *contents, problem_t *problem);

/* Writes the file whole or leaves the old one, making its folders as needed. */
bool file_write(const char *path, const void *bytes, size_t size, problem_t *problem);

/* The same for a buffer, which is refused if it ran out of memory. */
bool file_write_buffer(const char *path, const buffer_t *contents, problem_t *problem);
