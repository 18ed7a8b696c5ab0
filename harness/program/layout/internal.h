#pragma once

#include "program/layout/layout.h"

/* Fills in the constants, once the globals are there. False when memory runs out. */
bool layout_find_constants(layout_t *layout, const image_t *image);
