#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "game/jig/internal.h"
#include "os/file.h"
#include "program/symbols/symbols.h"

jig_t *jig_open(const char *path, jig_engine_t engine, problem_t *problem) {
  jig_t *jig = calloc(1, sizeof *jig);
  if (!jig) {
    problem_out_of_memory(problem);
    return NULL;
  }
  if (!image_load(&jig->image, path, problem)) {
    free(jig);
    return NULL;
  }
  jig->path = strdup(path);
  jig->board = board_create(&jig->image, engine == JIG_ENGINE_FAST);
  jig->start_id = random_mix((uintptr_t)jig);
  bool made = (jig->path && jig->board) || problem_out_of_memory(problem);
  if (made && jig_start(jig, &(jig_setup_t){0}, problem)) return jig;
  jig_close(jig);
  return NULL;
}

void jig_close(jig_t *jig) {
  if (!jig) return;
  history_assign(&jig->history, NULL);
  board_snapshot_free(jig->at_power_on);
  board_destroy(jig->board);
  if (jig->symbols) symbols_close(jig->symbols);
  image_free(&jig->image);
  buffer_free(&jig->serial);
  free(jig->fx);
  free(jig->path);
  free(jig);
}

/* Tools save only as much of the EEPROM as was used, so the rest stays blank. */
static bool read_eeprom(const char *path, uint8_t *eeprom, problem_t *problem) {
  buffer_t contents = {0};
  if (!file_read(path, EEPROM_BYTES, &contents, problem)) return false;
  size_t size = contents.size;
  memset(eeprom, 0xFF, EEPROM_BYTES);
  memcpy(eeprom, contents.data, size);
  buffer_free(&contents);
  return size > 0 || problem_set(problem, "%s: the EEPROM image is empty", path);
}

static bool make_eeprom(const jig_setup_t *setup, uint8_t *eeprom, problem_t *problem) {
  random_t random = {~setup->seed};
  switch (setup->eeprom) {
  case JIG_EEPROM_BLANK: memset(eeprom, 0xFF, EEPROM_BYTES); break;
  case JIG_EEPROM_FILL: memset(eeprom, setup->eeprom_fill, EEPROM_BYTES); break;
  case JIG_EEPROM_RANDOM:
    for (int i = 0; i < EEPROM_BYTES; i++) eeprom[i] = (uint8_t)random_below(&random, 256);
    break;
  case JIG_EEPROM_FILE: return read_eeprom(setup->eeprom_path, eeprom, problem);
  }
  return true;
}

bool jig_start(jig_t *jig, const jig_setup_t *setup, problem_t *problem) {
  if (setup->work_while.size && (setup->work_while.address < RAM_START ||
                                 setup->work_while.address + setup->work_while.size > RAM_END))
    return problem_set(problem, "work_while must name a variable in RAM");
  uint8_t eeprom[EEPROM_BYTES];
  if (!make_eeprom(setup, eeprom, problem) || !jig_load_fx(jig, setup, problem)) return false;

  *board_probes(jig->board) = (probes_t){0};
  *board_faults(jig->board) = (fault_log_t){.allowed = setup->allowed};
  board_start(jig->board, &(board_setup_t){.seed = setup->seed,
                                           .eeprom = eeprom,
                                           .frame_end = setup->frame_end,
                                           .work_flag = setup->work_while.address,
                                           .work_flag_size = setup->work_while.size,
                                           .fx = jig->fx,
                                           .fx_start = jig->fx_start});
  history_assign(&jig->history, NULL);
  jig->history_lost = false;
  jig->start_id++;
  jig->progress = (progress_t){0};
  jig->tag = 0;
  jig->budget = (jig_budget_t){0};
  jig->observers = NULL;

  board_snapshot_free(jig->at_power_on);
  jig->at_power_on = board_save(jig->board);
  return jig->at_power_on || problem_out_of_memory(problem);
}

const char *jig_path(const jig_t *jig) { return jig->path; }
const image_t *jig_image(const jig_t *jig) { return &jig->image; }

jig_engine_t jig_engine(const jig_t *jig) {
  return board_is_fast(jig->board) ? JIG_ENGINE_FAST : JIG_ENGINE_SIMAVR;
}

symbols_t *jig_symbols(jig_t *jig) {
  if (!jig->symbols) jig->symbols = symbols_open(&jig->image);
  return jig->symbols;
}

uint16_t jig_static_size(const jig_t *jig) { return board_static_end(jig->board) - RAM_START; }
