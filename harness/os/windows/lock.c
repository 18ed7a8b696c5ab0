#include "os/lock.h"

#include <errno.h>

#include "os/windows/win32.h"

enum { PAUSE_MS = 10, MOST_DENIALS = 20 };

/* The lock is the file itself, shared with nobody. While its last holder's is being deleted,
 * opening it is denied. */
bool lock_take(lock_t *lock, const char *path, bool waits) {
  for (int denials = 0;; Sleep(PAUSE_MS)) {
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (file != INVALID_HANDLE_VALUE) {
      *lock = (lock_t){path_format("%s", path), HandleToLong(file)};
      return true;
    }
    win32_fail();
    if (errno == EBUSY) errno = EAGAIN;
    if (errno == EAGAIN ? !waits : errno != EACCES || ++denials == MOST_DENIALS) return false;
  }
}

void lock_release(lock_t *lock) {
  if (*lock->path.text) CloseHandle(LongToHandle(lock->handle));
  *lock->path.text = '\0';
}
