/* What outputs.c can be told to do. The tests that drive it include this too. */
#pragma once

typedef enum {
  QUIET,
  LED_BY_PINS,
  LED_BY_PWM,
  TONE_BY_TIMER3,
  TONE_BY_TIMER4,
  TONE_BY_INTERRUPT,
  LEVEL_BY_PWM,
  GREY_PLANES,
  CHATTER,
} act_t;
