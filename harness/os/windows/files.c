#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

#include "base/random.h"
#include "os/internal.h"
#include "os/windows/win32.h"

enum { SHARED_WITH_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

const char native_separators[] = "/\\", native_list_separator[] = ";",
           native_program_suffix[] = ".exe";
const bool native_ignores_case = true;

bool win32_fail(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_DRIVE:
  case ERROR_INVALID_NAME:
  case ERROR_BAD_NETPATH: errno = ENOENT; break;
  case ERROR_ACCESS_DENIED: errno = EACCES; break;
  case ERROR_WRITE_PROTECT: errno = EROFS; break;
  case ERROR_SHARING_VIOLATION: errno = EBUSY; break;
  case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
  case ERROR_DIRECTORY: errno = ENOTDIR; break;
  case ERROR_DISK_FULL: errno = ENOSPC; break;
  case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
  case ERROR_NOT_ENOUGH_MEMORY: errno = ENOMEM; break;
  default: errno = EIO;
  }
  return false;
}

/* ---- Paths ---- */

/* "C:", or "\\server\share". */
size_t native_drive_size(const char *path) {
  if (isalpha((unsigned char)path[0]) && path[1] == ':') return 2;
  if (strspn(path, native_separators) != 2) return 0;
  size_t size = 2 + strcspn(path + 2, native_separators);
  return path[size] ? size + 1 + strcspn(path + size + 1, native_separators) : size;
}

/* To ask about it, whether a file or a folder. */
static HANDLE look_at(const char *path) {
  return CreateFileA(path, 0, SHARED_WITH_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                     NULL);
}

/* Windows gives \\?\C:\folder or \\?\UNC\server\share. */
path_t path_resolve(const char *path) {
  path_t full;
  HANDLE file = look_at(path);
  DWORD size = GetFinalPathNameByHandleA(file, full.text, PATH_BYTES, 0);
  if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
  if (size == 0 || size >= PATH_BYTES) return path_format("%s", path);
  for (char *slash = full.text; (slash = strchr(slash, '\\'));) *slash = '/';
  return strncmp(full.text, "//?/UNC/", 8) == 0 ? path_format("/%s", full.text + 7)
                                                : path_format("%s", full.text + 4);
}

path_t native_follow_links(const char *path) { return path_resolve(path); }

/* ---- Files ---- */

static int open_as(const char *path, DWORD access, DWORD disposition, DWORD flags) {
  HANDLE file = CreateFileA(path, access, SHARED_WITH_ALL, NULL, disposition, flags, NULL);
  if (file != INVALID_HANDLE_VALUE) return _open_osfhandle((intptr_t)file, O_BINARY);
  win32_fail();
  return -1;
}

int native_open(const char *path) { return open_as(path, GENERIC_READ, OPEN_EXISTING, 0); }
int native_create(const char *path) { return open_as(path, GENERIC_WRITE, CREATE_ALWAYS, 0); }

/* The C library's tmpfile() needs the right to write to the top of the drive. */
FILE *file_open_temporary(void) {
  path_t folder, name;
  if (!GetTempPathA(PATH_BYTES, folder.text) ||
      !GetTempFileNameA(folder.text, "jig", 0, name.text)) {
    win32_fail();
    return NULL;
  }
  int handle = open_as(name.text, GENERIC_READ | GENERIC_WRITE, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
  return handle < 0 ? NULL : _fdopen(handle, "w+b");
}

/* A new file takes its rights from its folder. */
bool native_copy_mode(int handle, const char *from) {
  (void)handle, (void)from;
  return true;
}

bool native_allows_size(uint64_t size) {
  (void)size;
  return true;
}

/* A file cannot be replaced while it is open, as in another worker or a virus scanner. */
bool native_replace(const char *from, const char *to) {
  enum { TRIES = 50, PAUSE_MS = 20 };
  for (int i = 1; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING); i++) {
    win32_fail();
    if ((errno != EACCES && errno != EBUSY) || i == TRIES) return false;
    Sleep(PAUSE_MS);
  }
  return true;
}

bool native_make_folder(const char *path) {
  if (CreateDirectoryA(path, NULL)) return true;
  if (file_exists(path)) SetLastError(ERROR_ALREADY_EXISTS); /* Not "denied", as for a drive. */
  return win32_fail();
}

static file_status_t status_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION about;
  FILE_BASIC_INFO times;
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about) ||
      !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
    return (file_status_t){.kind = FILE_SPECIAL};
  file_status_t status = {.kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                                                    : FILE_REGULAR,
                          .identity = random_mix(about.dwVolumeSerialNumber) +
                                      ((uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow),
                          .size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow};
  /* FAT keeps no time of change, only one of writing. */
  LARGE_INTEGER changed = times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime;
  status.changed_ns = win32_ns_since_1970((uint64_t)changed.QuadPart);
  status.written_ns = win32_ns_since_1970((uint64_t)times.LastWriteTime.QuadPart);
  status.version = random_mix(random_mix(status.identity) + status.changed_ns) + status.size;
  return status;
}

file_status_t file_status(const char *path) {
  HANDLE file = look_at(path);
  if (file == INVALID_HANDLE_VALUE) {
    win32_fail();
    return (file_status_t){.kind = FILE_MISSING};
  }
  file_status_t status = status_of(file);
  CloseHandle(file);
  return status;
}

/* Not every reparse point is one: a folder that is kept in the cloud has them too. */
bool file_is_link(const char *path) {
  WIN32_FIND_DATAA found;
  HANDLE search = FindFirstFileA(path, &found);
  return search != INVALID_HANDLE_VALUE && FindClose(search) &&
         found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
         IsReparseTagNameSurrogate(found.dwReserved0);
}
