/* Recorded inputs, and the .keys files that hold them. */
#pragma once

#include "base/arduboy.h"
#include "base/message.h"

typedef enum { KEYS_FRAMES, KEYS_MS } keys_unit_t;

typedef struct {
  uint32_t length;
  keys_unit_t unit;
  uint8_t buttons; /* Bit n is button_t n. */
} keys_step_t;

/* Start from `keys_t keys = {0}`. */
typedef struct {
  keys_step_t *steps;
  size_t count, capacity;
} keys_t;

/* Joins the step to the last one if they differ only in length, and drops an empty one. False when
 * memory runs out. */
bool keys_append(keys_t *keys, keys_step_t step);
bool keys_extend(keys_t *keys, const keys_t *more);
/* Unpacks into empty keys. False when memory runs out. */
bool keys_transfer(message_t *message, keys_t *keys);
bool keys_are_equal(const keys_t *a, const keys_t *b);
void keys_free(keys_t *keys);
#define scoped_keys_t keys_t __attribute__((cleanup(keys_free)))

/* How long the keys last, with 16 ms counted as a frame. */
uint64_t keys_frames(const keys_t *keys);
static inline uint64_t keys_frames_in_ms(uint64_t ms) { return (ms + 15) / 16; }

/* On failure the keys are left empty. A file with no steps is refused, though a text is not. `name`
 * stands for the file in messages. */
bool keys_load(keys_t *keys, const char *path, problem_t *problem);
bool keys_parse(keys_t *keys, const char *name, const char *text, size_t size, problem_t *problem);
bool keys_save(const keys_t *keys, const char *path, problem_t *problem);
void keys_format(const keys_t *keys, buffer_t *text);

/* The button_t of "up", "down", "left", "right", "a" or "b" in any case; otherwise -1. */
int keys_button_named(const char *name, problem_t *problem);
/* The set of those in a list, which may be empty. */
bool keys_buttons_listed(const char *list, const char *separators, uint8_t *buttons,
                         problem_t *problem);

/* "left+down", or "" for none. */
typedef struct {
  char text[32];
} keys_label_t;
keys_label_t keys_label(uint8_t buttons);

/* Takes labels. Appends ", holding left since frame 12"; or with nothing held, ", after releasing
 * left at frame 12"; or nothing, if no button has been pressed. */
void keys_describe_holding(const char *held, const char *before, uint64_t since, buffer_t *text);
