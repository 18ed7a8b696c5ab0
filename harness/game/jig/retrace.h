/* Gives one build of a game the buttons, pokes and resets that another build has had. */
#pragma once

#include "game/jig/jig.h"

/* Takes `follower` back to power-on and through the leader's history, or as far as it can run. A
 * poke goes to the variable of the same name. False if the two were not started alike, or if the
 * history holds what another build cannot repeat, such as a call. */
bool jig_retrace(jig_t *follower, jig_t *leader, heartbeat_t heartbeat);

/* Changes an address of `from` to that of the same byte of the same variable in `to`. One that is
 * in no variable stays. False if `to` has no variable of that name and size. */
bool jig_same_place(jig_t *from, jig_t *to, space_t space, uint32_t *address);
