/* Faults and failures, in words. */
#include <inttypes.h>

#include "game/jig/internal.h"
#include "game/jig/silence.h"
#include "program/symbols/symbols.h"

enum { BOOTLOADER_START = 0x7000, MOST_VARIABLES_NAMED = 3 };

/* From the top, which is the order in which the stack reached them. */
static void name_variables(jig_t *jig, uint32_t from, uint32_t to, buffer_t *text) {
  const symbols_t *symbols = jig_symbols(jig);
  const variable_t *last = NULL;
  int named = 0;
  for (uint32_t address = to; symbols && address-- > from;) {
    const variable_t *variable = symbols_variable_at(symbols, SPACE_DATA, address);
    if (!variable || variable == last) continue;
    last = variable;
    if (++named <= MOST_VARIABLES_NAMED)
      buffer_printf(text, "%s%s", named == 1 ? ", over " : ", ", variable->name);
  }
  if (named > MOST_VARIABLES_NAMED)
    buffer_printf(text, " and %d more", named - MOST_VARIABLES_NAMED);
}

static void describe_overflow(jig_t *jig, const fault_t *fault, buffer_t *text) {
  if (fault->subject >= RAM_END) {
    buffer_printf(
        text,
        "the stack pointer is 0x%04X, outside RAM, as after a local array that is larger than RAM",
        fault->subject);
    return;
  }
  unsigned depth = fault->stack_limit - fault->subject;
  bool into_heap = fault->stack_limit > board_static_end(jig->board);
  buffer_printf(text, "the stack reached 0x%04X, %u byte%s into %s", fault->subject, depth,
                PLURAL(depth), into_heap ? "the heap" : "static data");
  name_variables(jig, fault->subject, fault->stack_limit, text);
}

static void describe_jump(const fault_t *fault, buffer_t *text) {
  if (fault->subject == 0) {
    buffer_printf(text, "returned to address 0, so the return address was lost or overwritten");
    return;
  }
  buffer_printf(text, "went to 0x%04X, ", fault->subject);
  if (fault->subject >= FLASH_BYTES)
    buffer_printf(text, "past the end of flash");
  else
    buffer_printf(text, "where there is no program%s",
                  fault->subject >= BOOTLOADER_START ? " (the bootloader is not emulated)" : "");
}

static void describe_collision(const fault_t *fault, buffer_t *text) {
  if (fault->spi_pace)
    buffer_printf(text,
                  "wrote SPDR %u cycles after the last byte, so a zero was sent in its place; %u "
                  "is the first safe pace",
                  fault->spi_pace, fault->spi_pace + 1U);
  else
    buffer_printf(text, "wrote SPDR during a transfer, so the byte was lost");
}

static const char *const reset_reasons[] = {
    [RESET_UNPLANNED] = "the watchdog timed out and reset the chip",
    [RESET_TO_BOOTLOADER] =
        "the game left for the bootloader, which is not emulated. That is no bug, but the player's "
        "own way out: exitToBootloader(), as when up and down are held",
    [RESET_TO_GAME] = "the game restarted itself through the bootloader. That is no bug, but what "
                      "some boards do when the player holds a combination of buttons",
};

#define BUILD_FOR_ARDUBOY "; only the Arduboy can be run, so build for that board"
static const char *const wrong_displays[] = {
    [WIRED_AS_DEVKIT] = "the display is driven as on the DevKit, with its select on PD7 and its "
                        "reset on PD6" BUILD_FOR_ARDUBOY,
    [WIRED_AS_HOMEMADE] = "the display's select is on PD3, as on the 8BitCADE XL and on a Pro "
                          "Micro with alternate wiring" BUILD_FOR_ARDUBOY,
    [HELD_IN_RESET] = "the display is held in reset by PD7, so the game seems to be for other "
                      "wiring" BUILD_FOR_ARDUBOY,
    [NO_CHARGE_PUMP] =
        "the display stays dark, since its charge pump was not switched on with 0x8D, 0x14. A "
        "build for another display, such as the SSD1309, leaves that out" BUILD_FOR_ARDUBOY,
    [ADDRESSED_AS_SH1106] = "the picture starts at column 2, as for an SH1106 display, and is "
                            "shifted on an SSD1306" BUILD_FOR_ARDUBOY,
};

void jig_describe_unused_display(const jig_t *jig, buffer_t *text) {
  if (!board_display_has_been_on(jig->board))
    buffer_printf(text, "\nthe display was never switched on; a build for another board, such as "
                        "one with an I2C display, cannot be run");
}

