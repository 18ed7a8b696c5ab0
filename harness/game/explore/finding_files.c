#include "game/explore/finding_files.h"

#include <errno.h>
#include <string.h>

#include "machine/probe/fault.h"
#include "os/folder.h"

static path_t name_prefix(const char *game) {
  const char *name = path_name(game), *dot = strrchr(name, '.');
  return path_format("%.*s-", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

/* What follows "KIND-" and a number; or NULL. */
static const char *after_cause(const char *name, const char *kind) {
  size_t size = strlen(kind);
  if (strncmp(name, kind, size) != 0 || name[size] != '-') return NULL;
  size_t digits = strspn(name + size + 1, "0123456789abcdef");
  return digits && name[size + 1 + digits] == '.' ? name + size + 1 + digits : NULL;
}

/* The extension of a name that a search of this game gives, or NULL. */
static const char *extension_of(const finding_files_t *files, const char *name) {
  path_t prefix = name_prefix(files->game);
  if (strncmp(name, prefix.text, strlen(prefix.text)) != 0) return NULL;
  name += strlen(prefix.text);
  if (strcmp(name, "slowest.keys") == 0 || strcmp(name, "deepest.keys") == 0) return ".keys";
  const char *extension = after_cause(name, "hang");
  for (size_t i = 0; !extension && fault_names[i]; i++)
    extension = after_cause(name, fault_names[i]);
  return extension;
}

/* Both its name and its first bytes must say so. */
static bool is_ours(const finding_files_t *files, const char *path) {
  const char *extension = extension_of(files, path_name(path));
  const char *mark = !extension                        ? NULL
                     : strcmp(extension, ".keys") == 0 ? "# ardujig keys"
                     : strcmp(extension, ".lua") == 0  ? FINDING_SCENARIO_START
                                                       : NULL;
  char start[64];
  return mark && !file_is_link(path) && file_read_start(path, start, sizeof start) &&
         strncmp(start, mark, strlen(mark)) == 0;
}

static walk_t remove_if_stale(void *context, const folder_entry_t *entry) {
  const finding_files_t *files = context;
  bool is_kept =
      files->kept && strcmp(path_resolve(files->kept).text, path_resolve(entry->path).text) == 0;
  if (!is_kept && is_ours(files, entry->path)) file_remove(entry->path);
  return WALK_SKIP;
}

bool finding_files_open(finding_files_t *files, const char *reports, const char *game,
                        const char *kept, problem_t *problem) {
  *files = (finding_files_t){path_format("%s/explore", reports), .game = game, .kept = kept};
  if (!folder_make(files->folder.text) ||
      !lock_take(&files->lock, path_format("%s/.ardujig.lock", files->folder.text).text, true))
    return problem_set(problem, "%s: cannot write reports there: %s", files->folder.text,
                       strerror(errno));
  folder_walk(files->folder.text, remove_if_stale, files);
  return true;
}

void finding_files_close(finding_files_t *files) { lock_release(&files->lock); }

bool finding_files_claim(const finding_files_t *files, const char *cause, const char *extension,
                         path_t *path, problem_t *problem) {
  *path = path_format("%s/%s%s.%s", files->folder.text, name_prefix(files->game).text, cause,
                      extension);
  return (!file_exists(path->text) && !file_is_link(path->text)) || is_ours(files, path->text) ||
         problem_set(problem,
                     "%s: cannot write over a file that ardujig did not write; move it, or choose "
                     "another folder with --reports",
                     path->text);
}
