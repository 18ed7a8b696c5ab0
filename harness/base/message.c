#include "base/message.h"

#include <string.h>

void message_bytes(message_t *message, void *bytes, size_t size) {
  if (message->out) {
    buffer_append(message->out, bytes, size);
  } else {
    memcpy(bytes, message->in, size);
    message->in += size;
  }
}

void message_text(message_t *message, const char **text) {
  size_t size = message->out && *text ? strlen(*text) + 1 : 0;
  message_value(message, &size);
  if (message->out) {
    buffer_append(message->out, *text, size);
  } else {
    *text = size ? message->in : NULL;
    message->in += size;
  }
}
