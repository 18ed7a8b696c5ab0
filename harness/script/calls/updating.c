/* What `--update` does around each golden or baseline, so that no two checks disagree about one.
 *
 * The first check to reach a file, in whichever worker, leaves a claim in the reports folder: its
 * own place, a zero byte, and what the file held. Later checks may only agree with it. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "os/folder.h"
#include "os/lock.h"
#include "script/calls/shared.h"

/* The file need not be there yet, and may be named in several ways. */
static path_t claim_for(const char *folder, const char *path) {
  folder_make_above(path);
  path_t real =
      file_exists(path)
          ? path_resolve(path)
          : path_format("%s/%s", path_resolve(path_beside(path, ".").text).text, path_name(path));
  return path_format("%s/%016" PRIx64, folder, random_hash(0, real.text, strlen(real.text)));
}

static update_outcome_t update_first(const update_t *update, const char *claim, place_t place,
                                     problem_t *problem) {
  scoped_buffer_t old = {0};
  file_read(update->path, SCRIPT_LARGEST_FILE, &old, problem);
  update_outcome_t outcome = update->settle(update, true, problem);
  if (outcome == UPDATE_REFUSED) return outcome;
  buffer_t text = {0};
  buffer_printf(&text, "%s:%d%c", place.file, place.line, '\0');
  if (outcome == UPDATE_WROTE) buffer_append(&text, buffer_text(&old), old.size);
  return file_write_buffer(claim, &text, problem) ? outcome : UPDATE_REFUSED;
}

/* Which of two checks came first is chance, so neither has its way. */
static update_outcome_t update_again(const update_t *update, const char *claim,
                                     problem_t *problem) {
  update_outcome_t outcome = update->settle(update, false, problem);
  if (outcome != UPDATE_DISAGREES) return outcome;
  scoped_buffer_t text = {0};
  if (!file_read(claim, 2 * SCRIPT_LARGEST_FILE, &text, problem)) return UPDATE_REFUSED;
  size_t old = strlen(buffer_text(&text)) + 1;
  if (text.size > old && !file_write(update->path, text.data + old, text.size - old, problem))
    return UPDATE_REFUSED;
  problem_set(problem,
              "this check and the one at %s want different contents in %s%s; give each a "
              "file of its own",
              buffer_text(&text), update->path, text.size > old ? ", which is left as it was" : "");
  return outcome;
}

static update_outcome_t update_claimed(const update_t *update, const char *reports, place_t place,
                                       problem_t *problem) {
  path_t folder = path_format("%s/" RESULT_CLAIMS_FOLDER, reports);
  lock_t lock;
  if (!folder_make(folder.text) ||
      !lock_take(&lock, path_format("%s/lock", folder.text).text, true)) {
    problem_set(problem, "%s: cannot write: %s", folder.text, strerror(errno));
    return UPDATE_REFUSED;
  }
  path_t claim = claim_for(folder.text, update->path);
  update_outcome_t outcome = file_exists(claim.text)
                                 ? update_again(update, claim.text, problem)
                                 : update_first(update, claim.text, place, problem);
  lock_release(&lock);
  return outcome;
}

void updating_apply(lua_State *lua, const update_t *update) {
  const scenario_t *scenario = scenario_of(lua);
  place_t place = {scenario->file, place_script_line(lua)};
  problem_t problem;
  update_outcome_t outcome = scenario->reports
                                 ? update_claimed(update, scenario->reports, place, &problem)
                                 : update->settle(update, true, &problem);
  if (outcome == UPDATE_DISAGREES) scenario_fail_uncaught(lua, "%s", problem.message);
  if (outcome != UPDATE_KEPT)
    scenario_check_saved(lua, outcome == UPDATE_WROTE, update->path, &problem);
}

const char *updating_advice(lua_State *lua) {
  return scenario_of(lua)->is_known_bug ? "--update writes nothing for a known bug"
                                        : "--update writes it";
}
