#include "game/text/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { MOST_SCALE = 4, WIDEST_GAP = 3, LONGEST_WORD = SCREEN_WIDTH };

/* The rectangle of a glyph that capitals and digits fill. Only it must match exactly: below it, the
 * next line or a border may begin. */
typedef struct {
  int left, top, width, height;
} core_t;

typedef struct {
  int x, y, scale, advance; /* Of its first core, and in the screen's pixels. */
  bool is_dark;
  bool is_sure; /* It could hardly be a part of some drawing. */
  int length, ink;
  const glyph_t *glyphs[LONGEST_WORD];
} word_t;

typedef struct {
  const picture_t *picture;
  const font_t *font;
  core_t core;
  uint64_t lit[SCREEN_WIDTH], taken[SCREEN_WIDTH]; /* A bit for each row. */
  word_t *words;
  size_t count, capacity;
  bool failed;
} reading_t;

static uint64_t low_bits(int count) { return count < 64 ? (1ULL << count) - 1 : UINT64_MAX; }

static core_t find_core(const font_t *font) {
  uint32_t rows = 0, columns = 0;
  for (int has_capitals = 1; !rows && has_capitals >= 0; has_capitals--) {
    for (const glyph_t *glyph = font->glyphs; glyph < font->glyphs + font->count; glyph++) {
      char character = glyph->character;
      if (!isalnum(character) || (has_capitals && (islower(character) || character == 'Q')))
        continue;
      for (int x = 0; x < font->width; x++) {
        rows |= glyph->columns[x];
        columns |= (uint32_t)(glyph->columns[x] != 0) << x;
      }
    }
  }
  if (!rows) return (core_t){0, 0, font->width, font->height};
  int left = __builtin_ctz(columns), top = __builtin_ctz(rows);
  return (core_t){left, top, 32 - __builtin_clz(columns) - left, 32 - __builtin_clz(rows) - top};
}

/* ---- Characters ---- */

/* The ink of a column from row y down. Beyond the picture there is none. */
static uint64_t ink_at(const reading_t *reading, const word_t *style, int x, int y) {
  if (x < 0 || x >= reading->picture->width) return 0;
  uint64_t ink =
      (style->is_dark ? ~reading->lit[x] : reading->lit[x]) & low_bits(reading->picture->height);
  return y < 0 ? ink << -y : y < 64 ? ink >> y : 0;
}

static uint64_t core_ink_at(const reading_t *reading, const word_t *style, int x) {
  return ink_at(reading, style, x, style->y) & low_bits(reading->core.height * style->scale);
}

/* False if it is blank, or is not made of squares of the scale. */
static bool read_core(const reading_t *reading, const word_t *style, int x, uint32_t *columns) {
  uint64_t any = 0, square = low_bits(style->scale);
  for (int i = 0; i < reading->core.width; i++, x += style->scale) {
    uint64_t ink = core_ink_at(reading, style, x);
    for (int twin = 1; twin < style->scale; twin++)
      if (core_ink_at(reading, style, x + twin) != ink) return false;
    any |= ink;
    columns[i] = style->scale == 1 ? (uint32_t)ink : 0;
    for (int row = 0; style->scale > 1 && ink; row++, ink >>= style->scale) {
      if ((ink & square) != 0 && (ink & square) != square) return false;
      columns[i] |= (uint32_t)(ink & 1) << row;
    }
  }
  return any;
}

/* How many pixels the glyph has, if they are all there and its core has no others; otherwise 0. */
static int match(const reading_t *reading, const word_t *style, int x, const uint32_t *columns,
                 const glyph_t *glyph) {
  core_t core = reading->core;
  const uint32_t *own = glyph->columns + core.left;
  for (int i = 0; i < core.width; i++)
    if ((own[i] >> core.top & low_bits(core.height)) != columns[i]) return 0;
  int ink = 0;
  for (int i = 0; i < core.width; i++) {
    for (uint32_t rest = own[i]; rest; rest &= rest - 1, ink++) {
      int y = style->y + (__builtin_ctz(rest) - core.top) * style->scale;
      if (y < reading->picture->height && !(ink_at(reading, style, x + i * style->scale, y) & 1))
        return 0;
    }
  }
  return ink;
}

