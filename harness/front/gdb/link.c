#include "front/gdb/link.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BEAT_MS = 50, LINGER_MS = 1000, CTRL_C = 3, GONE = -1 };

static const int on = 1;

bool link_listen(link_t *link, uint16_t port, problem_t *problem) {
  *link = (link_t){.listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), .peer = -1};
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  if (link->listener < 0 ||
      setsockopt(link->listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      bind(link->listener, (struct sockaddr *)&address, size) != 0 ||
      listen(link->listener, 1) != 0 ||
      getsockname(link->listener, (struct sockaddr *)&address, &size) != 0)
    return problem_set(problem, "cannot listen on 127.0.0.1:%u: %s", port, strerror(errno));
  link->port = ntohs(address.sin_port);
  return true;
}

void link_beat(const link_t *link) {
  if (link->pulse.beat) link->pulse.beat(link->pulse.context);
}

static bool is_readable(const link_t *link, int socket, int wait_ms) {
  link_beat(link);
  return poll(&(struct pollfd){socket, POLLIN, 0}, 1, wait_ms) > 0;
}

/* The next byte, which stays in the inbox; or GONE. */
static int peek_byte(link_t *link) {
  while (link->peer >= 0 && link->taken == link->received) {
    if (!is_readable(link, link->peer, BEAT_MS)) continue;
    ssize_t size = recv(link->peer, link->inbox, sizeof link->inbox, 0);
    link->taken = 0;
    link->received = size > 0 ? (size_t)size : 0;
    if (size == 0 || (size < 0 && errno != EINTR)) link_hang_up(link);
  }
  return link->peer < 0 ? GONE : (uint8_t)link->inbox[link->taken];
}

static int take_byte(link_t *link) {
  int byte = peek_byte(link);
  link->taken += byte != GONE;
  return byte;
}

bool link_accept(link_t *link, problem_t *problem) {
  while (peek_byte(link) == GONE) {
    if (!is_readable(link, link->listener, BEAT_MS)) continue;
    link->peer = accept4(link->listener, NULL, NULL, SOCK_CLOEXEC);
    if (link->peer >= 0)
      setsockopt(link->peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    else if (errno != EINTR && errno != ECONNABORTED)
      return problem_set(problem, "cannot accept a debugger: %s", strerror(errno));
  }
  return true;
}

void link_linger(link_t *link) {
  if (link->peer >= 0 && is_readable(link, link->peer, LINGER_MS)) peek_byte(link);
}

void link_hang_up(link_t *link) {
  if (link->peer >= 0) close(link->peer);
  link->peer = -1;
  link->taken = link->received = 0;
  buffer_free(&link->last_sent);
}

void link_close(link_t *link) {
  link_hang_up(link);
  if (link->listener >= 0) close(link->listener);
}

static void send_text(link_t *link, const char *text) {
  for (size_t left = strlen(text); link->peer >= 0 && left > 0;) {
    ssize_t sent = send(link->peer, text, left, MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return; /* The next read finds the peer gone. */
    text += sent;
    left -= (size_t)sent;
  }
}

void link_send(link_t *link, const char *text) {
  uint8_t sum = 0;
  for (const char *at = text; *at; at++) sum += (uint8_t)*at;
  buffer_free(&link->last_sent);
  buffer_printf(&link->last_sent, "$%s#%02x", text, sum);
  send_text(link, buffer_text(&link->last_sent));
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
    if (byte == '-') send_text(link, buffer_text(&link->last_sent));
    if (byte != '$') continue;
    bool is_whole = read_packet(link, text);
    send_text(link, is_whole ? "+" : "-");
    if (is_whole) return true;
  }
  return false;
}

bool link_is_interrupted(link_t *link) {
  while (link->peer >= 0 && (link->taken < link->received || is_readable(link, link->peer, 0)))
    if (take_byte(link) == CTRL_C) return true;
  return link->peer < 0;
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
