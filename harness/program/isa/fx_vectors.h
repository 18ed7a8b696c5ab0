/* How an FX game learns where its data and save are. A cart builder writes RETI and a page number
 * over two unused interrupt vectors. Without those, the game uses pages that were compiled in. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FX_PAGE_BYTES = 256 };

/* Byte addresses in a whole, 32 KB flash. */
typedef enum { FX_DATA_VECTOR = 0x14, FX_SAVE_VECTOR = 0x18 } fx_vector_t;

/* 0 if no page has been written there. */
uint16_t fx_vector_page(const uint8_t *flash, fx_vector_t vector);
void fx_vector_set(uint8_t *flash, fx_vector_t vector, uint16_t page);

/* Whether the program has code that reads the vector. */
bool fx_vector_is_read(const uint8_t *flash, fx_vector_t vector);
