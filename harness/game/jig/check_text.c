/* What the checker found, in words. */
#include <stdlib.h>

#include "game/jig/internal.h"
#include "program/isa/registers.h"

enum { EEPROM_ENDURANCE = 100000 };

/* ---- Memory ---- */

/* `new` and `delete` may have been inlined into the function that matters. */
static void describe_heap_call(jig_t *jig, uint16_t pc, buffer_t *text) {
  const function_copy_t *copy = symbols_copy_at(jig_symbols(jig), pc), *inlined = NULL;
  for (; copy && copy->caller && function_is_new_or_delete(copy->function); copy = copy->caller)
    inlined = copy;
  if (inlined && inlined->call.file)
    buffer_printf(text, "%s (%s:%u)", inlined->caller->function->name, inlined->call.file->name,
                  inlined->call.number);
  else
    jig_describe_pc(jig, pc, text);
}

static void describe_extent(jig_t *jig, const fault_t *fault, buffer_t *text) {
  const extent_t *extent = &fault->extent;
  if (extent->kind == EXTENT_HEAP) {
    buffer_printf(text, "a heap block of %u byte%s", extent->size, PLURAL(extent->size));
    if (!fault->allocated) return;
    buffer_printf(text, " that was allocated in ");
    describe_heap_call(jig, fault->allocated, text);
    if (fault->freed) buffer_printf(text, " and freed in ");
    if (fault->freed) describe_heap_call(jig, fault->freed, text);
  } else {
    buffer_printf(text, "%s", extent->name ? extent->name : "a string or other unnamed data");
  }
}

/* The part of the extent that holds the byte. */
static void describe_byte(jig_t *jig, const fault_t *fault, unsigned address, buffer_t *text) {
  if (fault->extent.name && extent_holds(&fault->extent, address))
    extent_format_path(&fault->extent, address, NULL, text);
  else
    describe_extent(jig, fault, text);
}

static void describe_hit(jig_t *jig, const fault_t *fault, buffer_t *text) {
  const extent_t *hit = &fault->hit;
  unsigned address = fault->subject;
  buffer_printf(text, ", %s ", fault->kind == FAULT_OUT_OF_BOUNDS_WRITE ? "into" : "from");
  if (hit->kind == EXTENT_HEAP)
    buffer_printf(text, "another heap block");
  else if (hit->kind)
    describe_byte(jig, &(fault_t){.extent = *hit}, address, text);
  else if (fault->in_flash && symbols_copy_at(jig_symbols(jig), address))
    buffer_printf(text, "the code of %s",
                  symbols_copy_at(jig_symbols(jig), address)->function->name);
  else if (fault->in_flash)
    buffer_printf(text, "unused flash");
  else if (address < RAM_START || address >= RAM_END)
    buffer_printf(text, address < RAM_START ? "the chip's registers" : "beyond the end of RAM");
  else if (fault->is_on_stack)
    buffer_printf(text, "the stack, where calls keep their registers and return addresses");
  else
    buffer_printf(text, fault->extent.kind == EXTENT_HEAP ? "the heap's own records" : "free RAM");
}

/* "wrote picture[1025], 2 bytes past its end, into player.lives (picture has 1024 bytes)" */
static void describe_out_of_bounds(jig_t *jig, const fault_t *fault, buffer_t *text) {
  const extent_t *extent = &fault->extent;
  const type_t *type = fault->array.type ? fault->array.type : extent->type;
  unsigned start = fault->array.type ? fault->array.start : extent->start;
  int size = fault->array.type ? (int)type->size : extent->size;
  int offset = (int16_t)(fault->subject - start);
  scoped_buffer_t name = {0};
  if (extent->name)
    extent_format_path(extent, start, type, &name);
  else
    describe_extent(jig, fault, &name);

  bool is_array = type && type->kind == TYPE_ARRAY && type->target->size > 0;
  buffer_printf(text, fault->kind == FAULT_OUT_OF_BOUNDS_WRITE ? "wrote " : "read ");
  if (is_array) {
    int element = (int)type->target->size;
    buffer_printf(text, "%s[%d], ", buffer_text(&name),
                  (offset < 0 ? offset - element + 1 : offset) / element);
  }
  int distance = offset < 0 ? -offset : offset - size + 1;
  buffer_printf(text, "%d byte%s %s", distance, PLURAL(distance), offset < 0 ? "before" : "past");
  if (is_array)
    buffer_printf(text, offset < 0 ? " its start" : " its end");
  else
    buffer_printf(text, " the %s of %s", offset < 0 ? "start" : "end", buffer_text(&name));
  describe_hit(jig, fault, text);
  if (!extent->name) return;
  buffer_printf(text, "; %s has ", buffer_text(&name));
  if (is_array && type->target->size > 1) buffer_printf(text, "%u elements in ", type->count);
  buffer_printf(text, "%d byte%s", size, PLURAL(size));
}

