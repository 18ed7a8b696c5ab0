/* The options that a game is started with. The command line, scenarios, the C API and workers all
 * go by this one table, so a new option is a field here, a row there, and its use in start.c. */
#pragma once

#include "base/message.h"
#include "formats/option.h"
#include "machine/cpu/engine.h"
#include "machine/probe/fault.h"

typedef enum {
  JIG_ENGINE_FAST = ENGINE_FAST,
  JIG_ENGINE_SIMAVR = ENGINE_REFERENCE,
  JIG_ENGINE_PORTABLE = ENGINE_PORTABLE,
} jig_engine_t;

/* All zeros is the default. */
typedef struct {
  uint64_t seed;
  fault_set_t allowed;            /* Faults become warnings, and warnings are dropped. */
  const char *eeprom;             /* An image file, a byte to fill it with, or "random". */
  const char *flash, *flash_save; /* In place of a package's own. */
  const char *types;              /* An object file, or a folder of them. */
  const char *frame_end;          /* A function, or its address. */
  const char *work_while;         /* A variable, an address, or two addresses as "from..to". */
  bool check;                     /* Runs the checker. */
  bool steady_clock;              /* See machine/board/steady_clock.h. */
  bool is_clock_sluggish;         /* For such a clock. No user sets it. */
  jig_engine_t engine;
  bool is_from_command_line; /* Then messages say "--frame-end", not "frame_end". */
} game_options_t;

/* The engine comes after those that can change a result. */
extern const option_t game_option_table[];
enum { GAME_RESULT_OPTIONS = 10 };

/* The name must be one of the table's. */
const option_t *game_option_named(const char *name);

/* An option's name in a scenario: "frame_end". */
typedef struct {
  char text[32];
} option_key_t;
option_key_t game_option_key(const option_t *option);

/* False for "random" and for a number. */
bool game_eeprom_is_file(const char *eeprom);

void game_options_transfer(message_t *message, game_options_t *options);

/* These append the options that can change a result: as " --seed 3", or as the inside of a
 * scenario's table, with absolute paths so that it runs from wherever it is pasted. */
void game_options_format_flags(const game_options_t *options, buffer_t *text);
void game_options_format_scenario(const game_options_t *options, const char *game, buffer_t *text);
/* The same, with paths from the folder of a script, which must exist. */
void game_options_format_beside(const game_options_t *options, const char *game, const char *script,
                                buffer_t *text);
/* Appends "again: ardujig run ...", the command that repeats a recording. */
void game_options_format_again(const game_options_t *options, const char *game, const char *keys,
                               buffer_t *text);
