/* A callback by which a slow call tells a watchdog that it is still making progress. It may be
 * empty. */
#pragma once

typedef struct {
  void (*beat)(void *context);
  void *context;
} heartbeat_t;

static inline void heartbeat_beat(heartbeat_t heartbeat) {
  if (heartbeat.beat) heartbeat.beat(heartbeat.context);
}
