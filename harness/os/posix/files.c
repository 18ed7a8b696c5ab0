#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "os/internal.h"
#include "os/posix/flavour.h"

const char native_separators[] = "/", native_list_separator[] = ":", native_program_suffix[] = "";
const bool native_ignores_case = false;

size_t native_drive_size(const char *path) {
  (void)path;
  return 0;
}

path_t path_resolve(const char *path) {
  path_t resolved;
  return realpath(path, resolved.text) ? resolved : path_format("%s", path);
}

/* Without O_NONBLOCK, opening a pipe that nobody writes would hang. */
int native_open(const char *path) { return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); }

int native_create(const char *path) {
  return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

FILE *file_open_temporary(void) { return tmpfile(); }

/* Even one that leads nowhere yet. */
path_t native_follow_links(const char *path) {
  enum { MOST_LINKS = 40 };
  path_t target = path_resolve(path);
  for (int i = 0; i < MOST_LINKS && !file_exists(target.text); i++) {
    path_t link = {0};
    if (readlink(target.text, link.text, PATH_BYTES) < 0) break;
    target = path_beside(target.text, link.text);
  }
  return target;
}

/* Only root may give a file away, so the owner is kept where that works. */
bool native_copy_mode(int handle, const char *from) {
  struct stat old;
  if (stat(from, &old) != 0) return true;
  if (fchown(handle, old.st_uid, old.st_gid) != 0 && fchown(handle, (uid_t)-1, old.st_gid) != 0)
    errno = 0;
  return fchmod(handle, old.st_mode & ALLPERMS) == 0 || errno == EPERM || errno == ENOTSUP;
}

/* Writing past the limit would end the process, by a signal that a library must leave alone. */
bool native_allows_size(uint64_t size) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

bool native_replace(const char *from, const char *to) { return rename(from, to) == 0; }
bool native_make_folder(const char *path) { return mkdir(path, 0777) == 0; }

static uint64_t nanoseconds(struct timespec time) {
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

file_status_t file_status(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (file_status_t){.kind = FILE_MISSING};
  uint64_t identity = random_mix((uint64_t)status.st_dev) + status.st_ino;
  uint64_t changed = nanoseconds(status.CHANGE_TIME);
  file_kind_t kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                     : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                               : FILE_SPECIAL;
  uint64_t version = random_mix(random_mix(identity) + changed) + (uint64_t)status.st_size;
  return (file_status_t){
      kind, identity, version, changed, (uint64_t)status.st_size, nanoseconds(status.WRITE_TIME)};
}

bool file_is_link(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}
