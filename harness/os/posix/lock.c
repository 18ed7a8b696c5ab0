#include "os/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The holder before may have removed the file while this process waited for it. */
static bool is_still_at(int handle, const char *path) {
  struct stat held, named;
  return fstat(handle, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

bool lock_take(lock_t *lock, const char *path, bool waits) {
  for (;;) {
    int handle = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (handle < 0) return false;
    int error = flock(handle, waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    /* A file system with no locks is no reason to refuse the work. */
    if (error == ENOLCK || error == ENOTSUP || error == ENOSYS ||
        (!error && is_still_at(handle, path))) {
      *lock = (lock_t){path_format("%s", path), handle};
      return true;
    }
    close(handle);
    errno = error;
    if (error) return false;
  }
}

void lock_release(lock_t *lock) {
  if (!*lock->path.text) return;
  unlink(lock->path.text);
  close(lock->handle);
  *lock->path.text = '\0';
}
