/* Stands in for arduino-cli and pio under wine. It writes its arguments to a log, a line each, and
 * leaves files where the real ones would. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int leave(const char *folder, const char *name, const char *ending) {
  char path[1024];
  snprintf(path, sizeof path, "%s/%s%s", folder, name, ending);
  FILE *file = fopen(path, "w");
  return !file || fclose(file);
}

int main(int count, char **words) {
  if (count < 3) return 0;
  FILE *log = fopen("build/arguments", "wb");
  if (!log) return 1;
  for (int i = 1; i < count; i++) fprintf(log, "%s\n", words[i]);
  if (fclose(log) || getenv("BUILDER_FAILS")) return 1;
  if (strcmp(words[1], "run") == 0)
    return leave("build/.objects/arduboy", "firmware", ".elf") ||
           leave("build/.objects/arduboy", "firmware", ".hex");
  const char *folder = strrchr(words[count - 1], '\\');
  return !folder || leave("build/.objects", folder, ".ino.elf") ||
         leave("build/.objects", folder, ".ino.hex");
}
