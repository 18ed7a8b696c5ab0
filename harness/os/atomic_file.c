#include "os/atomic_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void draft_open(draft_t *draft, const char *folder, const char *name) {
  *draft = (draft_t){0};
  buffer_printf(&draft->path, "%s/%s", folder, name);
  buffer_printf(&draft->temporary_path, "%s/%s.%d.tmp", folder, name, getpid());
  draft->file = fopen(buffer_text(&draft->temporary_path), "we");
  if (!draft->file) draft->error = errno;
}

void draft_flush(draft_t *draft) {
  buffer_t *text = &draft->text;
  if (text->failed) draft->error = ENOMEM;
  if (!draft->error && fwrite(buffer_text(text), 1, text->size, draft->file) != text->size)
    draft->error = errno;
  text->size = 0;
}

bool draft_close(draft_t *draft, bool keep, problem_t *problem) {
  const char *path = buffer_text(&draft->path), *temporary = buffer_text(&draft->temporary_path);
  draft_flush(draft);
  if (draft->file && fclose(draft->file) != 0) draft->error = errno;
  if (keep && !draft->error && rename(temporary, path) != 0) draft->error = errno;
  if (keep && draft->error)
    keep = problem_set(problem, "%s: cannot write: %s", path, strerror(draft->error));
  if (!keep) unlink(temporary);
  buffer_free(&draft->text);
  buffer_free(&draft->path);
  buffer_free(&draft->temporary_path);
  return keep;
}
