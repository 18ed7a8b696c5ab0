/* The piezo speaker between PC6 and PC7: measures its pitch, and samples its level. */
#include "machine/board/peripherals.h"

enum { FIRST_PIN = 6, HIGHEST_HERTZ = 20000, LOWEST_HERTZ = 15, HALF_SCALE = 12000 };

void speaker_follow_pins(board_t *board, uint8_t risen) {
  uint64_t now = board_time(board);
  for (unsigned i = 0; i < 2; i++) {
    unsigned bit = FIRST_PIN + i;
    if (!(risen & BIT(bit)) || !pins_is_output(board, PORT_C, bit) ||
        pins_hertz(board, PORT_C, bit) > 0)
      continue;
    speaker_pin_t *pin = &board->state.speaker.pins[i];
    if (pin->rises++ == 0) pin->first_rise = now;
    pin->last_interval = pin->last_rise ? now - pin->last_rise : 0;
    pin->last_rise = now;
  }
}

static bool is_audible(double hertz) { return hertz >= LOWEST_HERTZ && hertz <= HIGHEST_HERTZ; }

void speaker_note_timer_pitch(board_t *board) {
  if (!(board->io[DDRC] >> FIRST_PIN)) return; /* Neither pin is an output. */
  for (unsigned i = 2; i-- > 0;) {
    double hertz = pins_hertz(board, PORT_C, FIRST_PIN + i);
    if (is_audible(hertz)) board->state.speaker.timer_hertz = hertz;
  }
}

/* A note below the frame rate rises in only some frames. */
static double toggled_hertz(const speaker_pin_t *pin, uint64_t now) {
  if (pin->rises >= 2)
    return (double)CYCLES_PER_SECOND * (pin->rises - 1) /
           (double)(pin->last_rise - pin->first_rise);
  bool still_playing = pin->last_interval && now - pin->last_rise <= pin->last_interval;
  return still_playing ? CYCLES_PER_SECOND / (double)pin->last_interval : 0;
}

void speaker_finish_frame(board_t *board) {
  speaker_note_timer_pitch(board);
  double hertz = board->state.speaker.timer_hertz;
  for (unsigned i = 0; i < 2; i++) {
    speaker_pin_t *pin = &board->state.speaker.pins[i];
    if (!is_audible(hertz)) hertz = toggled_hertz(pin, board_time(board));
    pin->rises = 0;
  }
  board->state.speaker.last_frame_hertz = is_audible(hertz) ? hertz : 0;
  board->state.speaker.timer_hertz = 0;
}

/* A wave that is too fast to hear acts as its mean level, which is how PWM plays samples. */
static double level_of(board_t *board, unsigned bit) {
  if (!pins_is_output(board, PORT_C, bit)) return 0;
  if (pins_hertz(board, PORT_C, bit) > HIGHEST_HERTZ) return pins_duty(board, PORT_C, bit);
  return pins_level(board, PORT_C, bit);
}

uint64_t speaker_hash(board_t *board) {
  enum { STEPS = 1 << 16 };
  uint64_t hash = 0;
  for (unsigned bit = FIRST_PIN; bit < FIRST_PIN + 2; bit++) {
    bool is_output = pins_is_output(board, PORT_C, bit);
    uint64_t hertz = is_output ? (uint64_t)pins_hertz(board, PORT_C, bit) : 0;
    uint64_t duty = is_output ? (uint64_t)(STEPS * pins_duty(board, PORT_C, bit)) : 0;
    hash = random_mix(hash + (hertz << 32 | duty));
  }
  return hash;
}

int16_t speaker_sample(board_t *board) {
  return (int16_t)(HALF_SCALE * (level_of(board, FIRST_PIN) - level_of(board, FIRST_PIN + 1)));
}
