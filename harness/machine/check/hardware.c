/* Misuse of the EEPROM, the FX flash, the timers and the bootloader's key. */
#include <string.h>

#include "machine/check/internal.h"

/* ---- The EEPROM. A cell lasts 100,000 writes. ---- */

/* At this pace it would last under six hours. A player who saves again and again is no bug, so each
 * press allows a few more. */
enum { WEAR_WINDOW = 10 * CYCLES_PER_SECOND, WEARING_WRITES = 50, WRITES_PER_PRESS = 2 };
/* The rate is that of the later writes, as a lone one may have come long before. */
enum { TIMED_FROM = WEARING_WRITES / 2 };

static eeprom_wear_t *wear_now(checker_t *checker) {
  eeprom_wear_t *wear = &checker->state.eeprom;
  uint64_t now = *checker->machine.cycle;
  if (now - wear->window_began >= WEAR_WINDOW) {
    memset(wear, 0, sizeof *wear);
    wear->window_began = now;
  }
  return wear;
}

void checker_button_pressed(checker_t *checker) { wear_now(checker)->presses++; }

void checker_eeprom_written(checker_t *checker, unsigned cell) {
  eeprom_wear_t *wear = wear_now(checker);
  uint16_t ms = (uint16_t)((*checker->machine.cycle - wear->window_began) / CYCLES_PER_MS);
  if (wear->writes[cell] == TIMED_FROM) wear->timed_from_ms[cell] = ms;
  if (wear->writes[cell] < UINT8_MAX) wear->writes[cell]++;
  if (wear->writes[cell] < WEARING_WRITES + WRITES_PER_PRESS * wear->presses) return;
  report_now(checker,
             (fault_t){FAULT_EEPROM_WEAR, .subject = cell,
                       .wear = {wear->writes[cell] - TIMED_FROM, ms - wear->timed_from_ms[cell]}});
  wear->writes[cell] = 0;
}

/* ---- The FX flash ---- */

void checker_fx_ignored(checker_t *checker, uint8_t command, uint64_t busy_cycles) {
  report_now(checker,
             (fault_t){FAULT_FX_BUSY, .subject = command, .busy_cycles = (uint32_t)busy_cycles});
}

/* ---- Timers. The next few instructions may yet clear the count, so the verdict waits. ---- */

enum { TIME_TO_PUT_RIGHT = CYCLES_PER_MS };

static void settle_overrun(checker_t *checker, fault_t *overrun) {
  if (!overrun->cause || *checker->machine.cycle - overrun->cycle < TIME_TO_PUT_RIGHT) return;
  checker->machine.report(checker->machine.context, overrun);
  overrun->cause = 0;
}

void checker_timer_changed(checker_t *checker, timer_overrun_t overrun) {
  fault_t *pending = &checker->state.timer_overruns[overrun.timer];
  settle_overrun(checker, pending);
  if (overrun.stall == 0)
    pending->cause = 0;
  else if (overrun.is_new_top && !pending->cause)
    *pending = report_locate(
        checker, (fault_t){FAULT_MISSED_COMPARE, .subject = overrun.timer,
                           .timer = {overrun.top, overrun.count, (uint32_t)overrun.stall}});
}

void checker_finish_frame(checker_t *checker) {
  for (size_t i = 0; i < TIMERS; i++) settle_overrun(checker, &checker->state.timer_overruns[i]);
}

/* ---- The bootloader's key ---- */

/* An upload stores the key, and the watchdog resets the chip 120 ms later. A variable there that is
 * written all the time spoils the key before then. */
void hardware_key_written(checker_t *checker, unsigned address) {
  enum { UNTIL_RESET = 120 * CYCLES_PER_MS };
  if (address >= checker_sp(checker)) return; /* The stack passes through. */
  checker_state_t *state = &checker->state;
  uint64_t now = *checker->machine.cycle;
  if (!state->key_writes.first || now - state->key_writes.last > UNTIL_RESET / 2)
    state->key_writes.first = now;
  state->key_writes.last = now;
  if (now - state->key_writes.first < UNTIL_RESET) return;
  state->key_writes.first = now;
  report_now(checker, (fault_t){FAULT_BOOT_KEY, .subject = address, .cause = BOOT_KEY_ADDRESS,
                                .extent = report_extent_at(checker, SPACE_DATA, address)});
}
