/* Lets a command end in good order after Ctrl-C and its like. */
#pragma once

#include <signal.h>

/* The exit code is this plus the signal's number. */
enum { EXIT_AFTER_SIGNAL = 128 };

/* From now on those signals only put their number in the flag. */
void interrupt_catch(void);
const volatile sig_atomic_t *interrupt_flag(void);