static void describe_wrong_space(jig_t *jig, const fault_t *fault, buffer_t *text) {
  bool is_write = fault->kind == FAULT_OUT_OF_BOUNDS_WRITE;
  buffer_printf(text, is_write ? "wrote " : "read ");
  describe_byte(jig, fault, fault->subject, text);
  if (fault->in_flash) {
    buffer_printf(text, " as if it were in flash, but it is in RAM: declare it PROGMEM, or read it "
                        "without pgm_read or a _P function");
    return;
  }
  buffer_printf(text, " as if it were in RAM, but it is in flash");
  if (is_write)
    describe_hit(jig, fault, text);
  else
    buffer_printf(text, ": read it with pgm_read_byte or a _P function");
}

static void describe_null(const fault_t *fault, buffer_t *text) {
  buffer_printf(text, "%s through a null pointer",
                fault->kind == FAULT_NULL_WRITE ? "wrote" : "read");
  if (fault->subject) buffer_printf(text, ", at offset %u", fault->subject);
  if (fault->kind != FAULT_NULL_WRITE) return;
  if (fault->subject < IO_START)
    buffer_printf(text, ", into the CPU's register r%u", fault->subject);
  else
    buffer_printf(text, ", into an I/O register");
}

static void describe_invalid_free(jig_t *jig, const fault_t *fault, buffer_t *text) {
  buffer_printf(text, "freed 0x%04X, which malloc did not give", fault->subject);
  if (!fault->extent.kind) return;
  int offset = (int16_t)(fault->subject - fault->extent.start);
  if (fault->extent.kind == EXTENT_HEAP)
    buffer_printf(text, ": it is %d byte%s %s the start of ", abs(offset), PLURAL(abs(offset)),
                  offset < 0 ? "before" : "after");
  else
    buffer_printf(text, ": it points to ");
  describe_byte(jig, fault, fault->subject, text);
}

static void describe_unset(jig_t *jig, const fault_t *fault, buffer_t *text) {
  buffer_printf(text, "%s depends on ", fault->is_address ? "an address" : "a branch");
  if (fault->extent.kind == EXTENT_HEAP)
    buffer_printf(text, "byte %u of ", fault->subject - fault->extent.start);
  if (fault->extent.kind) describe_byte(jig, fault, fault->subject, text);
  buffer_printf(text, "%s was never set",
                fault->extent.kind ? ", which" : "a local variable or a byte of the heap that");
}

static void describe_heap_full(const fault_t *fault, buffer_t *text) {
  buffer_printf(text, "there is no room for %u more byte%s, so the result is null", fault->subject,
                PLURAL(fault->subject));
  if (fault->heap.blocks)
    buffer_printf(text, "; %u bytes in %u block%s have not been freed", fault->heap.bytes,
                  fault->heap.blocks, PLURAL(fault->heap.blocks));
}

/* ---- The hardware ---- */

static void describe_wear(const fault_t *fault, buffer_t *text) {
  double rate = (fault->wear.writes - 1) * 1000.0 / (fault->wear.ms ? fault->wear.ms : 1);
  buffer_printf(text,
                "EEPROM byte %u is written %.0f times a second, which uses up its 100,000 writes "
                "in %.0f minutes; save once, or only when the value changes",
                fault->subject, rate, EEPROM_ENDURANCE / rate / 60);
}

