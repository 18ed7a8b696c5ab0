#include "os/socket.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "os/posix/flavour.h"

static const int on = 1;

int socket_listen(uint16_t *port, problem_t *problem) {
  int listener = socket(AF_INET, SOCK_STREAM, 0);
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, 1) != 0 ||
      getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
    problem_set(problem, "cannot listen on 127.0.0.1:%u: %s", *port, strerror(errno));
    socket_close(listener);
    return NO_SOCKET;
  }
  *port = ntohs(address.sin_port);
  return listener;
}

bool socket_accept(int listener, int *peer, problem_t *problem) {
  *peer = accept(listener, NULL, NULL);
  if (*peer >= 0) setsockopt(*peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return *peer >= 0 || errno == EINTR || errno == ECONNABORTED ||
         problem_set(problem, "cannot accept a debugger: %s", strerror(errno));
}

void socket_close(int socket) {
  if (socket != NO_SOCKET) close(socket);
}

bool socket_wait(int socket, int ms) {
  return poll(&(struct pollfd){socket, POLLIN, 0}, 1, ms) > 0;
}

size_t socket_receive(int socket, void *bytes, size_t room) {
  ssize_t size = UNTIL_DONE(recv(socket, bytes, room, 0));
  return size > 0 ? (size_t)size : 0;
}

void socket_send(int socket, const char *text) {
  for (ssize_t sent; *text; text += sent)
    if ((sent = UNTIL_DONE(send(socket, text, strlen(text), MSG_NOSIGNAL))) < 0) return;
}
