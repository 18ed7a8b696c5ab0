/* The options that `explore` and `diff` share. Each has a settings_t with fields of these names. */
#pragma once

#include "front/cli/command.h"
#include "game/explore/explore.h"
#include "os/process.h"

#define SEARCHING_DEFAULTS \
  .effort = EXPLORE_USUAL_EFFORT, .depth = 10000, .shrink = EXPLORE_USUAL_SHRINKING, .jobs = 1

#define SEARCHING_LIMITS \
    {"effort", "N", "Emulate this many frames in each search (default: 200000)", OPTION_NUMBER, \
     AT(effort), .least = 1, .most = UINT32_MAX}, \
    {"depth", "N", "Make no sequence of inputs longer than N frames (default: 10000)", \
     OPTION_NUMBER, AT(depth), .least = 1, .most = EXPLORE_MOST_DEPTH}, \
    {"shrink", "N", "Spend up to N more frames on shrinking each finding (default: 100000)", \
     OPTION_NUMBER, AT(shrink), .most = UINT32_MAX}, \
    {"buttons", "LIST", "Press only these buttons, as in left,right,a", OPTION_TEXT, AT(buttons)}

#define SEARCHING_JOBS_AND_KEYS \
    {"jobs", "N", "Search with N seeds side by side, from --seed up (default: 1)", OPTION_NUMBER, \
     AT(jobs), .least = 1, .most = PROCESS_MOST_CHILDREN}, \
    {"keys", "FILE", "Play this .keys file first, and search from its end", OPTION_FILE, AT(keys)}

static inline bool searching_read_buttons(const char *list, uint8_t *buttons, problem_t *problem) {
  *buttons = ALL_BUTTONS;
  if (list && !keys_buttons_listed(list, ",+ ", buttons, problem))
    return problem_prefix(problem, "--buttons: ");
  return *buttons || problem_set(problem, "--buttons: expected a list such as left,right,a");
}

static inline double searching_stall_seconds(const arguments_t *arguments) {
  enum { USUAL = 120 };
  return arguments->stall_seconds > 0 ? arguments->stall_seconds : USUAL;
}
