/* For qsort: -1, 0 or 1 as `a` is less than, equal to or greater than `b`. */
#pragma once

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
