#include "os/process.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "os/system.h"
#include "os/windows/win32.h"

#define CHILD_FLAG "--worker"
#define CHILD_FORMAT "%d,%d,%zu"

enum { PIPE_BYTES = 1 << 20, KILLED_BY_PARENT = 0x4B494C4C };
static const DWORD first_exception_code = 0x80000000;

static volatile sig_atomic_t interrupted;
static HANDLE pipe_to_parent;
static SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = TRUE};

/* It runs on a thread of its own. Once it returns from a closed window, the process is ended. */
static BOOL WINAPI note_interrupt(DWORD event) {
  bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  interrupted = is_key ? SIGINT : SIGTERM;
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

void interrupt_catch(void) { SetConsoleCtrlHandler(note_interrupt, TRUE); }
int interrupt_signal(void) { return interrupted; }

size_t processor_count(void) {
  DWORD_PTR usable, all;
  bool is_known = GetProcessAffinityMask(GetCurrentProcess(), &usable, &all) && usable;
  return is_known ? (size_t)__builtin_popcountll(usable) : 1;
}

static void *map_shared(int handle) {
  return MapViewOfFile(LongToHandle(handle), FILE_MAP_WRITE, 0, 0, 0);
}

bool shared_memory_open(shared_memory_t *memory, size_t size) {
  int handle = HandleToLong(CreateFileMappingA(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE,
                                               (DWORD)(size >> 32), (DWORD)size, NULL));
  *memory = (shared_memory_t){handle ? map_shared(handle) : NULL, size, handle};
  return memory->bytes;
}

void shared_memory_close(shared_memory_t *memory) {
  if (memory->bytes) UnmapViewOfFile(memory->bytes);
  if (memory->handle) CloseHandle(LongToHandle(memory->handle));
}

/* ---- In a child ---- */

/* A console tells all of its processes, and only the parent should act on that. */
static BOOL WINAPI ignore_keys(DWORD event) {
  return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

/* In place of a dialog that would wait for a click. */
static LONG WINAPI end_at_once(EXCEPTION_POINTERS *crash) {
  TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
  return EXCEPTION_EXECUTE_HANDLER;
}

void process_register(process_main_t *child_main, char **argv) {
  if (!argv[0] || !argv[1] || strcmp(argv[1], CHILD_FLAG) != 0 || !argv[2]) return;
  int pipe, memory;
  size_t number;
  void *shared =
      sscanf(argv[2], CHILD_FORMAT, &pipe, &memory, &number) == 3 ? map_shared(memory) : NULL;
  if (!shared) exit(EXIT_FAILURE);
  pipe_to_parent = LongToHandle(pipe);
  SetConsoleCtrlHandler(ignore_keys, TRUE);
  SetUnhandledExceptionFilter(end_at_once);
  child_main(shared, number);
  exit(EXIT_SUCCESS);
}

void process_send(const void *bytes, size_t size) {
  DWORD sent;
  if (!WriteFile(pipe_to_parent, bytes, (DWORD)size, &sent, NULL) || sent != size)
    _exit(EXIT_FAILURE);
}

/* ---- In the parent ---- */

/* Its handle closes when this process ends, and that ends all that are in it. */
static HANDLE job_of_children(void) {
  static HANDLE job;
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  if (!job && (job = CreateJobObjectA(NULL, NULL)))
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

static bool spawn(char *command_line, HANDLE *process) {
  WCHAR program[4096], wide_line[128];
  STARTUPINFOW start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                        .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  PROCESS_INFORMATION started;
  if (!GetModuleFileNameW(NULL, program, ARRAYSIZE(program)) ||
      !MultiByteToWideChar(CP_UTF8, 0, command_line, -1, wide_line, ARRAYSIZE(wide_line)) ||
      !CreateProcessW(program, wide_line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start,
                      &started))
    return false;
  AssignProcessToJobObject(job_of_children(), started.hProcess);
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
  *process = started.hProcess;
  return true;
}

bool process_start(process_t *child, const shared_memory_t *memory, size_t number,
                   problem_t *problem) {
  HANDLE ours, theirs, process = NULL;
  if (!CreatePipe(&ours, &theirs, &inherited, PIPE_BYTES))
    return problem_set(problem, "cannot start a worker: error %lu", GetLastError());
  SetHandleInformation(ours, HANDLE_FLAG_INHERIT, 0);
  fflush(NULL);
  char line[96];
  snprintf(line, sizeof line, "ardujig " CHILD_FLAG " " CHILD_FORMAT, (int)HandleToLong(theirs),
           memory->handle, number);
  if (!spawn(line, &process)) {
    problem_set(problem, "cannot start a worker: error %lu", GetLastError());
    CloseHandle(ours);
  }
  CloseHandle(theirs);
  *child = (process_t){.id = HandleToLong(process), .pipe = HandleToLong(ours)};
  return process;
}

static bool has_spoken(const process_t *child) {
  DWORD waiting;
  return child->id &&
         (!PeekNamedPipe(LongToHandle(child->pipe), NULL, 0, NULL, &waiting, NULL) || waiting);
}

/* A pipe cannot be waited on. They are large, so that no child is held up between two looks. */
bool process_wait(process_t *children, size_t count, int ms) {
  for (uint64_t until = clock_steady_us() + (uint64_t)ms * 1000;; Sleep(1)) {
    bool has_any = false;
    for (size_t i = 0; i < count; i++) has_any |= children[i].has_spoken = has_spoken(&children[i]);
    if (has_any || clock_steady_us() >= until) return has_any;
  }
}

bool process_receive(const process_t *child, buffer_t *inbox) {
  static char chunk[PIPE_BYTES];
  DWORD size;
  if (!ReadFile(LongToHandle(child->pipe), chunk, sizeof chunk, &size, NULL)) return false;
  buffer_append(inbox, chunk, size);
  return true;
}

void process_kill(const process_t *child) {
  if (child->id) TerminateProcess(LongToHandle(child->id), KILLED_BY_PARENT);
}

process_end_t process_reap(process_t *child, problem_t *cause) {
  HANDLE process = LongToHandle(child->id);
  DWORD code = 0;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &code);
  CloseHandle(process);
  CloseHandle(LongToHandle(child->pipe));
  child->id = 0;
  if (code == KILLED_BY_PARENT || code >= first_exception_code) {
    problem_set(cause, code == KILLED_BY_PARENT ? "was stopped" : "died of exception 0x%08lX",
                code);
    return PROCESS_KILLED;
  }
  problem_set(cause, "exited with status %lu", code);
  return code == 0 ? PROCESS_SUCCEEDED : PROCESS_FAILED;
}
