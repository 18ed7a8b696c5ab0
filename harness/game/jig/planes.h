/* What the eye sees of a greyscale game, which shows two or three pictures (planes) in turn: the
 * blend of its latest frames. Any other game is seen one frame at a time. */
#pragma once

#include "game/jig/jig.h"

/* A whole number of rounds of both two planes and three. */
enum { PLANES_USUAL = 6 };

typedef struct planes planes_t;

/* Blends `count` frames; with 0, PLANES_USUAL while the game is greyscale, and otherwise one. NULL
 * when memory runs out. Release it with free. */
planes_t *planes_open(unsigned count);
/* Call it as each frame ends. */
void planes_add(planes_t *planes, const jig_t *jig);
/* With no frame added, it gives the screen as it is. */
void planes_blend(const planes_t *planes, const jig_t *jig, picture_t *picture);
/* As 0.1.0 blended them, which its goldens hold. */
void planes_blend_by_contrast_alone(const planes_t *planes, const jig_t *jig, picture_t *picture);
