#include "os/interrupt.h"

#include "base/array.h"

static volatile sig_atomic_t interrupted;

static void interrupt(int number) { interrupted = number; }

const volatile sig_atomic_t *interrupt_flag(void) { return &interrupted; }

void interrupt_catch(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    if (signal(numbers[i], interrupt) == SIG_IGN && numbers[i] == SIGHUP)
      signal(SIGHUP, SIG_IGN); /* Under nohup. */
}