/* Unless the font leaves no gap, the column after it must be blank. */
static const glyph_t *glyph_at(const reading_t *reading, const word_t *style, int x, int *ink) {
  const font_t *font = reading->font;
  int end = x + reading->core.width * style->scale;
  bool has_gap = !font->advance || font->advance > reading->core.width;
  uint32_t columns[FONT_MOST_SIDE];
  *ink = 0;
  if (end > reading->picture->width || (has_gap && core_ink_at(reading, style, end)) ||
      !read_core(reading, style, x, columns))
    return NULL;
  const glyph_t *best = NULL;
  for (const glyph_t *glyph = font->glyphs; glyph < font->glyphs + font->count; glyph++) {
    int its_ink = match(reading, style, x, columns, glyph);
    if (its_ink > *ink) *ink = its_ink, best = glyph;
  }
  return best;
}

/* ---- Words ---- */

static int word_end(const reading_t *reading, const word_t *word) {
  return word->x + (word->length - 1) * word->advance + reading->core.width * word->scale;
}

static bool stands_clear(const reading_t *reading, const word_t *word) {
  uint64_t edges = 1 | 1ULL << (reading->core.height * word->scale + 1) % 64;
  for (int x = word->x - 1; x <= word_end(reading, word); x++)
    if (ink_at(reading, word, x, word->y - 1) & edges) return false;
  return !core_ink_at(reading, word, word->x - 1);
}

/* A bar or a box can look like one letter, and a fence like several of one. */
static bool is_sure(const reading_t *reading, const word_t *word) {
  const glyph_t *first = NULL;
  for (int i = 0; i < word->length; i++) {
    if (!isalnum(word->glyphs[i]->character)) continue;
    if (first && first != word->glyphs[i]) return true;
    first = word->glyphs[i];
  }
  return first && stands_clear(reading, word);
}

static void add_words_from(reading_t *reading, word_t *word) {
  int advance = reading->font->advance, width = reading->core.width;
  int least = advance ? advance : width + 1, most = advance ? advance : width + WIDEST_GAP;
  for (advance = least; advance <= most; advance++) {
    word->advance = advance * word->scale;
    word->length = word->ink = 0;
    const glyph_t *glyph;
    for (int ink;
         word->length < LONGEST_WORD &&
         (glyph = glyph_at(reading, word, word->x + word->length * word->advance, &ink));) {
      word->glyphs[word->length++] = glyph;
      word->ink += ink * word->scale * word->scale;
    }
    if (word->length == 0) return;
    if (word->length == 1 && advance > least) continue;
    word->is_sure = is_sure(reading, word);
    reading->failed |=
        !array_add(&reading->words, &reading->count, &reading->capacity, word, sizeof *word);
  }
}

static void find_words(reading_t *reading, int scale, bool is_dark) {
  word_t word = {.scale = scale, .is_dark = is_dark};
  for (word.y = 0; word.y + reading->core.height * scale <= reading->picture->height; word.y++)
    for (word.x = 0; word.x < reading->picture->width; word.x++) add_words_from(reading, &word);
}

/* ---- Choosing ---- */

static int compare_places(const void *left, const void *right) {
  const word_t *a = left, *b = right;
  return a->y != b->y ? COMPARE(a->y, b->y) : COMPARE(a->x, b->x);
}

static int compare_worth(const void *left, const void *right) {
  const word_t *a = left, *b = right;
  if (a->is_sure != b->is_sure) return COMPARE(b->is_sure, a->is_sure);
  if (a->ink != b->ink) return COMPARE(b->ink, a->ink);
  if (compare_places(a, b)) return compare_places(a, b);
  return a->advance != b->advance ? COMPARE(a->advance, b->advance)
                                  : COMPARE(a->is_dark, b->is_dark);
}

