/* Plain charts, as SVG inside a page. The page's style gives the classes their colours. */
#pragma once

#include "base/buffer.h"

typedef struct {
  double left, right, top, bottom; /* The values at the edges. `top` may be the lesser. */
  const char *x_title, *y_title;
  bool keeps_shape; /* A unit is as long on one axis as on the other. */

  buffer_t *html;
  double x_scale, y_scale;
} chart_t;

/* Fill in the fields above the blank line. It draws the axes. */
void chart_begin(chart_t *chart, buffer_t *html);
void chart_end(chart_t *chart);

/* With no `xs`, the values are at 0, 1, 2 and so on. */
void chart_line(chart_t *chart, const char *class, const double *xs, const double *ys, int count);
void chart_ring(chart_t *chart, const char *class, double x, double y, const char *label);
/* Where a value lies in the picture. */
double chart_x(const chart_t *chart, double x);
double chart_y(const chart_t *chart, double y);
