/* Stands in for the window in a build without SDL2. As none opens, the rest is never called. */
#include "front/play/window.h"

window_t *window_open(int scale, problem_t *problem) {
  (void)scale;
  problem_set(problem, "play needs SDL2, and this ardujig was built without it, as the Linux "
                       "download is. To get the window, build it from its sources: apt-get install "
                       "libsdl2-dev, and then sudo make prerequisites install.");
  return NULL;
}

void window_close(window_t *window) { (void)window; }

player_input_t window_listen(window_t *window, int ms) {
  (void)window, (void)ms;
  return (player_input_t){.quit = true};
}

void window_show(window_t *window, const panel_t *panel) { (void)window, (void)panel; }

void window_sound(window_t *window, const int16_t *samples, size_t count) {
  (void)window, (void)samples, (void)count;
}
