/* An .arduboy package: a zip whose info.json lists builds, each a HEX file and perhaps FX data.
 * People write these by hand, so letter case and the folder that was zipped do not matter. */
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <zip.h>

#include "formats/json.h"
#include "formats/text.h"
#include "os/path.h"
#include "os/system.h"
#include "program/image/loaders.h"

enum { MOST_INFO_BYTES = 1 << 20, MOST_HEX_BYTES = 4 << 20, MOST_BUILDS = 256, ABSENT = -1 };

typedef struct {
  zip_t *zip;
  const char *name;
  char folder[PATH_BYTES]; /* Of info.json, with its slash. */
} package_t;

static zip_int64_t find_entry(const package_t *package, const char *listed) {
  char path[PATH_BYTES];
  while (*listed == ' ' || strncmp(listed, "./", 2) == 0) listed += *listed == ' ' ? 1 : 2;
  int length = snprintf(path, sizeof path, "%s%s", package->folder, listed);
  if (length >= (int)sizeof path) return ABSENT;
  while (length > 0 && path[length - 1] == ' ') path[--length] = '\0';
  for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
  zip_int64_t entry = zip_name_locate(package->zip, path, 0);
  return entry != ABSENT ? entry : zip_name_locate(package->zip, path, ZIP_FL_NOCASE);
}

static const char *entry_name(const package_t *package, zip_int64_t entry) {
  const char *name = zip_get_name(package->zip, (zip_uint64_t)entry, 0);
  return name ? name : "";
}

/* The size that the zip states is not trusted. */
static bool read_entry(const package_t *package, zip_int64_t entry, size_t size_limit,
                       buffer_t *contents, problem_t *problem) {
  zip_file_t *file = zip_fopen_index(package->zip, (zip_uint64_t)entry, 0);
  char chunk[16384];
  zip_int64_t size = -1;
  while (file && contents->size <= size_limit && (size = zip_fread(file, chunk, sizeof chunk)) > 0)
    buffer_append(contents, chunk, (size_t)size);
  if (size < 0)
    problem_set(problem, "cannot be unpacked: %s",
                file ? zip_file_strerror(file) : zip_strerror(package->zip));
  if (size > 0) problem_set(problem, "is too large: the limit is %zu bytes unpacked", size_limit);
  if (contents->failed) problem_out_of_memory(problem);
  if (file) zip_fclose(file);
  return (size == 0 && !contents->failed) ||
         problem_prefix(problem, "%s: %s: ", package->name, entry_name(package, entry));
}

static json_t *read_info(package_t *package, problem_t *problem) {
  zip_int64_t entry = find_entry(package, "info.json");
  if (entry == ABSENT)
    entry = zip_name_locate(package->zip, "info.json", ZIP_FL_NOCASE | ZIP_FL_NODIR);
  if (entry == ABSENT) {
    problem_set(problem, "%s: is a zip with no info.json, so not an .arduboy package",
                package->name);
    return NULL;
  }
  const char *path = entry_name(package, entry), *slash = strrchr(path, '/');
  snprintf(package->folder, sizeof package->folder, "%.*s", slash ? (int)(slash + 1 - path) : 0,
           path);

  scoped_buffer_t saved = {0}, text = {0}, json = {0};
  json_t *info = NULL;
  if (read_entry(package, entry, MOST_INFO_BYTES, &saved, problem) &&
      (text_decode(path, saved.data, saved.size, &text, problem) ||
       problem_prefix(problem, "%s: ", package->name))) {
    json_forgive(&text, &json);
    json_error_t error;
    info = json_loadb(buffer_text(&json), json.size, 0, &error);
    if (!info) problem_set(problem, "%s: %s:%d: %s", package->name, path, error.line, error.text);
  }
  return info;
}

static json_t *field(json_t *object, const char *name) {
  const char *key;
  json_t *value;
  json_object_foreach(object, key, value) {
    if (strcasecmp(key, name) == 0) return value;
  }
  return NULL;
}

static const char *text_field(json_t *object, const char *name) {
  const char *text = json_string_value(field(object, name));
  return text ? text : "";
}

