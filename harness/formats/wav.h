/* Sound as a WAV file: one channel of 16-bit samples. */
#pragma once

#include "base/buffer.h"

/* `wav` is a buffer_t, empty at first: this fits a probe's on_sample. Saving frees it. */
void wav_add_sample(void *wav, int16_t sample);
bool wav_save(buffer_t *wav, uint32_t samples_per_second, const char *path, problem_t *problem);