static double in_ms(uint32_t cycles) { return (double)cycles / CYCLES_PER_MS; }

static void describe_boot_key(jig_t *jig, const fault_t *fault, buffer_t *text) {
  unsigned end = board_static_end(jig->board);
  const variable_t *last = symbols_variable_at(jig_symbols(jig), SPACE_DATA, end - 1);
  if (fault->extent.kind)
    describe_byte(jig, fault, fault->subject, text);
  else if (last && fault->subject >= end)
    buffer_printf(text, "a byte that is in no variable, %u past the end of %s,",
                  fault->subject + 1 - end, last->name);
  else
    buffer_printf(text, "a byte");
  buffer_printf(text,
                " lies at 0x%04X and is written all the time, which spoils the key that an upload "
                "leaves there for the bootloader; uploading over this game may need flashlight "
                "mode or the reset button",
                fault->subject);
}

void jig_describe_finding(jig_t *jig, const fault_t *fault, buffer_t *text) {
  switch (fault->kind) {
  case FAULT_OUT_OF_BOUNDS_WRITE:
  case FAULT_OUT_OF_BOUNDS_READ:
  case FAULT_FLASH_AS_RAM:
  case FAULT_RAM_AS_FLASH: {
    bool is_wrong_space = fault->kind == FAULT_FLASH_AS_RAM || fault->kind == FAULT_RAM_AS_FLASH ||
                          fault->in_flash != (fault->extent.space == SPACE_FLASH);
    (is_wrong_space ? describe_wrong_space : describe_out_of_bounds)(jig, fault, text);
    break;
  }
  case FAULT_NULL_WRITE:
  case FAULT_NULL_READ: describe_null(fault, text); break;
  case FAULT_WRITE_AFTER_FREE:
  case FAULT_READ_AFTER_FREE:
    buffer_printf(text, "%s byte %d of ", fault->kind == FAULT_READ_AFTER_FREE ? "read" : "wrote",
                  (int16_t)(fault->subject - fault->extent.start));
    describe_extent(jig, fault, text);
    break;
  case FAULT_DOUBLE_FREE:
    buffer_printf(text, "freed again ");
    describe_extent(jig, fault, text);
    break;
  case FAULT_INVALID_FREE: describe_invalid_free(jig, fault, text); break;
  case FAULT_UNSET_VALUE: describe_unset(jig, fault, text); break;
  case FAULT_HEAP_FULL: describe_heap_full(fault, text); break;
  case FAULT_DIVISION_BY_ZERO: buffer_printf(text, "the divisor of / or %% is 0"); break;
  case FAULT_EEPROM_WEAR: describe_wear(fault, text); break;
  case FAULT_FX_BUSY:
    buffer_printf(text,
                  "the FX flash ignored command 0x%02X, as it is erasing or writing for another "
                  "%.1f ms; wait until it is not busy, as FX::waitWhileBusy() does",
                  fault->subject, in_ms(fault->busy_cycles));
    break;
  case FAULT_MISSED_COMPARE:
    buffer_printf(text,
                  "timer %u's TOP was set to %u when its count was %u, so it stalls for %.0f ms, "
                  "until the count wraps; clear TCNT%u too",
                  fault->subject, fault->timer.top, fault->timer.count, in_ms(fault->timer.stall),
                  fault->subject);
    break;
  default: describe_boot_key(jig, fault, text);
  }
}

void jig_describe_unchecked(jig_t *jig, buffer_t *text) {
  const symbols_t *symbols = jig_is_checked(jig) ? jig_symbols(jig) : NULL;
  problem_t problem;
  if (!symbols || symbols_have_source(symbols, &problem)) return;
  buffer_printf(text, "%s cannot be checked, because %s",
                symbols_function_count(symbols)
                    ? "arrays inside structs and on the stack"
                    : "the bounds of variables, flash against RAM, and the heap",
                problem.message);
}
