#include "formats/wav.h"

#include "formats/replacing.h"
#include "os/file.h"

enum { HEADER_BYTES = 44, SAMPLE_BYTES = 2, FORMAT_BYTES = 16, FORMAT_PCM = 1, CHANNELS = 1 };

static char *put_number(char *at, uint32_t number, int size) {
  for (int i = 0; i < size; i++) *at++ = (char)(number >> 8 * i);
  return at;
}

static char *put_tag(char *at, const char *tag) {
  while (*tag) *at++ = *tag++;
  return at;
}

static void reserve_header(buffer_t *wav) {
  static const char blank[HEADER_BYTES];
  if (wav->size == 0) buffer_append(wav, blank, sizeof blank);
}

void wav_add_sample(void *wav, int16_t sample) {
  char encoded[SAMPLE_BYTES];
  put_number(encoded, (uint16_t)sample, SAMPLE_BYTES);
  reserve_header(wav);
  buffer_append(wav, encoded, sizeof encoded);
}

static void fill_header(char *at, uint32_t file_size, uint32_t samples_per_second) {
  at = put_number(put_tag(at, "RIFF"), file_size - 8, 4);
  at = put_number(put_tag(at, "WAVEfmt "), FORMAT_BYTES, 4);
  at = put_number(at, FORMAT_PCM, 2);
  at = put_number(at, CHANNELS, 2);
  at = put_number(at, samples_per_second, 4);
  at = put_number(at, samples_per_second * SAMPLE_BYTES, 4);
  at = put_number(at, SAMPLE_BYTES, 2);
  at = put_number(at, SAMPLE_BYTES * 8, 2);
  put_number(put_tag(at, "data"), file_size - HEADER_BYTES, 4);
}

bool wav_save(buffer_t *wav, uint32_t samples_per_second, const char *path, problem_t *problem) {
  reserve_header(wav);
  if (wav->size > UINT32_MAX)
    return problem_set(problem, "%s: cannot write: a WAV file holds at most 4 GiB", path);
  if (!wav->failed) fill_header(wav->data, (uint32_t)wav->size, samples_per_second);
  return replacing_is_safe(path, ".wav", problem) && file_write_buffer(path, wav, problem);
}
