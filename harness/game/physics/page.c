/* The page of a study: one file, with no script. */
#include <math.h>
#include <string.h>

#include "formats/base64.h"
#include "formats/escape.h"
#include "formats/raster.h"
#include "game/physics/chart.h"
#include "game/physics/study.h"
#include "os/file.h"

static const unsigned char style[] = {
#include "physics-style.inc"
};

static void add_text(buffer_t *html, const char *before, const char *text, const char *after) {
  buffer_printf(html, "%s", before);
  escape_bytes(html, ESCAPE_XML, text, strlen(text));
  buffer_printf(html, "%s", after);
}

static bool add_picture(buffer_t *html, const char *path, const char *caption, problem_t *problem) {
  scoped_buffer_t png = {0};
  if (!file_read(path, RASTER_FILE_LIMIT, &png, problem)) return false;
  buffer_printf(html, "<figure><img alt='The screen' src='data:image/png;base64,");
  base64_encode(html, png.data, png.size);
  add_text(html, "'><figcaption>", caption, "</figcaption></figure>\n");
  return true;
}

static void add_table(buffer_t *html, const feel_figure_t *figures, const void *feel) {
  buffer_printf(html, "<table>");
  for (const feel_figure_t *figure = figures; figure->name; figure++) {
    double value = feel_value(figure, feel);
    buffer_printf(html, "<tr><th>%s<td>", figure->name);
    if (!isnan(value)) buffer_printf(html, "%g ", flaw_round(value));
    add_text(html, "<span>", isnan(value) ? "not measured here" : feel_unit(figure, value),
             "</span>");
  }
  buffer_printf(html, "</table>\n");
}

static double highest(const double *values, int count) {
  double most = 0;
  for (int i = 0; i < count; i++) most = fmax(most, values[i]);
  return most;
}

static void add_run(buffer_t *html, const run_feel_t *run) {
  double steps[LONGEST_RUN + 1] = {0};
  memcpy(steps + 1, run->steps, sizeof run->steps);
  buffer_printf(html, "<section class='panel'><h3>Run</h3><figure>");
  chart_t chart = {0,
                   run->step_count,
                   highest(run->steps, run->step_count) * 1.1,
                   0,
                   .x_title = "frames from rest",
                   .y_title = "pixels in the frame"};
  chart_begin(&chart, html);
  chart_line(&chart, "main", NULL, steps, run->step_count + 1);
  chart_end(&chart);
  buffer_printf(html, "<figcaption>The run-up</figcaption></figure>");
  add_table(html, run_figures, run);
  buffer_printf(html, "</section>\n");
}

static void add_jump(buffer_t *html, const jump_feel_t *jump) {
  const arc_t *held = &jump->held, *running = &jump->running;
  buffer_printf(html, "<section class='panel'><h3>Jump, with %s</h3><figure>",
                keys_label(jump->button).text);
  chart_t chart = {0, held->frames,        held->peak * 1.1,
                   0, .x_title = "frames", .y_title = "height in pixels"};
  chart_begin(&chart, html);
  chart_line(&chart, "other", NULL, jump->tapped.height, jump->tapped.frames + 1);
  chart_line(&chart, "main", NULL, held->height, held->frames + 1);
  chart_end(&chart);
  buffer_printf(html,
                "<figcaption>From rest: <b class='main'>held</b> and <b class='other'>tapped</b>"
                "</figcaption></figure>");
  add_table(html, jump_figures, jump);
  if (running->frames) {
    buffer_printf(html, "<figure>");
    chart = (chart_t){0,
                      jump->reach,
                      running->peak * 1.1,
                      0,
                      .x_title = "pixels along",
                      .y_title = "height in pixels"};
    chart_begin(&chart, html);
    chart_line(&chart, "main", running->distance, running->height, running->frames + 1);
    chart_end(&chart);
    buffer_printf(html, "<figcaption>From a run</figcaption></figure>");
  }
  buffer_printf(html, "</section>\n");
}

