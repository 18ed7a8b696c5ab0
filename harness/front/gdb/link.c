#include "front/gdb/link.h"

#include <stdlib.h>
#include <string.h>

#include "os/socket.h"

enum { BEAT_MS = 50, LINGER_MS = 1000, CTRL_C = 3, GONE = -1 };

bool link_listen(link_t *link, uint16_t port, problem_t *problem) {
  *link = (link_t){.peer = NO_SOCKET, .port = port};
  link->listener = socket_listen(&link->port, problem);
  return link->listener != NO_SOCKET;
}

static bool is_readable(const link_t *link, int socket, int wait_ms) {
  heartbeat_beat(link->heartbeat);
  return socket_wait(socket, wait_ms);
}

/* The next byte, which stays in the inbox; or GONE. */
static int peek_byte(link_t *link) {
  while (link->peer != NO_SOCKET && link->taken == link->received) {
    if (!is_readable(link, link->peer, BEAT_MS)) continue;
    link->taken = 0;
    link->received = socket_receive(link->peer, link->inbox, sizeof link->inbox);
    if (link->received == 0) link_hang_up(link);
  }
  return link->peer == NO_SOCKET ? GONE : (uint8_t)link->inbox[link->taken];
}

static int take_byte(link_t *link) {
  int byte = peek_byte(link);
  link->taken += byte != GONE;
  return byte;
}

bool link_accept(link_t *link, problem_t *problem) {
  while (peek_byte(link) == GONE)
    if (is_readable(link, link->listener, BEAT_MS) &&
        !socket_accept(link->listener, &link->peer, problem))
      return false;
  return true;
}

void link_linger(link_t *link) {
  if (link->peer != NO_SOCKET && is_readable(link, link->peer, LINGER_MS)) peek_byte(link);
}

void link_hang_up(link_t *link) {
  socket_close(link->peer);
  link->peer = NO_SOCKET;
  link->taken = link->received = 0;
  buffer_free(&link->last_sent);
}

void link_close(link_t *link) {
  link_hang_up(link);
  socket_close(link->listener);
}

void link_send(link_t *link, const char *text) {
  uint8_t sum = 0;
  for (const char *at = text; *at; at++) sum += (uint8_t)*at;
  buffer_free(&link->last_sent);
  buffer_printf(&link->last_sent, "$%s#%02x", text, sum);
  socket_send(link->peer, buffer_text(&link->last_sent));
}

/* Reads on from a '$', and returns whether the checksum is right. */
static bool read_packet(link_t *link, char text[LINK_PACKET_BYTES]) {
  size_t length = 0;
  uint8_t sum = 0, claimed;
  for (int byte; (byte = take_byte(link)) != '#' && byte != GONE; length++) {
    sum += (uint8_t)byte;
    if (length < LINK_PACKET_BYTES) text[length] = (char)byte;
  }
  text[length < LINK_PACKET_BYTES ? length : 0] = '\0';
  char digits[3] = {0};
  for (int i = 0; i < 2; i++) digits[i] = (char)take_byte(link);
  return link_read_hex(digits, &claimed, 1) && claimed == sum;
}

bool link_receive(link_t *link, char text[LINK_PACKET_BYTES]) {
  for (int byte; (byte = take_byte(link)) != GONE;) {
    if (byte == '-') socket_send(link->peer, buffer_text(&link->last_sent));
    if (byte != '$') continue;
    bool is_whole = read_packet(link, text);
    socket_send(link->peer, is_whole ? "+" : "-");
    if (is_whole) return true;
  }
  return false;
}

bool link_is_interrupted(link_t *link) {
  while (link->peer != NO_SOCKET &&
         (link->taken < link->received || is_readable(link, link->peer, 0)))
    if (take_byte(link) == CTRL_C) return true;
  return link->peer == NO_SOCKET;
}

void link_append_hex(buffer_t *text, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) buffer_printf(text, "%02x", ((const uint8_t *)bytes)[i]);
}

bool link_read_hex(const char *text, void *bytes, size_t size) {
  if (strspn(text, "0123456789abcdefABCDEF") != 2 * size || text[2 * size]) return false;
  for (size_t i = 0; i < size; i++)
    ((uint8_t *)bytes)[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
  return true;
}