/* A mark such as ">" counts if it keeps to the grid of a word nearby on its line. */
static bool is_in_line_with(const reading_t *reading, const word_t *word, const word_t *other) {
  int gap =
      word->x > other->x ? word->x - word_end(reading, other) : other->x - word_end(reading, word);
  return other->is_sure && word->y == other->y && word->scale == other->scale &&
         word->is_dark == other->is_dark && (word->x - other->x) % other->advance == 0 &&
         gap < 3 * other->advance;
}

static bool take_place(reading_t *reading, const word_t *word) {
  uint64_t rows = low_bits(reading->core.height * word->scale) << word->y;
  for (int x = word->x; x < word_end(reading, word); x++)
    if (reading->taken[x] & rows) return false;
  for (int x = word->x; x < word_end(reading, word); x++) reading->taken[x] |= rows;
  return true;
}

static void choose_words(reading_t *reading) {
  qsort(reading->words, reading->count, sizeof *reading->words, compare_worth);
  size_t chosen = 0;
  for (const word_t *word = reading->words; word < reading->words + reading->count; word++) {
    bool counts = word->is_sure;
    for (size_t i = 0; !counts && i < chosen; i++)
      counts = is_in_line_with(reading, word, &reading->words[i]);
    if (counts && take_place(reading, word)) reading->words[chosen++] = *word;
  }
  reading->count = chosen;
  qsort(reading->words, reading->count, sizeof *reading->words, compare_places);
}

/* ---- Spelling ---- */

/* The first glyph of that shape which is a digit, or which is a letter; or NULL. */
static const glyph_t *twin_of(const font_t *font, const glyph_t *glyph, bool is_digit) {
  for (const glyph_t *twin = font->glyphs; twin < font->glyphs + font->count; twin++)
    if ((is_digit ? isdigit(twin->character) : isalpha(twin->character)) &&
        memcmp(twin->columns, glyph->columns, sizeof twin->columns) == 0)
      return twin;
  return NULL;
}

/* Small fonts draw O as 0, or S as 5. The nearest neighbour that can be only one kind decides. */
static char spell(const font_t *font, const word_t *word, int index) {
  const glyph_t *glyph = word->glyphs[index];
  const glyph_t *digit = twin_of(font, glyph, true), *letter = twin_of(font, glyph, false);
  if (!digit || !letter) return glyph->character;
  bool is_open[2] = {true, true};
  for (int step = 2; is_open[0] || is_open[1]; step++) {
    int side = step % 2, at = index + (side ? step / 2 : -(step / 2));
    is_open[side] &= at >= 0 && at < word->length && isalnum(word->glyphs[at]->character);
    if (!is_open[side]) continue;
    if (!twin_of(font, word->glyphs[at], true)) return letter->character;
    if (!twin_of(font, word->glyphs[at], false)) break;
  }
  return digit->character;
}

void font_read_screen(const picture_t *picture, const font_t *font, buffer_t *text) {
  reading_t reading = {picture, font, .core = find_core(font)};
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      reading.lit[x] |= (uint64_t)picture_is_lit(picture, x, y) << y;
  for (int scale = 1; scale <= MOST_SCALE; scale++) {
    find_words(&reading, scale, false);
    find_words(&reading, scale, true);
  }
  if (reading.count) choose_words(&reading);
  for (size_t i = 0; i < reading.count; i++) {
    const word_t *word = &reading.words[i];
    if (i > 0) buffer_printf(text, word->y == word[-1].y ? " " : "\n");
    for (int at = 0; at < word->length; at++) buffer_printf(text, "%c", spell(font, word, at));
  }
  text->failed |= reading.failed;
  free(reading.words);
}