static chart_t frame_map(const study_t *study) {
  enum { MARGIN = 4 };
  double left = study->start.x, right = left, least = study->start.y, most = least;
  for (const spot_t *spot = study->spots; spot < study->spots + study->spot_count; spot++) {
    left = fmin(left, spot->x);
    right = fmax(right, spot->x + SPOT_SIZE);
    least = fmin(least, spot->y);
    most = fmax(most, spot->y + SPOT_SIZE);
  }
  bool is_y_up = study->body.is_y_up;
  return (chart_t){left - MARGIN,
                   right + MARGIN,
                   is_y_up ? most + MARGIN : least - MARGIN,
                   is_y_up ? least - MARGIN : most + MARGIN,
                   "x",
                   "y",
                   .keeps_shape = true};
}

static void add_map(buffer_t *html, const study_t *study) {
  buffer_printf(html, "<section class='panel'><h3>Where the body has been</h3><figure>");
  chart_t chart = frame_map(study);
  chart_begin(&chart, html);
  double size = fmax(1.5, SPOT_SIZE * chart.x_scale);
  buffer_printf(html, "<path class='spots' d='");
  for (const spot_t *spot = study->spots; spot < study->spots + study->spot_count; spot++)
    buffer_printf(html, "M%.1f %.1fh%.1fv%.1fh-%.1fz", chart_x(&chart, spot->x),
                  chart_y(&chart, spot->y + (study->body.is_y_up ? SPOT_SIZE : 0.0F)), size, size,
                  size);
  buffer_printf(html, "'/>");
  chart_ring(&chart, "good", study->start.x, study->start.y, "start");
  for (size_t i = 0; i < study->finding_count; i++) {
    const flaw_t *flaw = &study->findings[i].flaw;
    chart_ring(&chart, "bad", flaw->x, flaw->y, flaw_names[flaw->kind]);
  }
  chart_end(&chart);
  buffer_printf(html, "<figcaption>");
  explore_describe_tally(&study->tally, html);
  buffer_printf(
      html,
      ". Rooms that share coordinates lie over each other.</figcaption></figure></section>\n");
}

static bool add_findings(buffer_t *html, const study_t *study, problem_t *problem) {
  buffer_printf(html, "<section class='panel'><h3>Findings</h3>");
  if (study->finding_count == 0)
    buffer_printf(html, "<p>No snag or pop was found, which is no proof that there is none.");
  for (size_t i = 0; i < study->finding_count; i++) {
    const study_finding_t *finding = &study->findings[i];
    scoped_buffer_t caption = {0};
    flaw_describe(&finding->flaw, &study->body, &caption);
    buffer_printf(&caption, ". To repeat it, run %s", finding->scenario.text);
    if (!add_picture(html, finding->picture.text, buffer_text(&caption), problem)) return false;
  }
  buffer_printf(html, "</section>\n");
  return true;
}

static bool add_all(buffer_t *html, const study_t *study, problem_t *problem) {
  const char *name = path_name(study->plan->game);
  add_text(html,
           "<!DOCTYPE html>\n<html lang='en'><meta charset='utf-8'>"
           "<meta name='viewport' content='width=device-width'><title>Physics of ",
           name, "</title>\n<style>");
  buffer_append(html, style, sizeof style);
  buffer_printf(html, "</style>\n<header><h1>ardujig</h1></header>\n<main><h2>");
  if (study->finding_count)
    buffer_printf(html, "<span class='pill bad'>%zu finding%s</span>", study->finding_count,
                  PLURAL(study->finding_count));
  add_text(html, "Physics of ", name, "</h2>\n<section class='panel'><h3>Body</h3>");
  scoped_buffer_t body = {0};
  study_format_body(study, &body);
  add_text(html, "<pre>", buffer_text(&body), "</pre>");
  const char *caption = study->location.has_box
                            ? "The start of play. The frame is round what moves with the body."
                            : "The start of play";
  if (!add_picture(html, study->screen_path.text, caption, problem)) return false;
  buffer_printf(html, "</section>\n");
  if (study->has_run) add_run(html, &study->run);
  if (study->jump.button) add_jump(html, &study->jump);
  if (!study->body.has_y) return true;
  add_map(html, study);
  return add_findings(html, study, problem);
}

bool study_write_page(const study_t *study, problem_t *problem) {
  scoped_buffer_t html = {0};
  if (!add_all(&html, study, problem)) return false;
  buffer_printf(&html, "</main>\n");
  return file_write_buffer(study->page_path.text, &html, problem);
}
