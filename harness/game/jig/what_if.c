#include "game/jig/what_if.h"

#include <stdlib.h>

#include "game/jig/internal.h"

struct what_if {
  jig_t *jig;
  detour_t detour;
};

what_if_t *what_if_begin(jig_t *jig) {
  what_if_t *what_if = malloc(sizeof *what_if);
  if (what_if && detour_begin(jig, &what_if->detour)) {
    what_if->jig = jig;
    return what_if;
  }
  free(what_if);
  return NULL;
}

void what_if_end(what_if_t *what_if) {
  if (what_if) detour_end(what_if->jig, &what_if->detour);
  free(what_if);
}
