/* Windows's own header, and what the files here share. Paths go to the "A" functions, which the
 * manifest makes take UTF-8. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

/* Sets errno from the last error, and returns false. */
bool win32_fail(void);

/* From a file time, which counts tenths of a microsecond since 1601. */
static inline uint64_t win32_ns_since_1970(uint64_t time) {
  return (time - 116444736000000000) * 100;
}
