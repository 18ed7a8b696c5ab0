/* The source files that debug information names, each once, by its tidied path. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "os/path.h"
#include "program/dwarf/reader.h"

static bool is_absolute(const char *path) {
  return path[0] == '/' || path[0] == '\\' || (isalpha((unsigned char)path[0]) && path[1] == ':');
}

/* Works on the text alone, since the game may have been built on another machine. */
static void tidy_path(const char *joined, char *path) {
  size_t root = joined[0] == '/' || joined[0] == '\\', length = root, removable = 0;
  path[0] = '/';
  while (*(joined += strspn(joined, "/\\"))) {
    size_t part = strcspn(joined, "/\\");
    bool is_up = part == 2 && strncmp(joined, "..", 2) == 0;
    if (is_up && removable > 0) {
      removable--;
      while (length > root && path[--length] != '/') continue;
    } else if (part != 1 || *joined != '.') {
      if (length > root) path[length++] = '/';
      memcpy(path + length, joined, part);
      length += part;
      removable += !is_up;
    }
    joined += part;
  }
  path[length] = '\0';
}

/* Link-time optimisation gives the compiler's folder to only some of its units. */
static const char *compiler_folder(const reader_t *reader, Dwarf_Die *unit) {
  const char *folder = die_text(unit, DW_AT_comp_dir);
  indexed_die_t *other;
  for (size_t i = 0; !folder && (other = list_at(&reader->units, i)); i++)
    folder = die_text(&other->die, DW_AT_comp_dir);
  return folder;
}

static source_file_t *file_at_path(reader_t *reader, const char *path) {
  source_file_t *file = map_get(&reader->files, path, strlen(path) + 1);
  if (file) return file;
  source_file_t added = {.path = arena_printf(reader->arena, "%s", path),
                         .index = reader->symbols->files.count};
  const char *slash = strrchr(added.path, '/');
  added.name = slash ? slash + 1 : added.path;
  file = list_add(reader->arena, &reader->symbols->files,
                  arena_copy(reader->arena, &added, sizeof added));
  map_put(&reader->scratch, &reader->files, path, strlen(path) + 1, file);
  return file;
}

const source_file_t *die_file(reader_t *reader, Dwarf_Die *unit, uint64_t index) {
  Dwarf_Files *files;
  size_t count;
  if (dwarf_getsrcfiles(unit, &files, &count) != 0 || index >= count) return NULL;
  const char *name = dwarf_filesrc(files, index, NULL, NULL);
  if (!name || strcmp(name, "???") == 0 || strstr(name, "<built-in>")) return NULL;
  source_file_t *file = map_get(&reader->files_by_place, &name, sizeof name);
  if (file) return file;

  const char *folder = is_absolute(name) ? NULL : compiler_folder(reader, unit);
  /* libdw has already joined the folder to files that the table puts directly in it. */
  if (folder && strncmp(name, folder, strlen(folder)) == 0 && name[strlen(folder)] == '/')
    folder = NULL;
  char joined[PATH_BYTES], path[PATH_BYTES];
  snprintf(joined, sizeof joined, "%s%s%s", folder ? folder : "", folder ? "/" : "", name);
  tidy_path(joined, path);
  file = file_at_path(reader, path);
  map_put(&reader->scratch, &reader->files_by_place, &name, sizeof name, file);
  return file;
}

source_line_t die_line(reader_t *reader, Dwarf_Die *die, unsigned file_attribute,
                       unsigned line_attribute) {
  Dwarf_Attribute found;
  Dwarf_Word index;
  Dwarf_Die unit;
  if (dwarf_formudata(dwarf_attr_integrate(die, file_attribute, &found), &index) != 0 ||
      !dwarf_cu_die(found.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL))
    return (source_line_t){0};
  const source_file_t *file = die_file(reader, &unit, index);
  return (source_line_t){file, file ? (uint32_t)die_number(die, line_attribute, 0) : 0};
}
