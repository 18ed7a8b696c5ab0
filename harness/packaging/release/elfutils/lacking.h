/* The parts of the GNU C library that elfutils counts on, for Windows and macOS. */
#pragma once

#include <libgen.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#define __LITTLE_ENDIAN 1234
#define __BIG_ENDIAN 4321
#define __BYTE_ORDER __LITTLE_ENDIAN
#define bswap_16 __builtin_bswap16
#define bswap_32 __builtin_bswap32
#define bswap_64 __builtin_bswap64
#define be32toh bswap_32
#define be64toh bswap_64
#define htobe64 bswap_64

#define dgettext(domain, text) (text)
#define error(...) abort()

#ifdef _WIN32
#define HAVE_GCC_STRUCT 1
#define HAVE_DECL_MEMPCPY 1
typedef int uid_t, gid_t, loff_t;
char *stpcpy(char *to, const char *from); /* libiberty's */

/* Calls that would map a file, or read it by its handle, fail. ardujig makes none. */
#define sysconf(name) 4096
#define pread(...) (-1)
#define pwrite(...) (-1)
#define fcntl(...) (-1)
#define MAP_FAILED ((void *)-1)
#define mmap(...) MAP_FAILED
#define munmap(...) (-1)
#define realpath(...) NULL
#else
#include <sys/types.h>
typedef off_t loff_t;
#define alias(name) unused /* Mach-O has none, and they are only old names. */
#endif

static inline int lacking_same(const void *a, const void *b) {
  (void)a, (void)b;
  return 0;
}

/* A node starts with its key, and the root matches whatever is looked for. */
static inline void tdestroy(void *root, void (*free_key)(void *)) {
  while (root) {
    void *key = *(void **)root;
    tdelete(key, &root, lacking_same);
    free_key(key);
  }
}
