#include "os/socket.h"

#include <string.h>
#include <winsock2.h>

static const int on = 1;

static bool turn_on(SOCKET socket, int level, int option) {
  return setsockopt(socket, level, option, (const char *)&on, sizeof on) == 0;
}

static bool explain(problem_t *problem) {
  int error = WSAGetLastError();
  return error == WSAEADDRINUSE ? problem_append(problem, "Address already in use")
                                : problem_append(problem, "error %d", error);
}

int socket_listen(uint16_t *port, problem_t *problem) {
  WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
  SOCKET listener = WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0, WSA_FLAG_NO_HANDLE_INHERIT);
  struct sockaddr_in address = {
      .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  int size = sizeof address;
  if (listener == INVALID_SOCKET || bind(listener, (struct sockaddr *)&address, size) != 0 ||
      listen(listener, 1) != 0 || getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
    problem_set(problem, "cannot listen on 127.0.0.1:%u: ", *port);
    explain(problem);
    socket_close((int)listener);
    return NO_SOCKET;
  }
  *port = ntohs(address.sin_port);
  return (int)listener;
}

bool socket_accept(int listener, int *peer, problem_t *problem) {
  *peer = (int)accept((SOCKET)listener, NULL, NULL);
  if (*peer != NO_SOCKET) turn_on((SOCKET)*peer, IPPROTO_TCP, TCP_NODELAY);
  return *peer != NO_SOCKET || WSAGetLastError() == WSAECONNRESET ||
         problem_set(problem, "cannot accept a debugger: ") || explain(problem);
}

void socket_close(int socket) {
  if (socket != NO_SOCKET) closesocket((SOCKET)socket);
}

bool socket_wait(int socket, int ms) {
  return WSAPoll(&(WSAPOLLFD){(SOCKET)socket, POLLRDNORM, 0}, 1, ms) > 0;
}

size_t socket_receive(int socket, void *bytes, size_t room) {
  int size = recv((SOCKET)socket, bytes, (int)room, 0);
  return size > 0 ? (size_t)size : 0;
}

void socket_send(int socket, const char *text) {
  for (int sent; *text; text += sent)
    if ((sent = send((SOCKET)socket, text, (int)strlen(text), 0)) < 0) return;
}
