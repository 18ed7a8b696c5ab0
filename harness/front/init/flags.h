/* Reads the flags that a project gives to an Arduino builder, so that its tests run the program
 * that it ships. Nothing is executed. */
#pragma once

#include "formats/json.h"

/* Start from zeros. */
typedef struct {
  texts_t properties; /* Each is "compiler.cpp.extra_flags=-mrelax" or the like. */
  texts_t left_out;   /* Flags that hold a variable, whose value only the script knows. */
} build_flags_t;

/* From a shell script, a batch file, a makefile or a workflow, as far as its first build. */
void flags_from_script(build_flags_t *flags, const char *text);
/* From platform.local.txt, which has a property to a line. */
void flags_from_properties(build_flags_t *flags, const char *text);
/* From .vscode/arduino.json, the settings of the Arduino extension for VS Code. */
void flags_from_vscode(build_flags_t *flags, const char *text);
void flags_free(build_flags_t *flags);

/* The text of .vscode/arduino.json as JSON, or NULL. */
json_t *vscode_settings(const char *text);
/* The first place, from `from` on, where the text has these words outside a comment line. */
const char *find_uncommented(const char *text, const char *from, const char *words);
