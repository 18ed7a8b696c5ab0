#include "game/explore/findings.h"

/* A checked frame takes about as long as this many others. */
enum { COST_OF_CHECKING = 8 };

/* Fills in the finding from its path, and tells the caller. A hang's keys end with a wait for one
 * more frame, which fails. */
static void publish(findings_t *findings, finding_t *finding, const turns_t *path) {
  walker_t *walker = findings->walker;
  const explore_hooks_t *hooks = &walker->plan->hooks;
  finding->cost = turns_cost(path);
  finding->presses = turns_presses(path);
  finding->keys.count = 0;
  keys_step_t last = {finding->kind == FINDING_HANG, KEYS_FRAMES, 0};
  walker_check_memory(walker,
                      turns_to_keys(path, &finding->keys) && keys_append(&finding->keys, last));
  finding->frames = keys_frames(&finding->keys) - last.length;
  if (hooks->on_finding && !walker->has_ended)
    walker_check_hook(walker, hooks->on_finding(hooks->context, finding));
}

/* The finding is at the end of the walker's path, without its last `spare_turns`. */
static void add(findings_t *findings, turn_result_t result, size_t spare_turns) {
  const walker_t *walker = findings->walker;
  explore_outcome_t *outcome = findings->outcome;
  finding_t *finding = &outcome->result;
  turns_t *path = &findings->result_path;
  if (result.kind == FINDING_FAILURE || result.kind == FINDING_HANG) {
    finding = &outcome->findings[outcome->finding_count];
    path = &findings->paths[outcome->finding_count++];
  }
  turns_assign(path, &findings->walker->path);
  if (!walker_check_memory(findings->walker, !path->failed)) return;
  path->size -= spare_turns;
  *finding = (finding_t){result.kind,
                         result.signature,
                         result.score,
                         outcome->tally.frames,
                         .warning = jig_faults(walker->jig)->sought,
                         .needs_checker = walker->is_checking,
                         .keys = finding->keys};
  publish(findings, finding, path);
  finding->frames_as_found = finding->frames;
}

static bool is_known(const explore_outcome_t *outcome, finding_kind_t kind, uint64_t signature) {
  for (size_t i = 0; i < outcome->finding_count; i++)
    if (outcome->findings[i].kind == kind && outcome->findings[i].signature == signature)
      return true;
  return false;
}

/* A replay that fails to confirm counts as effort. Otherwise a rule that keeps state outside the
 * checkpoints could make a search endless. */
void findings_add_result(findings_t *findings, turn_result_t result) {
  explore_tally_t *tally = &findings->outcome->tally;
  if (is_known(findings->outcome, result.kind, result.signature) ||
      findings->outcome->finding_count == EXPLORE_MOST_FINDINGS)
    return;
  if (walker_confirm(findings->walker, result)) {
    add(findings, (turn_result_t){result.kind, .signature = result.signature}, 0);
  } else {
    tally->unconfirmed++;
    tally->frames += findings->walker->position.frames;
  }
}

/* A warning is confirmed, shrunk and kept as a failure is, by making it one for that while. */
static void add_warning(findings_t *findings, uint64_t signature) {
  walker_t *walker = findings->walker;
  checkpoint_t here = {0};
  size_t count = findings->outcome->finding_count;
  walker_save(walker, &here);
  jig_stop_at_warning(walker->jig, signature);
  turn_result_t result = walker_walk(walker, &here.path);
  const jig_failure_t *failure = jig_failure(walker->jig);
  if (result.kind == FINDING_FAILURE && failure->kind == JIG_FAULT &&
      fault_signature(&failure->fault) == signature)
    findings_add_result(findings, result);
  jig_stop_at_warning(walker->jig, 0);
  walker_restore(walker, &here);
  checkpoint_free(&here);
  findings->warning_count += findings->outcome->finding_count - count;
}

/* The Arduboy's libraries keep the player's choice of sound in the system's part of the EEPROM. */
static bool is_meant(const fault_t *fault) {
  enum { SOUND_ON_OFF = 2 };
  return fault->kind == FAULT_SYSTEM_EEPROM && fault->subject == SOUND_ON_OFF;
}

