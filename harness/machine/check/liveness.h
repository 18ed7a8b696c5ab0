/* Whether a register's tag can still matter, so that an engine need not keep up those that cannot.
 */
#pragma once

#include "machine/check/code.h"

/* Whether the tags of these registers, a bit for each, may be looked at before they are replaced,
 * when the program goes on from this word. True if it cannot soon tell. */
bool liveness_needs_tags(const uint8_t *flash, const code_note_t *notes, unsigned word,
                         uint32_t registers);
