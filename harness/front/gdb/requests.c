/* What the debugger asks of a stopped game. An empty reply means "not supported". */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "front/gdb/session.h"

enum { MOST_BYTES = LINK_PACKET_BYTES / 2, SOFTWARE_BREAK = 0, HARDWARE_BREAK, WRITE_WATCH };

/* Reads a hexadecimal number that ends with that character, and moves on past both. */
static bool read_field(const char **text, char ending, uint32_t *number) {
  char *end;
  unsigned long long value = strtoull(*text, &end, 16);
  if (!isxdigit((unsigned char)**text) || *end != ending || value > UINT32_MAX) return false;
  *number = (uint32_t)value;
  *text = end + (ending != '\0');
  return true;
}

static bool read_registers(target_t *target, unsigned first, unsigned end, buffer_t *reply) {
  for (unsigned number = first; number < end; number++) {
    uint8_t bytes[4];
    target_read_register(target, number, bytes);
    link_append_hex(reply, bytes, target_register_size(number));
  }
  return true;
}

static bool read_register(target_t *target, const char *text, buffer_t *reply) {
  uint32_t number;
  return read_field(&text, '\0', &number) && number < TARGET_REGISTERS &&
         read_registers(target, number, number + 1, reply);
}

static bool write_register(target_t *target, const char *text) {
  uint32_t number;
  uint8_t bytes[4];
  if (!read_field(&text, '=', &number) || number >= TARGET_REGISTERS ||
      !link_read_hex(text, bytes, target_register_size(number)))
    return false;
  target_write_register(target, number, bytes);
  return true;
}

static bool read_memory(target_t *target, const char *text, buffer_t *reply) {
  uint32_t address, size;
  uint8_t bytes[MOST_BYTES];
  if (!read_field(&text, ',', &address) || !read_field(&text, '\0', &size)) return false;
  size_t count = target_read(target, address, bytes, size < MOST_BYTES ? size : MOST_BYTES);
  link_append_hex(reply, bytes, count);
  return count > 0;
}

static bool write_memory(target_t *target, const char *text) {
  uint32_t address, size;
  uint8_t bytes[MOST_BYTES];
  return read_field(&text, ',', &address) && read_field(&text, ':', &size) && size <= MOST_BYTES &&
         link_read_hex(text, bytes, size) && target_write(target, address, bytes, size);
}

static bool set_point(target_t *target, const char *text, bool is_set) {
  uint32_t kind, address, size;
  if (!read_field(&text, ',', &kind) || !read_field(&text, ',', &address) ||
      !read_field(&text, '\0', &size) || kind > WRITE_WATCH)
    return false;
  return kind == WRITE_WATCH ? target_set_watchpoint(target, address, size, is_set)
                             : target_set_breakpoint(target, address, is_set);
}

static bool monitor(gdb_t *gdb, const char *hex) {
  char command[MOST_BYTES] = {0};
  if (!link_read_hex(hex, command, strlen(hex) / 2)) return false;
  scoped_buffer_t text = {0};
  gdb_monitor(&gdb->target, command, &text);
  gdb_say(gdb, &text);
  return true;
}

static const char *after(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static const char *verdict(bool done) { return done ? "OK" : "E01"; }

static const char *query(gdb_t *gdb, const char *text, buffer_t *reply) {
  if (after(text, "Rcmd,")) return verdict(monitor(gdb, after(text, "Rcmd,")));
  if (after(text, "Supported"))
    buffer_printf(reply, "PacketSize=%x;ReverseStep+;ReverseContinue+", LINK_PACKET_BYTES - 1);
  /* So that quitting the debugger detaches, and does not kill. */
  return after(text, "Attached") ? "1" : buffer_text(reply);
}

static const char *data_or_error(bool done, const buffer_t *reply) {
  return done && !reply->failed ? buffer_text(reply) : verdict(false);
}

/* NULL if no reply is due yet. */
static const char *carry_out(gdb_t *gdb, char letter, const char *text, buffer_t *reply) {
  target_t *target = &gdb->target;
  switch (letter) {
  case '?': return gdb->stop_reply;
  case 'g': return data_or_error(read_registers(target, 0, TARGET_REGISTERS, reply), reply);
  case 'p': return data_or_error(read_register(target, text, reply), reply);
  case 'm': return data_or_error(read_memory(target, text, reply), reply);
  case 'P': return verdict(!target->timeline && write_register(target, text));
  case 'M': return verdict(!target->timeline && write_memory(target, text));
  case 'Z':
  case 'z': return verdict(set_point(target, text, letter == 'Z'));
  case 'q': return query(gdb, text, reply);
  case 'H': return "OK";
  case 'c':
  case 'C': /* The chip has no use for the signal that the capitals bring. */
  case 's':
  case 'S':
    target_resume(target, tolower(letter) == 's');
    gdb->state = GDB_RUNNING;
    return NULL;
  case 'b':
    target_resume(target, *text == 's');
    gdb->state = GDB_REVERSING;
    return NULL;
  case 'D': gdb->state = GDB_DETACHED; return "OK";
  case 'k': gdb->state = GDB_KILLED; return NULL;
  default: return "";
  }
}

void gdb_answer(gdb_t *gdb, const char *packet) {
  scoped_buffer_t reply = {0};
  const char *text = carry_out(gdb, packet[0], packet + 1, &reply);
  if (text) link_send(&gdb->link, text);
}

void gdb_say(gdb_t *gdb, const buffer_t *text) {
  enum { PART_BYTES = 256 };
  for (size_t at = 0; at < text->size; at += PART_BYTES) {
    scoped_buffer_t packet = {0};
    buffer_printf(&packet, "O");
    link_append_hex(&packet, text->data + at,
                    text->size - at < PART_BYTES ? text->size - at : PART_BYTES);
    link_send(&gdb->link, buffer_text(&packet));
  }
}
