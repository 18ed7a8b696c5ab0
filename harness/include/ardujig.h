/* ardujig: run an Arduboy game on a virtual Arduboy, from a test written in C.
 *
 *   ardujig_t *game = ardujig_open("game.elf", NULL);
 *   ardujig_hold(game, ARDUJIG_RIGHT);
 *   ardujig_run(game, 30);
 *   double x = ardujig_get(game, "hero.x");
 *   if (ardujig_status(game) != ARDUJIG_OK) puts(ardujig_message(game));
 *   ardujig_close(game);
 *
 * The first thing to go wrong sticks: later calls do nothing, and return false, 0 or "", until
 * ardujig_clear. So a test may check each call, or only the status at its end.
 *
 * The library never prints, exits or aborts. Games share nothing, so each may have its own thread.
 * Start structs from zeros, as in `(ardujig_options_t){.seed = 7}`: fields may be added. */
#ifndef ARDUJIG_H
#define ARDUJIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ardujig ardujig_t;

/* ---- Opening, and what went wrong ---- */

typedef struct {
  uint64_t seed;            /* Of the noise that the ADC reads. */
  const char *eeprom;       /* An image file, a byte such as "0", or "random". Blank if NULL. */
  const char *flash;        /* FX data, */
  const char *flash_save;   /* and an FX save. */
  const char *const *allow; /* Kinds of fault to tolerate, such as "bad-write"; ends with NULL. */
  const char *frame_end;    /* The function whose return ends a frame, or its address. */
  const char *work_while;   /* The variable that is non-zero during work, or its address. */
  bool simavr_engine;       /* The reference engine in place of the fast one. */
  const char *types;        /* An object file, or a folder of them, to take types from. */
  bool check;               /* Look for stray pointers, unset values and the like. */
  bool portable_engine;     /* The engine that translates no code, unless `simavr_engine` is set. */
  bool steady_clock;        /* Stop the timers while the game works. */
} ardujig_options_t;

typedef enum {
  ARDUJIG_OK,
  ARDUJIG_FAILED, /* The game's doing: a fault, a stop, a rule, a budget, a wait or a picture. */
  ARDUJIG_ERROR,  /* The caller's or the machine's: a file, a name, a value, or memory. */
} ardujig_status_t;

/* Loads an ELF, HEX or .arduboy file, paused at power-on. `options` may be NULL. Close the result
 * even if its status is an error. It is NULL only when memory runs out, which every function here
 * takes for that error. */
ardujig_t *ardujig_open(const char *path, const ardujig_options_t *options);
void ardujig_close(ardujig_t *game);

ardujig_status_t ardujig_status(const ardujig_t *game);
const char *ardujig_message(const ardujig_t *game);
/* Forgets the status, unless the game could not be opened. */
void ardujig_clear(ardujig_t *game);

/* ---- Playing ---- */

enum {
  ARDUJIG_UP = 1,
  ARDUJIG_DOWN = 2,
  ARDUJIG_LEFT = 4,
  ARDUJIG_RIGHT = 8,
  ARDUJIG_A = 16,
  ARDUJIG_B = 32,
  ARDUJIG_ALL_BUTTONS = 63,
};

/* May look at the game, but not run it. */
typedef bool ardujig_test_t(ardujig_t *game, void *context);

void ardujig_hold(ardujig_t *game, unsigned buttons);
void ardujig_release(ardujig_t *game, unsigned buttons);
/* One frame down, one frame up; longer in a game that reads its buttons only every few frames. */
bool ardujig_tap(ardujig_t *game, unsigned buttons);

bool ardujig_run(ardujig_t *game, uint64_t frames);
bool ardujig_run_ms(ardujig_t *game, uint32_t ms);
/* Tests first, then after each frame, and fails past `within` frames. */
bool ardujig_run_until(ardujig_t *game, ardujig_test_t *test, void *context, uint64_t within);
/* Runs until the function, inlined or not, is entered. */
bool ardujig_run_to(ardujig_t *game, const char *function, uint64_t within);
bool ardujig_play(ardujig_t *game, const char *keys_path);
/* Power off and on, keeping the EEPROM and FX saves. */
void ardujig_reset(ardujig_t *game);

uint64_t ardujig_frame(const ardujig_t *game);
uint64_t ardujig_cycle(const ardujig_t *game);

/* The whole machine. It fits only the game that it came from, but may be freed after it. */
typedef struct ardujig_snapshot ardujig_snapshot_t;
ardujig_snapshot_t *ardujig_save(ardujig_t *game);
bool ardujig_restore(ardujig_t *game, const ardujig_snapshot_t *snapshot);
void ardujig_snapshot_free(ardujig_snapshot_t *snapshot);

/* ---- Checks on every frame from now on ---- */

/* Cycles, cycles and bytes; 0 is no limit. */
typedef struct {
  uint64_t work, period, stack;
} ardujig_budget_t;

void ardujig_budget(ardujig_t *game, ardujig_budget_t budget);
bool ardujig_always(ardujig_t *game, const char *name, ardujig_test_t *test, void *context);

/* Cycles a frame. */
typedef struct {
  uint64_t min, p99, max;
  double mean;
} ardujig_spread_t;

typedef struct {
  uint64_t frames, stack;
  ardujig_spread_t work, awake, period;
} ardujig_measurement_t;

/* The second gives the figures of the frames that have ended since the first, and is an error if
 * there are none. */
bool ardujig_start_measuring(ardujig_t *game);
ardujig_measurement_t ardujig_measurement(ardujig_t *game);

/* ---- Memory ---- */

/* A path is written as in C: "hero.x", "rooms[2].doors[0]", "Game::player.speed". */
double ardujig_get(ardujig_t *game, const char *path);
int64_t ardujig_get_integer(ardujig_t *game, const char *path);
/* Any value as C would spell it, so an enum gives its name. Lasts until the next call. */
const char *ardujig_get_text(ardujig_t *game, const char *path);
/* Refuses a value that the variable cannot hold. */
bool ardujig_set(ardujig_t *game, const char *path, double value);
/* Names a place in RAM, for a game without symbols. The type is "u8", "i16", "f32" and so on. */
bool ardujig_declare(ardujig_t *game, const char *name, uint16_t address, const char *type);

typedef enum { ARDUJIG_DATA, ARDUJIG_EEPROM, ARDUJIG_FLASH } ardujig_space_t;

bool ardujig_peek(ardujig_t *game, ardujig_space_t space, uint32_t address, void *bytes,
                  size_t size);
bool ardujig_poke(ardujig_t *game, ardujig_space_t space, uint32_t address, const void *bytes,
                  size_t size);

/* ---- The screen and other outputs ---- */

bool ardujig_pixel(ardujig_t *game, int x, int y);
int ardujig_lit(ardujig_t *game);
/* Fails unless the screen matches the golden. Transparent pixels match anything. */
bool ardujig_expect_screen(ardujig_t *game, const char *png_path);
bool ardujig_save_screen(ardujig_t *game, const char *png_path);

/* Text printed so far. Lasts until the next call. */
const char *ardujig_serial(ardujig_t *game);
/* 0xRRGGBB. */
uint32_t ardujig_led(ardujig_t *game);
/* Hertz during the last frame, or 0. */
double ardujig_tone(ardujig_t *game);
/* Warnings and allowed faults, a line each. So are a game that has stopped, and a rule or a budget
 * that has seen no frame: expect "" at the end of a test. Lasts until the next call. */
const char *ardujig_warnings(ardujig_t *game);

#ifdef __cplusplus
}
#endif

#endif
