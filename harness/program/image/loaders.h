/* The loader for each kind of game file. Each fills a blank image, names the file in its problems,
 * and on failure leaves the image for its caller to free. */
#pragma once

#include "program/image/image.h"

bool elf_load(image_t *image, const char *name, const void *bytes, size_t size, problem_t *problem);
bool hex_load(image_t *image, const char *name, const void *bytes, size_t size, problem_t *problem);
bool package_load(image_t *image, const char *name, const void *bytes, size_t size,
                  problem_t *problem);

/* Puts bytes in the flash. Those for the EEPROM and fuses are dropped, as an upload drops them. */
bool image_place(image_t *image, uint64_t address, const void *bytes, size_t size,
                 problem_t *problem);
