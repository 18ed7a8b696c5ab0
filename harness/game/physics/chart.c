#include "game/physics/chart.h"

#include <math.h>

enum {
  WIDTH = 480,
  HEIGHT = 200,
  WIDE = 1020,
  TALL = 420,
  LEFT = 56,
  TOP = 12,
  RIGHT = 20,
  BOTTOM = 40
};

double chart_x(const chart_t *chart, double x) { return LEFT + (x - chart->left) * chart->x_scale; }
double chart_y(const chart_t *chart, double y) { return TOP + (y - chart->top) * chart->y_scale; }

/* 1, 2 or 5 times a power of ten, and far enough apart to label. */
static double tick_step(double scale, double least_gap) {
  double least = least_gap / fabs(scale), power = pow(10, floor(log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_ticks(const chart_t *chart) {
  double step = fmax(1, tick_step(chart->x_scale, 50)), foot = chart_y(chart, chart->bottom);
  for (long i = lround(ceil(chart->left / step)); (double)i * step <= chart->right; i++) {
    double x = chart_x(chart, (double)i * step);
    buffer_printf(chart->html,
                  "<path class='grid' d='M%.1f %dV%.1f'/><text x='%.1f' y='%.1f' "
                  "text-anchor='middle'>%.10g</text>",
                  x, TOP, foot, x, foot + 15, (double)i * step);
  }
  step = tick_step(chart->y_scale, 28);
  for (long i = lround(ceil(fmin(chart->top, chart->bottom) / step));
       (double)i * step <= fmax(chart->top, chart->bottom); i++) {
    double y = chart_y(chart, (double)i * step);
    buffer_printf(chart->html,
                  "<path class='grid' d='M%d %.1fH%.1f'/><text x='%d' y='%.1f' "
                  "text-anchor='end'>%.10g</text>",
                  LEFT, y, chart_x(chart, chart->right), LEFT - 6, y + 4, (double)i * step);
  }
}

void chart_begin(chart_t *chart, buffer_t *html) {
  chart->html = html;
  if (chart->right <= chart->left) chart->right = chart->left + 1;
  if (chart->top == chart->bottom) chart->top++;
  chart->x_scale = (chart->keeps_shape ? WIDE : WIDTH) / (chart->right - chart->left);
  chart->y_scale = (chart->keeps_shape ? TALL : HEIGHT) / (chart->bottom - chart->top);
  if (chart->keeps_shape) {
    chart->x_scale = fmin(chart->x_scale, fabs(chart->y_scale));
    chart->y_scale = copysign(chart->x_scale, chart->y_scale);
  }
  double right = chart_x(chart, chart->right), foot = chart_y(chart, chart->bottom);
  buffer_printf(html, "<svg role='img' width='%.0f' viewBox='0 0 %.0f %.0f'>", right + RIGHT,
                right + RIGHT, foot + BOTTOM);
  draw_ticks(chart);
  buffer_printf(html,
                "<text x='%.0f' y='%.0f' text-anchor='middle'>%s</text>"
                "<text transform='translate(12 %.0f) rotate(-90)' text-anchor='middle'>%s</text>",
                (LEFT + right) / 2, foot + BOTTOM - 6, chart->x_title, (TOP + foot) / 2,
                chart->y_title);
}

void chart_end(chart_t *chart) { buffer_printf(chart->html, "</svg>\n"); }

void chart_line(chart_t *chart, const char *class, const double *xs, const double *ys, int count) {
  buffer_printf(chart->html, "<polyline class='%s' points='", class);
  for (int i = 0; i < count; i++)
    buffer_printf(chart->html, "%.1f,%.1f ", chart_x(chart, xs ? xs[i] : i), chart_y(chart, ys[i]));
  buffer_printf(chart->html, "'/>");
}

void chart_ring(chart_t *chart, const char *class, double x, double y, const char *label) {
  x = chart_x(chart, x);
  y = chart_y(chart, y);
  buffer_printf(
      chart->html,
      "<circle class='%s' cx='%.1f' cy='%.1f' r='6'/><text class='%s' x='%.1f' y='%.1f'>%s</text>",
      class, x, y, class, x + 9, y + 4, label);
}
