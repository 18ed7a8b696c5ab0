/* The ways of executing a game. All give the same cycles and bytes. */
#pragma once

typedef enum {
  ENGINE_FAST,      /* Translates to host code. */
  ENGINE_REFERENCE, /* Has simavr interpret it. */
  ENGINE_PORTABLE,  /* Interprets it, decoded in advance. */
} engine_t;
