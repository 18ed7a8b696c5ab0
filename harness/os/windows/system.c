#include "os/system.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "os/windows/win32.h"

enum { BUFFER_BYTES = 1 << 16 };

const bool system_has_unix_shell = false;

static UINT code_page_before;

static void restore_console(void) {
  fflush(NULL);
  SetConsoleOutputCP(code_page_before);
}

/* Reports then name a file as they do elsewhere, and as GitHub expects. */
static void use_slashes(char **words) {
  for (; *words; words++)
    if (strchr(*words, '\\') && strncmp(*words, "\\\\?", 3) != 0 && file_exists(*words))
      for (char *slash = *words; (slash = strchr(slash, '\\'));) *slash = '/';
}

/* The output is UTF-8 with plain line feeds, as on other systems. */
void system_prepare(char **argv) {
  use_slashes(argv);
  _fmode = _O_BINARY;
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  /* Unbuffered, a console gets a byte at a time, which breaks characters and colours apart. */
  setvbuf(stdout, NULL, _IOFBF, BUFFER_BYTES);
  setvbuf(stderr, NULL, _IOFBF, BUFFER_BYTES);
  code_page_before = GetConsoleOutputCP();
  if (code_page_before != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
}

uint64_t clock_steady_us(void) {
  LARGE_INTEGER now, rate;
  QueryPerformanceCounter(&now);
  QueryPerformanceFrequency(&rate);
  return (uint64_t)(now.QuadPart / rate.QuadPart * 1000000 +
                    now.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart);
}

uint64_t clock_wall_ns(void) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  return win32_ns_since_1970((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

void clock_sleep_us(unsigned microseconds) { Sleep((microseconds + 999) / 1000); }

/* A console takes colours and cursor moves only once it has been asked to. */
int terminal_columns(FILE *stream) {
  HANDLE console = LongToHandle((LONG)_get_osfhandle(_fileno(stream)));
  CONSOLE_SCREEN_BUFFER_INFO screen;
  DWORD mode;
  if (!GetConsoleMode(console, &mode) ||
      !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
      !GetConsoleScreenBufferInfo(console, &screen))
    return 0;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

/* SDL is linked in, and the program exports the functions that it uses. */
void *library_find_sdl(const char *function, const char **cause) {
  *cause = "it was not linked in";
  return __extension__(void *) GetProcAddress(GetModuleHandleA(NULL), function);
}
