/* Stands for what elfutils' configure would write, which runs only for systems like Linux. ardujig
 * uses the two libraries to read a file that is in memory, so little of the system is needed. */
#pragma once

#define HAVE_ERROR_H 1
#define HAVE_STDATOMIC_H 1
#define HAVE_DECL_RAWMEMCHR 0

#ifdef __linux__
#define HAVE_DECL_MEMPCPY 1
#define HAVE_DECL_MEMRCHR 1
#define HAVE_DECL_POWEROF2 1
#define HAVE_DECL_REALLOCARRAY 1
#else
#include "lacking.h"
#endif

#include <eu-config.h>
