/* The few things that Linux and macOS do in different ways. */
#pragma once

#include <errno.h>
#include <stddef.h>
#include <sys/types.h>

/* Members of struct stat. */
#ifdef __APPLE__
#define CHANGE_TIME st_ctimespec
#define WRITE_TIME st_mtimespec
#else
#define CHANGE_TIME st_ctim
#define WRITE_TIME st_mtim
#endif

/* Makes a system call again for as long as signals interrupt it. */
#define UNTIL_DONE(call)                                                                           \
  __extension__({                                                                                  \
    ssize_t result;                                                                                \
    do result = (call);                                                                            \
    while (result < 0 && errno == EINTR);                                                          \
    result;                                                                                        \
  })

extern const char flavour_sdl_library[];

/* An empty file with no name, which a child inherits; or -1. */
int flavour_nameless_file(void);
/* Those that this process may use. */
size_t flavour_processor_count(void);
/* From now on, this process ends when its parent does. */
void flavour_end_with_parent(void);
