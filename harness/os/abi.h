/* How C functions are called on x86-64, which translated code must follow. */
#pragma once

#ifdef _WIN32
enum { ABI_IS_MICROSOFT = 1 };
#else
enum { ABI_IS_MICROSOFT = 0 }; /* System V */
#endif
