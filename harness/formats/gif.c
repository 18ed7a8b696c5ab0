#include "formats/gif.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "formats/replacing.h"
#include "os/file.h"

enum {
  GREY_BITS = 4,
  GREYS = 1 << GREY_BITS,
  GREY_STEP = SHADE_LIT / (GREYS - 1),
  MOST_SCALE = 32,
  CYCLES_PER_TICK = CYCLES_PER_SECOND / 100, /* The format's unit of time. */
  LEAST_TICKS = 2,
  MOST_TICKS = UINT16_MAX,
};

struct gif {
  GifFileType *file;
  buffer_t bytes;
  int scale;
  /* A picture waits until the next one tells how long it lasts. */
  picture_t shown, waiting;
  bool any_shown, any_waiting;
  uint64_t waiting_since; /* In ticks. */
};

typedef struct {
  int left, top, right, bottom; /* The last two are one past. */
} box_t;

static int collect(GifFileType *file, const GifByteType *bytes, int size) {
  buffer_append(file->UserData, bytes, (size_t)size);
  return size;
}

static bool put_header(const gif_t *gif) {
  GifColorType greys[GREYS];
  for (int i = 0; i < GREYS; i++) memset(&greys[i], i * GREY_STEP, sizeof greys[i]);
  ColorMapObject palette = {.ColorCount = GREYS, .BitsPerPixel = GREY_BITS, .Colors = greys};
  static const char application[] = "NETSCAPE2.0", loop_forever[] = {1, 0, 0};
  EGifSetGifVersion(gif->file, true);
  return EGifPutScreenDesc(gif->file, SCREEN_WIDTH * gif->scale, SCREEN_HEIGHT * gif->scale, 8, 0,
                           &palette) &&
         EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
         EGifPutExtensionBlock(gif->file, sizeof application - 1, application) &&
         EGifPutExtensionBlock(gif->file, sizeof loop_forever, loop_forever) &&
         EGifPutExtensionTrailer(gif->file);
}

gif_t *gif_begin(int scale) {
  gif_t *gif = scale >= 1 && scale <= MOST_SCALE ? calloc(1, sizeof *gif) : NULL;
  if (!gif) return NULL;
  gif->scale = scale;
  gif->file = EGifOpen(&gif->bytes, collect, NULL);
  if (gif->file && put_header(gif)) return gif;
  gif_free(gif);
  return NULL;
}

static box_t changed_box(const gif_t *gif) {
  box_t box = {SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0};
  for (int y = 0; y < SCREEN_HEIGHT; y++) {
    for (int x = 0; x < SCREEN_WIDTH; x++) {
      if (gif->any_shown && gif->shown.shade[y][x] == gif->waiting.shade[y][x]) continue;
      if (x < box.left) box.left = x;
      if (x >= box.right) box.right = x + 1;
      if (y < box.top) box.top = y;
      box.bottom = y + 1;
    }
  }
  return box.right ? box : (box_t){0, 0, 1, 1};
}

static bool put_image(const gif_t *gif, int ticks) {
  GraphicsControlBlock control = {DISPOSE_DO_NOT, false, ticks, NO_TRANSPARENT_COLOR};
  GifByteType extension[4];
  int extension_size = (int)EGifGCBToExtension(&control, extension);
  box_t box = changed_box(gif);
  int scale = gif->scale, width = (box.right - box.left) * scale;
  bool good = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, extension_size, extension) &&
              EGifPutImageDesc(gif->file, box.left * scale, box.top * scale, width,
                               (box.bottom - box.top) * scale, false, NULL);
  for (int y = box.top; good && y < box.bottom; y++) {
    GifPixelType row[SCREEN_WIDTH * MOST_SCALE];
    for (int x = 0; x < width; x++)
      row[x] =
          (GifPixelType)((gif->waiting.shade[y][box.left + x / scale] + GREY_STEP / 2) / GREY_STEP);
    for (int copy = 0; good && copy < scale; copy++) good = EGifPutLine(gif->file, row, width);
  }
  return good;
}

static void show_waiting(gif_t *gif, uint64_t ticks) {
  while (ticks > 0) {
    uint64_t part = ticks > MOST_TICKS ? MOST_TICKS - LEAST_TICKS : ticks;
    if (!put_image(gif, (int)part)) gif->bytes.failed = true;
    gif->shown = gif->waiting;
    gif->any_shown = true;
    gif->waiting_since += part;
    ticks -= part;
  }
}

void gif_add(gif_t *gif, const picture_t *screen, uint64_t cycle) {
  uint64_t now = cycle / CYCLES_PER_TICK;
  if (!gif->any_waiting)
    gif->waiting_since = now;
  else if (memcmp(gif->waiting.shade, screen->shade, sizeof screen->shade) == 0)
    return;
  if (now >= gif->waiting_since + LEAST_TICKS) show_waiting(gif, now - gif->waiting_since);
  gif->waiting = *screen;
  gif->any_waiting = true;
}

bool gif_save(gif_t *gif, uint64_t cycle, const char *path, problem_t *problem) {
  uint64_t now = cycle / CYCLES_PER_TICK;
  bool lasted = gif->any_waiting && now >= gif->waiting_since + LEAST_TICKS;
  show_waiting(gif, lasted ? now - gif->waiting_since : LEAST_TICKS);
  if (!EGifCloseFile(gif->file, NULL)) gif->bytes.failed = true;
  gif->file = NULL;
  return replacing_is_safe(path, ".gif", problem) && file_write_buffer(path, &gif->bytes, problem);
}

void gif_free(gif_t *gif) {
  if (!gif) return;
  if (gif->file) EGifCloseFile(gif->file, NULL);
  buffer_free(&gif->bytes);
  free(gif);
}
