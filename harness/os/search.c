/* Where the C library lacks these, libiberty has them. */
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "os/system.h"

#ifdef _WIN32
void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
#endif

const char *find_bytes(const void *bytes, size_t size, const char *part, size_t part_size) {
  return memmem(bytes, size, part, part_size);
}

bool contains_ignoring_case(const char *text, const char *part) {
  for (size_t size = strlen(part); strncasecmp(text, part, size) != 0; text++)
    if (!*text) return false;
  return true;
}

bool matches_wildcards(const char *pattern, const char *text) {
  return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}
