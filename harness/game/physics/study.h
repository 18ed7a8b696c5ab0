/* What `ardujig physics` does: gets a game into play, finds its hero, measures how he runs and
 * jumps, and searches for snags and pops. */
#pragma once

#include "game/explore/finding_files.h"
#include "game/explore/key_set.h"
#include "game/physics/feel.h"
#include "game/physics/flaw_search.h"
#include "game/physics/locate.h"
#include "os/path.h"

typedef struct {
  const char *game;
  game_options_t options;
  const char *keys_path; /* To play first, or NULL. */
  const char *x, *y;     /* A path, or "ADDRESS" or "ADDRESS:TYPE"; NULL to find it. */
  double units;          /* 0 to find them. */
  uint64_t effort;       /* 0 for the usual. */
  const char *reports;   /* The files go in its folder "physics". */
} study_plan_t;

typedef struct {
  flaw_t flaw;
  uint64_t frames, presses; /* From the start of play. */
  path_t keys, scenario, picture;
} study_finding_t;

typedef struct {
  float x, y;
} spot_t;

/* Start from zeros, and do not move it. */
typedef struct {
  const study_plan_t *plan;
  jig_t *jig;
  keys_t opening; /* From power-on into play. */
  location_t location;
  buffer_t names[AXIS_COUNT]; /* The variables' paths, if they have any. */
  body_t body;
  body_state_t start;

  bool can_rest, has_run;
  run_feel_t run;
  jump_feel_t jump;

  explore_tally_t tally;
  study_finding_t findings[EXPLORE_MOST_FINDINGS];
  size_t finding_count, fault_count;
  spot_t *spots; /* Where the body has been, to the nearest SPOT_SIZE. */
  size_t spot_count, spot_capacity;
  key_set_t spots_seen;

  finding_files_t files;
  path_t opening_path, screen_path, page_path;
} study_t;

enum { SPOT_SIZE = 2 };

/* Writes its files too. It succeeds if it finds x; with no y it only measures the run. The study
 * must be freed either way. */
bool study_make(study_t *study, const study_plan_t *plan, problem_t *problem);
void study_free(study_t *study);

/* The statement that makes the body in a scenario. */
void study_format_body(const study_t *study, buffer_t *text);
void study_format_text(const study_t *study, buffer_t *text);
void study_format_json(const study_t *study, buffer_t *text);

/* ---- For study_make ---- */

/* Fills in the location and the names from what the plan names, and then from what was found. */
bool study_read_places(study_t *study, problem_t *problem);
void study_name_places(study_t *study);
/* "u8", as a scenario would name the variable's type. */
const char *study_type_name(const object_t *variable);
bool study_write_page(const study_t *study, problem_t *problem);
