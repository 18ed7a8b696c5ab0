#include "suite/runner/inputs.h"

#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "os/file.h"
#include "os/system.h"
#include "program/image/image.h"

/* Two builds of one program may differ in their debug information, which names folders. */
static uint64_t digest_of(const char *path, const buffer_t *bytes) {
  image_t image;
  if (!path_has_extension(path, ".elf") ||
      !image_parse(&image, path, bytes->data, bytes->size, &(problem_t){0}))
    return random_hash(0, bytes->data, bytes->size);
  uint64_t digest = random_hash(0, image.flash, sizeof image.flash);
  image_free(&image);
  return digest;
}

bool input_describe(const char *path, buffer_t *entry) {
  scoped_buffer_t bytes = {0};
  if (path_has_extension(path, ".o") ||
      !file_read(path, IMAGE_MOST_FILE_BYTES, &bytes, &(problem_t){0}))
    return false;
  buffer_printf(entry, "%016" PRIx64 " %s", digest_of(path, &bytes), path);
  return !entry->failed;
}

void inputs_describe(const text_set_t *paths, const text_set_t *written, uint64_t began_ns,
                     texts_t *entries) {
  for (size_t i = 0; i < paths->texts.count; i++) {
    const char *path = paths->texts.items[i].data;
    scoped_buffer_t entry = {0};
    if (text_set_has(written, path) || !input_describe(path, &entry)) continue;
    uint64_t changed_ns = file_status(path).changed_ns;
    if (changed_ns > began_ns && changed_ns <= clock_wall_ns())
      memset(entry.data, '?', INPUT_DIGEST_SIZE);
    texts_add(entries, entry.data);
  }
}
