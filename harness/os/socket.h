/* TCP on the loopback address. A socket is a number, and NO_SOCKET is none. */
#pragma once

#include "base/problem.h"

enum { NO_SOCKET = -1 };

/* A port of 0 is replaced by one that is free. */
int socket_listen(uint16_t *port, problem_t *problem);
/* Leaves `*peer` as NO_SOCKET, and succeeds, if the caller went away again. */
bool socket_accept(int listener, int *peer, problem_t *problem);
void socket_close(int socket);

/* Whether there is something to receive or accept within that time. */
bool socket_wait(int socket, int ms);
/* Returns 0 once the peer has gone. */
size_t socket_receive(int socket, void *bytes, size_t room);
/* If it fails, the next receive finds the peer gone. */
void socket_send(int socket, const char *text);
