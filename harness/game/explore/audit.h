/* Plays the inputs that a search kept once more, with the checker on. */
#pragma once

#include "game/explore/archive.h"
#include "game/explore/findings.h"

/* Takes the paths to the findings first, then those in the archive. Paths that begin alike are
 * played once as far as they agree. If that takes few frames, random inputs follow. */
void audit(findings_t *findings, const archive_t *archive, random_t *random);
