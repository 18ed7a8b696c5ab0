/* After a near miss, comes to the same place again at lower speeds. */
#pragma once

#include "game/explore/walker.h"

/* Goes back a little way along the walker's path, brakes for longer and longer, and each time
 * carries on. Returns the first finding, with the walker there; otherwise it may be anywhere. */
turn_result_t retry_slower(walker_t *walker);
