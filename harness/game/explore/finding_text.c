/* What a search did and found, in words. */
#include <inttypes.h>

#include "formats/text.h"
#include "game/explore/explore.h"

void explore_describe_tally(const explore_tally_t *tally, buffer_t *text) {
  buffer_printf(text, "%" PRIu64 " frame%s tried, up to %" PRIu64 " deep: ", tally->frames,
                PLURAL(tally->frames), tally->deepest);
  if (tally->cells) buffer_printf(text, "%" PRIu64 " cell%s, ", tally->cells, PLURAL(tally->cells));
  buffer_printf(text, "%" PRIu64 " branch directions, %" PRIu64 " compared values", tally->branches,
                tally->values);
  if (tally->checked_frames)
    buffer_printf(text, "; %" PRIu64 " frame%s checked", tally->checked_frames,
                  PLURAL(tally->checked_frames));
}

void explore_describe_size(const finding_t *finding, buffer_t *text) {
  buffer_printf(text, "%" PRIu64 " frame%s and %" PRIu64 " press%s", finding->frames,
                PLURAL(finding->frames), finding->presses, finding->presses == 1 ? "" : "es");
}

void explore_format_keys(const keys_t *keys, buffer_t *text) {
  scoped_buffer_t file = {0};
  keys_format(keys, &file);
  buffer_printf(text, "[[\n");
  for (text_line_t line = text_lines(file.data, file.size); text_next_line(&line);)
    if (*line.start != '#') text_indent(text, "    ", line.start, line.size);
  buffer_printf(text, "  ]]");
  text->failed |= file.failed;
}

void explore_format_play(const keys_t *keys, buffer_t *text) {
  buffer_printf(text, "  game:play ");
  explore_format_keys(keys, text);
  buffer_printf(text, "\n");
}
