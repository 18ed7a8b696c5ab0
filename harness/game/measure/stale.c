#include "game/measure/stale.h"

#include <string.h>

#include "base/text_set.h"
#include "game/measure/sources.h"
#include "os/file.h"
#include "os/system.h"
#include "program/dwarf/open.h"

enum { MOST_SOURCES = 4096, MOST_SOURCE_BYTES = 4 << 20, MOST_INDEX_BYTES = 64 << 20 };

/* How long a checkout may take, and how far another machine's clock may be ahead. */
static const uint64_t slack_ns = UINT64_C(120) * 1000 * 1000 * 1000;

/* Libraries and tools are installed at any time, and at the same paths on many machines. */
static bool is_games_own(const source_file_t *file, const char *here) {
  return path_is_absolute(file->path) && !source_is_of_toolchain(file) &&
         !source_is_of_library(file->path, here);
}

static void add_named_sources(const char *game, const char *here, text_set_t *sources) {
  image_t image;
  if (!image_load(&image, game, &(problem_t){0})) return;
  symbols_t *symbols = symbols_open_files(&image);
  const source_file_t *file;
  for (size_t i = 0; symbols && (file = symbols_file(symbols, i)); i++)
    if (is_games_own(file, here)) text_set_add(sources, file->path);
  symbols_close(symbols);
  image_free(&image);
}

/* Debug information does not name a header that has only macros. One that is included under a
 * condition may not have been read, and is left out. */
static void add_included(const char *path, text_set_t *sources) {
  scoped_buffer_t text = {0};
  if (!file_read(path, MOST_SOURCE_BYTES, &text, &(problem_t){0})) return;
  int conditions = 0;
  bool is_first = true;
  for (const char *at = buffer_text(&text); (at = strchr(at, '#')); is_first = false) {
    const char *start = at++;
    while (start > text.data && (start[-1] == ' ' || start[-1] == '\t')) start--;
    if (start > text.data && start[-1] != '\n') continue;
    at += strspn(at, " \t");
    bool is_guard = is_first && strncmp(at, "ifndef", strlen("ifndef")) == 0;
    if (strncmp(at, "if", strlen("if")) == 0 && !is_guard) conditions++;
    if (strncmp(at, "endif", strlen("endif")) == 0) conditions--;
    if (conditions > 0 || strncmp(at, "include", strlen("include")) != 0) continue;
    const char *name = at + strcspn(at, "\"<\n");
    if (*name++ != '"') continue;
    path_t header = path_beside(path, path_format("%.*s", (int)strcspn(name, "\"\n"), name).text);
    if (file_exists(header.text)) text_set_add(sources, path_resolve(header.text).text);
  }
}

/* In a submodule or a second work tree, .git is a file that names the folder. */
static path_t git_index(const char *git) {
  char link[PATH_BYTES];
  if (!file_read_start(git, link, sizeof link) || strncmp(link, "gitdir: ", 8) != 0)
    return path_format("%s/index", git);
  link[strcspn(link, "\r\n")] = '\0';
  return path_format("%s/index", path_beside(git, link + 8).text);
}

/* Git writes files in order of name, and its index last. So a committed ELF is a little older
 * than the sources that came with it. */
static bool came_in_one_checkout(const char *game, uint64_t source_ns) {
  path_t path = path_resolve(game);
  for (size_t length = strlen(path.text); length-- > 0;) {
    if (path.text[length] != '/') continue;
    path_t git = path_format("%.*s/.git", (int)length, path.text);
    if (!file_exists(git.text)) continue;
    path_t index = git_index(git.text);
    const char *name = path.text + length + 1;
    scoped_buffer_t entries = {0};
    return source_ns <= file_status(index.text).written_ns &&
           source_ns <= file_status(game).written_ns + slack_ns &&
           file_read(index.text, MOST_INDEX_BYTES, &entries, &(problem_t){0}) &&
           find_bytes(buffer_text(&entries), entries.size, name, strlen(name) + 1);
  }
  return false;
}

bool stale_describe(const char *game, buffer_t *text) {
  if (!path_has_extension(game, ".elf") || file_status(game).kind != FILE_REGULAR) return false;
  path_t here = path_resolve(".");
  scoped_text_set_t sources = {0};
  add_named_sources(game, here.text, &sources);

  const char *newest = NULL;
  uint64_t newest_ns = file_status(game).written_ns, latest_ns = clock_wall_ns() + slack_ns;
  for (size_t i = 0; i < sources.texts.count && i < MOST_SOURCES; i++) {
    const char *path = sources.texts.items[i].data;
    file_status_t status = file_status(path);
    if (status.kind != FILE_REGULAR) continue;
    add_included(path, &sources);
    if (status.written_ns <= newest_ns || status.written_ns > latest_ns) continue;
    newest = path;
    newest_ns = status.written_ns;
  }
  if (!newest || came_in_one_checkout(game, newest_ns)) return false;
  const char *below = path_below(here.text, newest);
  buffer_printf(text, "%s is older than its source %s; build it again to test your changes", game,
                below ? below : newest);
  return true;
}
