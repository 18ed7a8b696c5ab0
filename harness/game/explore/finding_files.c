#include "game/explore/finding_files.h"

#include <errno.h>
#include <string.h>

#include "base/array.h"
#include "os/folder.h"

static bool is_numbered(const char *ending, const char *kind) {
  path_t start = path_format("-%s-", kind);
  size_t size = strlen(start.text);
  if (strncmp(ending, start.text, size) != 0) return false;
  size_t digits = strspn(ending + size, "0123456789abcdef");
  return digits && ending + size + digits == strrchr(ending, '.');
}

static bool has_our_name(const finding_files_t *files, const char *name) {
  if (strncmp(name, files->stem.text, strlen(files->stem.text)) != 0) return false;
  const char *ending = name + strlen(files->stem.text);
  for (const char *const *fixed = files->names->fixed; *fixed; fixed++)
    if (strcmp(ending, *fixed) == 0) return true;
  for (const char *const *kind = files->names->kinds; *kind; kind++)
    if (is_numbered(ending, *kind)) return true;
  return false;
}

/* Both its name and its first bytes must say so. The recording beside a picture vouches for it. */
static bool is_ours(const finding_files_t *files, const char *path) {
  static const struct {
    const char *extension, *mark;
  } marks[] = {{".keys", "# ardujig keys"},
               {".lua", "\",\n  { firmware = "},
               {".html", "<title>Physics of "},
               {".html", "<title>ardujig report"},
               {".png", "\x89PNG"}};
  char start[512];
  if (!has_our_name(files, path_name(path)) || file_is_link(path) ||
      !file_read_start(path, start, sizeof start))
    return false;
  const char *extension = strrchr(path, '.');
  path_t recording =
      files->names->recording
          ? path_format("%s/%s%s", files->folder.text, files->stem.text, files->names->recording)
          : path_format("%.*s.keys", (int)(extension - path), path);
  if (strcmp(extension, ".png") == 0 && !is_ours(files, recording.text)) return false;
  for (size_t i = 0; i < COUNT_OF(marks); i++)
    if (strcmp(extension, marks[i].extension) == 0 && strstr(start, marks[i].mark)) return true;
  return false;
}

static walk_t remove_if_stale(void *context, const folder_entry_t *entry) {
  const finding_files_t *files = context;
  bool is_kept =
      files->kept && strcmp(path_resolve(files->kept).text, path_resolve(entry->path).text) == 0;
  if (!is_kept && is_ours(files, entry->path) &&
      files->clears_pictures == (strcmp(strrchr(entry->name, '.'), ".png") == 0))
    file_remove(entry->path);
  return WALK_SKIP;
}

bool finding_files_open(finding_files_t *files, const finding_names_t *names, const char *reports,
                        const char *game, const char *kept, problem_t *problem) {
  const char *name = path_name(game), *dot = strrchr(name, '.');
  *files =
      (finding_files_t){names, path_format("%s/%s", reports, names->folder),
                        path_format("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name),
                        kept, .clears_pictures = true};
  path_t lock = path_format("%s/.%s.lock", files->folder.text, files->stem.text);
  if (!folder_make(files->folder.text) || !lock_take(&files->lock, lock.text, true))
    return problem_set(problem, "%s: cannot write reports there: %s", files->folder.text,
                       strerror(errno));
  folder_walk(files->folder.text, remove_if_stale, files);
  files->clears_pictures = false;
  folder_walk(files->folder.text, remove_if_stale, files);
  return true;
}

void finding_files_close(finding_files_t *files) { lock_release(&files->lock); }

bool finding_files_claim(const finding_files_t *files, const char *ending, path_t *path,
                         problem_t *problem) {
  *path = path_format("%s/%s%s", files->folder.text, files->stem.text, ending);
  return (!file_exists(path->text) && !file_is_link(path->text)) || is_ours(files, path->text) ||
         problem_set(problem,
                     "%s: cannot write over a file that ardujig did not write; move it, or choose "
                     "another folder with --reports",
                     path->text);
}
