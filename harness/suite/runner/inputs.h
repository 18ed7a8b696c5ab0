/* What a shard ran on: a digest of each script, game and fixture, by which `merge` knows it from a
 * shard of another run. An entry is 16 hexadecimal digits, a space and the path. */
#pragma once

#include "base/text_set.h"

enum { INPUT_DIGEST_SIZE = 16 };

static inline const char *input_path(const buffer_t *entry) {
  return entry->size > INPUT_DIGEST_SIZE ? entry->data + INPUT_DIGEST_SIZE + 1 : "";
}

/* Appends the entry for the file as it is now. False, adding nothing, if it has none: it is not
 * there, or is a folder or an object file. */
bool input_describe(const char *path, buffer_t *entry);

/* Adds the entries of the paths that the run did not write. One that has changed since `began_ns`,
 * by clock_wall_ns, gets a digest that matches nothing. */
void inputs_describe(const text_set_t *paths, const text_set_t *written, uint64_t began_ns,
                     texts_t *entries);
