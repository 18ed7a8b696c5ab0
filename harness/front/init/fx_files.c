/* Whether a game reads the FX flash, and which files hold its data and its save.
 *
 * From fxdata.txt, the FX data builder makes fxdata.h, fxdata-data.bin, fxdata-save.bin, and
 * fxdata.bin with both in it. People rename and move them, but the header gives their sizes. */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "front/init/internal.h"

enum { PAGE_BYTES = 256, PAGE_COUNT = 65536 };

/* What speaks for a file, from the least to the most. Its rank is the sum. */
enum {
  EACH_LEVEL_HIGHER = 1,
  BESIDE_HEADER = 8,
  HAS_USUAL_NAME = 16,
  FITS_BUT_FOR_SAVE = 32,
  FITS_WITH_SAVE_IN_IT = 64,
  FITS = 128,
};

typedef struct {
  project_t *project;
  path_t header;
  int header_depth, rank;
  uint64_t data_page, data_bytes, save_bytes;
} search_t;

static bool is_source(const char *name) {
  static const char *const extensions[] = {".ino", ".h", ".hpp", ".c", ".cpp"};
  for (size_t i = 0; i < COUNT_OF(extensions); i++)
    if (path_has_extension(name, extensions[i])) return true;
  return false;
}

/* The number in `NAME = 12`, or 0. */
static uint64_t constant(const char *source, const char *name) {
  const char *at = find_uncommented(source, source, name);
  if (!at) return 0;
  at += strlen(name);
  return strtoull(at + strspn(at, " \t="), NULL, 0);
}

static walk_t read_source(void *context, const folder_entry_t *file) {
  search_t *search = context;
  if (!project_is_near(file) || strcmp(file->name, "build") == 0) return WALK_SKIP;
  scoped_buffer_t text = {0};
  if (!is_source(file->name) || !project_read(file->path, &text)) return WALK_ON;
  const char *source = buffer_text(&text);
  if (find_uncommented(source, source, "ArduboyFX.h")) search->project->uses_fx = true;
  uint64_t page = constant(source, " FX_DATA_PAGE ");
  if (page && (!search->data_page || file->depth < search->header_depth))
    *search = (search_t){search->project,
                         path_format("%s", file->path),
                         file->depth,
                         .data_page = page,
                         .data_bytes = constant(source, " FX_DATA_BYTES "),
                         .save_bytes = constant(source, " FX_SAVE_BYTES ")};
  return WALK_ON;
}

/* NAME-save.bin for NAME-data.bin, if it is there. */
static path_t save_beside(const char *data) {
  size_t length = strlen(data), ending = strlen("data.bin");
  path_t save = path_format("%.*ssave.bin", (int)(length - ending), data);
  bool is_there =
      length > ending && strcmp(data + length - ending, "data.bin") == 0 && file_exists(save.text);
  return is_there ? save : (path_t){""};
}

static walk_t consider(void *context, const folder_entry_t *file) {
  search_t *search = context;
  if (!project_is_near(file)) return WALK_SKIP;
  if (strcmp(file->name, "fxdata.txt") == 0 && !*search->project->fx_script.text)
    search->project->fx_script = project_path_to(search->project, file->path);
  uint64_t size = path_has_extension(file->name, ".bin") ? file_status(file->path).size : 0;
  if (file->kind != FILE_REGULAR || size == 0) return WALK_ON;

  path_t save = {""};
  int rank = strncmp(file->name, "fxdata", strlen("fxdata")) == 0 && !strstr(file->name, "save")
                 ? HAS_USUAL_NAME
                 : 0;
  if (size == search->data_bytes) {
    if (search->save_bytes) save = save_beside(file->path);
    rank += search->save_bytes && !*save.text ? FITS_BUT_FOR_SAVE : FITS;
  } else if (size == (PAGE_COUNT - search->data_page) * PAGE_BYTES) {
    rank += FITS_WITH_SAVE_IN_IT;
  } else if (search->data_bytes || !rank) {
    return WALK_ON; /* It was not made with this header. */
  }
  if (strcmp(path_beside(search->header.text, file->name).text, file->path) == 0)
    rank += BESIDE_HEADER;
  rank += (7 - file->depth) * EACH_LEVEL_HIGHER;
  if (rank <= search->rank) return WALK_ON;
  search->rank = rank;
  search->project->fx_data = project_path_to(search->project, file->path);
  search->project->fx_save = *save.text ? project_path_to(search->project, save.text) : save;
  return WALK_ON;
}

void project_find_fx(project_t *project) {
  search_t search = {.project = project};
  path_t sketch = path_format("%s/%s", project->folder.text, project->sketch.text);
  *strrchr(sketch.text, '/') = '\0';
  folder_walk(sketch.text, read_source, &search);
  if (project->uses_fx) folder_walk(project->repository.text, consider, &search);
}
