/* Reads the text on a screen. A character is read only where its pixels are exactly its glyph's:
 * lit on dark or dark on lit, at any place, and up to 4 times as large.
 *
 *   every place ──▶ characters ──▶ words, which are evenly spaced ──▶ the best that do not overlap
 */
#pragma once

#include "formats/picture.h"
#include "game/text/font.h"

/* Appends the lines from the top, with a line feed between them and one space between words. */
void font_read_screen(const picture_t *picture, const font_t *font, buffer_t *text);