void findings_add_warnings(findings_t *findings) {
  jig_t *jig = findings->walker->jig;
  const fault_log_t *log = jig_faults(jig);
  if (findings->faults_seen > log->noted_count) findings->faults_seen = log->noted_count;
  while (findings->walker->plan->reports_warnings && findings->faults_seen < log->noted_count) {
    const fault_t *fault = &log->noted[findings->faults_seen];
    if (is_meant(fault)) {
      jig_forget_warning(jig, findings->faults_seen); /* It would hide others from that code. */
      continue;
    }
    findings->faults_seen++;
    if (fault_is_warning(fault->kind) && findings->warning_count < EXPLORE_MOST_WARNINGS)
      add_warning(findings, fault_signature(fault));
  }
}

void findings_add_maximum(findings_t *findings, uint64_t score) {
  findings->outcome->tally.maximum = score_value(score);
  add(findings, (turn_result_t){FINDING_MAXIMUM, .score = score}, 0);
}

/* The presses of the check are part of the path, since one of them may have caused the hang. */
void findings_add_hang(findings_t *findings, const hang_check_t *check) {
  walker_t *walker = findings->walker;
  uint64_t signature;
  if (!hangs_add(&findings->hangs, check, &signature)) return;
  if (!walker->plan->reports_hangs || hang_is_intended(walker->jig)) return;
  hangs_add(&findings->places[findings->outcome->finding_count], check, &signature);
  size_t idle = 0;
  while (idle + 1 < walker->path.size &&
         turns_at(&walker->path, walker->path.size - 1 - idle) == TURN_SILENT)
    idle++;
  if (walker_confirm(walker, (turn_result_t){0}))
    add(findings, (turn_result_t){FINDING_HANG, .signature = signature}, idle);
}

bool findings_suffice(const findings_t *findings) {
  const explore_outcome_t *outcome = findings->outcome;
  const explore_plan_t *plan = findings->walker->plan;
  size_t wanted = plan->finds_all && !plan->twin.jig ? EXPLORE_MOST_FAILURES : 1;
  return outcome->finding_count - findings->warning_count >= wanted ||
         outcome->result.kind == FINDING_GOAL;
}

/* The shrunk path counts only if it works with no checkpoint, and again when replayed as keys. */
static void shrink_finding(findings_t *findings, finding_t *finding, turns_t *path,
                           const hangs_t *place, uint64_t effort) {
  walker_t *walker = findings->walker;
  shrink(walker, finding, place, effort, path);
  if (turns_cost(path) == finding->cost) return;
  turn_result_t result = walker_walk(walker, path);
  if (walker->path.size != path->size || !walker_confirm(walker, result)) return;
  if (finding->kind == FINDING_HANG ? !hang_passes_full_check(walker)
                                    : !target_is_met(finding, result))
    return;
  if (finding->kind == FINDING_MAXIMUM) {
    finding->score = result.score; /* The shorter way may be slower still. */
    findings->outcome->tally.maximum = score_value(finding->score);
  }
  publish(findings, finding, path);
}

void findings_shrink(findings_t *findings) {
  const explore_plan_t *plan = findings->walker->plan;
  explore_outcome_t *outcome = findings->outcome;
  for (size_t i = 0; i < outcome->finding_count; i++) {
    finding_t *finding = &outcome->findings[i];
    walker_set_checking(findings->walker, finding->needs_checker);
    jig_stop_at_warning(findings->walker->jig, finding->warning);
    shrink_finding(findings, finding, &findings->paths[i], &findings->places[i],
                   plan->failure_shrinking / (finding->needs_checker ? COST_OF_CHECKING : 1));
  }
  walker_set_checking(findings->walker, false);
  jig_stop_at_warning(findings->walker->jig, 0);
  if (outcome->result.kind != FINDING_NONE && (plan->finds_all || outcome->finding_count == 0))
    shrink_finding(findings, &outcome->result, &findings->result_path, NULL,
                   plan->result_shrinking);
}

void findings_free(findings_t *findings) {
  for (size_t i = 0; i < EXPLORE_MOST_FINDINGS; i++) buffer_free(&findings->paths[i]);
  buffer_free(&findings->result_path);
}
