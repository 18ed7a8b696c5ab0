/* Packets to and from one debugger at a time: "$text#checksum", each acknowledged with '+'. */
#pragma once

#include "front/gdb/gdb.h"

enum { LINK_PACKET_BYTES = 4096 };

typedef struct {
  int listener, peer; /* Sockets, or NO_SOCKET. */
  uint16_t port;
  heartbeat_t heartbeat;
  char inbox[LINK_PACKET_BYTES];
  size_t taken, received;
  buffer_t last_sent;
} link_t;

bool link_listen(link_t *link, uint16_t port, problem_t *problem);
/* Waits for a peer that says something. One that only knocks, to see if the port is open, is let
 * go. */
bool link_accept(link_t *link, problem_t *problem);
/* Gives the peer a moment to acknowledge the last packet, which it would else lose with the line.
 */
void link_linger(link_t *link);
void link_hang_up(link_t *link);
void link_close(link_t *link);

/* Waits for a packet, and gives its text. One that is too long comes as "". False once the peer
 * has gone. */
bool link_receive(link_t *link, char text[LINK_PACKET_BYTES]);
void link_send(link_t *link, const char *text);

/* Without waiting: whether the peer has sent Ctrl-C, or has gone. */
bool link_is_interrupted(link_t *link);

void link_append_hex(buffer_t *text, const void *bytes, size_t size);
/* False unless the text is exactly `size` bytes in hexadecimal. */
bool link_read_hex(const char *text, void *bytes, size_t size);
