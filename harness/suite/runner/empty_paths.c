/* Scripts and folders that hold no scenario, and so would pass unseen beside those that do. */
#include "os/folder.h"
#include "suite/runner/runner.h"

/* The real paths of the scripts that have scenarios or do not load, and of those that others load.
 */
typedef struct {
  text_set_t with_scenarios, helpers;
} roles_t;

static walk_t stop_at_once(void *context, const folder_entry_t *entry) {
  (void)context, (void)entry;
  return WALK_STOP;
}

static bool is_helper(const roles_t *roles, const char *path) {
  return *path_name(path_resolve(path).text) == '_' ||
         text_set_has(&roles->helpers, path_resolve(path).text);
}

static void warn(plan_t *plan, const char *path, const char *what) {
  buffer_t *warning = texts_add(&plan->warnings, path);
  if (warning) buffer_printf(warning, " %s", what);
}

/* A shell pattern may name a folder of goldens, so only an empty one is an error. */
static bool check_named(plan_t *plan, const roles_t *roles, char *named, problem_t *problem) {
  scoped_texts_t scripts = {0};
  if (!paths_find_scripts(&named, 1, &scripts, problem)) return false;
  bool is_folder = file_status(named).kind == FILE_FOLDER, has_scenario = false;
  for (size_t i = 0; i < scripts.count; i++) {
    const char *script = scripts.items[i].data;
    if (text_set_has(&roles->with_scenarios, path_resolve(script).text))
      has_scenario = true;
    else if (is_folder && !is_helper(roles, script))
      warn(plan, script, "declares no scenario; if it is a helper, start its name with '_'");
  }
  if (has_scenario || is_helper(roles, named)) return true;
  if (!is_folder || folder_walk(named, stop_at_once, NULL))
    return problem_set(problem, "no scenario found in %s", named);
  warn(plan, named, "holds no scenario");
  return true;
}

bool plan_check_paths(plan_t *plan, const runner_options_t *options, problem_t *problem) {
  roles_t roles = {0};
  for (size_t i = 0; i < plan->scripts.count; i++)
    if (plan->listings[i].kind != LISTING_NAMES || plan->listings[i].text.size)
      text_set_add(&roles.with_scenarios, path_resolve(plan->scripts.items[i].data).text);
  for (size_t i = 0; i < plan->inputs.texts.count; i++)
    text_set_add(&roles.helpers, path_resolve(plan->inputs.texts.items[i].data).text);
  bool is_fine = true;
  for (size_t i = 0; i < options->path_count && is_fine; i++)
    is_fine = check_named(plan, &roles, options->paths[i], problem);
  text_set_free(&roles.with_scenarios);
  text_set_free(&roles.helpers);
  return is_fine;
}