static const char *program_of(json_t *build) {
  return json_is_string(build) ? json_string_value(build) : text_field(build, "filename");
}

/* The DevKit and the Mini are wired differently, so their builds are a last resort. */
static int rank_build(const package_t *package, json_t *build) {
  const char *device = text_field(build, "device"), *data = text_field(build, "flashdata");
  if (find_entry(package, program_of(build)) == ABSENT) return 0;
  bool is_whole = !*data || find_entry(package, data) != ABSENT;
  bool is_other_board =
      contains_ignoring_case(device, "devkit") || contains_ignoring_case(device, "mini");
  return 1 + (is_other_board ? 0 : 2) + is_whole;
}

static json_t *choose_build(const package_t *package, json_t *builds) {
  json_t *best = json_array_get(builds, 0);
  for (size_t i = 1; i < json_array_size(builds) && i < MOST_BUILDS; i++)
    if (rank_build(package, json_array_get(builds, i)) > rank_build(package, best))
      best = json_array_get(builds, i);
  return best;
}

/* Stands in for a HEX file that was renamed after info.json was written. */
static zip_int64_t only_hex_entry(const package_t *package) {
  zip_int64_t found = ABSENT;
  for (zip_int64_t entry = zip_get_num_entries(package->zip, 0) - 1; entry >= 0; entry--) {
    const char *name = entry_name(package, entry);
    if (!path_has_extension(name, ".hex") || strstr(name, "__MACOSX/")) continue;
    if (found != ABSENT) return ABSENT;
    found = entry;
  }
  return found;
}

static bool lacks(const package_t *package, const char *file, problem_t *problem) {
  return problem_set(problem, "%s: info.json names '%s', which is not in the package",
                     package->name, file);
}

static bool load_program(image_t *image, const package_t *package, const char *listed,
                         problem_t *problem) {
  zip_int64_t entry = *listed ? find_entry(package, listed) : ABSENT;
  if (entry == ABSENT) entry = only_hex_entry(package);
  if (entry == ABSENT) return lacks(package, listed, problem);
  scoped_buffer_t hex = {0};
  return read_entry(package, entry, MOST_HEX_BYTES, &hex, problem) &&
         (hex_load(image, entry_name(package, entry), hex.data, hex.size, problem) ||
          problem_prefix(problem, "%s: ", package->name));
}

/* A game cannot run without its data, but a missing save is only a blank one. */
static bool load_fx(image_t *image, const package_t *package, json_t *build, problem_t *problem) {
  const char *data = text_field(build, "flashdata"), *save = text_field(build, "flashsave");
  if (*data) {
    zip_int64_t entry = find_entry(package, data);
    if (entry == ABSENT) return lacks(package, data, problem);
    if (!read_entry(package, entry, FX_BYTES, &image->fx_data, problem)) return false;
  }
  zip_int64_t entry = *save ? find_entry(package, save) : ABSENT;
  return entry == ABSENT ||
         read_entry(package, entry, FX_BYTES - image->fx_data.size, &image->fx_save, problem);
}

static bool load_build(image_t *image, package_t *package, problem_t *problem) {
  json_auto_t *info = read_info(package, problem);
  if (!info) return false;
  json_t *builds = field(info, "binaries");
  json_t *build = choose_build(package, builds ? builds : field(info, "hexes"));
  if (!build) return problem_set(problem, "%s: info.json lists no \"binaries\"", package->name);
  return load_program(image, package, program_of(build), problem) &&
         load_fx(image, package, build, problem);
}

bool package_load(image_t *image, const char *name, const void *bytes, size_t size,
                  problem_t *problem) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t *source = zip_source_buffer_create(bytes, size, 0, &error);
  package_t package = {.name = name};
  if (source) package.zip = zip_open_from_source(source, ZIP_RDONLY, &error);
  if (!package.zip) {
    problem_set(problem, "%s: is cut short or damaged: %s", name, zip_error_strerror(&error));
    zip_source_free(source);
  }
  zip_error_fini(&error);
  bool loaded = package.zip && load_build(image, &package, problem);
  if (package.zip) zip_discard(package.zip);
  return loaded;
}