static void describe_cause(jig_t *jig, const fault_t *fault, buffer_t *text) {
  switch (fault->kind) {
  case FAULT_STACK_OVERFLOW: describe_overflow(jig, fault, text); break;
  case FAULT_BAD_JUMP: describe_jump(fault, text); break;
  case FAULT_BAD_WRITE:
  case FAULT_BAD_READ:
    buffer_printf(text, "%s 0x%04X, past the end of %s",
                  fault->kind == FAULT_BAD_READ ? "read" : "wrote to", fault->subject,
                  fault->in_flash ? "flash" : "RAM");
    break;
  case FAULT_BAD_OPCODE:
    buffer_printf(text, "0x%04X is not an instruction of this chip", fault->subject);
    break;
  case FAULT_WATCHDOG_RESET: buffer_printf(text, "%s", reset_reasons[fault->subject]); break;
  case FAULT_SPI_COLLISION: describe_collision(fault, text); break;
  case FAULT_FX_DATA: jig_describe_fx_data(jig, fault, text); break;
  case FAULT_FX_ASLEEP:
    buffer_printf(text,
                  "the FX flash ignored command 0x%02X, since it is powered down, as the "
                  "bootloader leaves it; wake it with FX::begin(), or command 0xAB",
                  fault->subject);
    break;
  case FAULT_WRONG_DISPLAY: buffer_printf(text, "%s", wrong_displays[fault->subject]); break;
  case FAULT_SYSTEM_EEPROM:
    buffer_printf(text, "wrote EEPROM byte %u; bytes 0 to %d belong to the system", fault->subject,
                  EEPROM_SYSTEM_BYTES - 1);
    break;
  case FAULT_RESTART:
    buffer_printf(text, "jumped to address 0 and started again, as a null function pointer or an "
                        "interrupt with no handler does");
    break;
  default: jig_describe_finding(jig, fault, text);
  }
}

void jig_describe_fault(jig_t *jig, const fault_t *fault, buffer_t *text) {
  bool in_function = jig_symbols(jig) && symbols_copy_at(jig_symbols(jig), fault->pc);
  buffer_printf(text, "%s %s ", fault_name(fault->kind), in_function ? "in" : "at");
  jig_describe_site(jig, fault->pc, &fault->callers, text);
  buffer_printf(text, ": ");
  describe_cause(jig, fault, text);
  if (fault->count > 1) buffer_printf(text, " (%" PRIu64 " times)", fault->count);
}

static void describe_budget(jig_t *jig, const char *what, const char *unit, buffer_t *text) {
  const jig_failure_t *failure = &jig->attached.failure;
  buffer_printf(text,
                "%s budget broken in frame %" PRIu64 ": expected at most %" PRIu64
                " %s, got %" PRIu64 " (%" PRIu64 " over)",
                what, jig_frame(jig) + failure->is_unfinished, failure->limit, unit,
                failure->actual, failure->actual - failure->limit);
  if (failure->is_unfinished) {
    buffer_printf(text, "\nthe frame has not ended yet; the program is in ");
    jig_describe_here(jig, text);
  }
  if (failure->kind == JIG_OVER_WORK && !jig->progress.has_waited)
    buffer_printf(text,
                  "\nno waiting has been recognised, so whole frames count as work; if "
                  "the game does wait, name the variable that is set during work in work_while");
}

void jig_describe_failure(jig_t *jig, buffer_t *text) {
  const fault_t *fault = &jig->attached.failure.fault;
  const char *name = fault_name(fault->kind);
  switch (jig->attached.failure.kind) {
  case JIG_FAULT:
    jig_describe_fault(jig, fault, text);
    jig_describe_backtrace(jig, fault, text);
    buffer_printf(text, "\nto run on past it: allow = { \"%s\" } in the scenario, or --allow %s",
                  name, name);
    break;
  case JIG_NO_PICTURE:
    buffer_printf(text, "no picture came in 5 emulated seconds; the program is %s at ",
                  board_is_asleep(jig->board) ? "asleep" : "running");
    jig_describe_here(jig, text);
    buffer_printf(text,
                  "\nif it draws nothing while it waits for a button, go by time with run_ms");
    jig_describe_unused_display(jig, text);
    break;
  case JIG_STOPPED:
    silence_describe_stop(jig, text);
    buffer_printf(text, "\nthat breaks the period budget of %" PRIu64 " cycles",
                  jig->attached.failure.limit);
    break;
  case JIG_OVER_WORK: describe_budget(jig, "work", "cycles", text); break;
  case JIG_OVER_PERIOD: describe_budget(jig, "period", "cycles", text); break;
  case JIG_OVER_STACK: describe_budget(jig, "stack", "bytes", text); break;
  case JIG_OBSERVER:
    buffer_printf(text, "a rule was broken in frame %" PRIu64, jig_frame(jig));
    break;
  case JIG_OUT_OF_MEMORY: buffer_printf(text, "out of memory"); break;
  }
}
