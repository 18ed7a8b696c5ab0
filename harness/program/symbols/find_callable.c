/* Chooses the copy of a function that a call can enter, or says why there is none. */
#include "program/symbols/find_function.h"
#include "program/symbols/signature.h"
#include "program/symbols/store.h"

#define HOW_TO_KEEP "mark it __attribute__((used, noinline, noclone)), and do not make it static"

void signature_describe(const signature_t *signature, buffer_t *text) {
  buffer_printf(text, "%s %s(", signature->result ? signature->result->name : "void",
                signature->copy->function->name);
  for (size_t i = 0; i < signature->parameter_count; i++) {
    const parameter_t *parameter = &signature->parameters[i];
    buffer_printf(text, "%s%s%s%s", i ? ", " : "", parameter->type->name,
                  *parameter->name ? " " : "", parameter->name);
  }
  buffer_printf(text, ")");
}

/* What is left of a function. It has whole copies if it is a template, or a static in a header. */
typedef struct {
  const signature_t *whole, *second_whole, *clone;
} remains_t;

static remains_t find_remains(const symbols_t *symbols, const function_t *function) {
  remains_t remains = {0};
  const signature_t *signature;
  for (size_t i = 0; (signature = list_at(&symbols->signatures, i)); i++) {
    if (signature->copy->function != function) continue;
    if (signature->clone)
      remains.clone = signature;
    else if (!remains.whole)
      remains.whole = signature;
    else if (signature->copy->entry != remains.whole->copy->entry)
      remains.second_whole = signature;
  }
  return remains;
}

static bool refuse_undescribed(const symbols_t *symbols, const char *name, problem_t *problem) {
  if (symbols_have_source(symbols, problem))
    problem_set(problem,
                "it has no debug information. Assembly and avr-libc have none. If it is the "
                "game's own, the optimiser merged it with another: " HOW_TO_KEEP);
  return problem_prefix(problem, "the parameters of '%s' are not known: ", name);
}

static const signature_t *find_at_address(const symbols_t *symbols, const char *name,
                                          problem_t *problem) {
  uint16_t address;
  if (!symbols_function_address(symbols, name, &address, problem)) return NULL;
  const signature_t *signature;
  for (size_t i = 0; (signature = list_at(&symbols->signatures, i)); i++)
    if (signature->copy->entry == address) return signature;
  if (symbols_have_source(symbols, problem))
    problem_set(problem, "no function with debug information begins at %s", name);
  else
    refuse_undescribed(symbols, name, problem);
  return NULL;
}

/* Whether it may be the overload that is meant. One that was inlined may, whatever it takes. */
static bool may_take(remains_t remains, size_t argument_count) {
  if (remains.whole) return remains.whole->parameter_count == argument_count;
  return !remains.clone || !remains.clone->copy->is_continuation;
}

static const function_t *choose_overload(const symbols_t *symbols, const char *name,
                                         size_t argument_count, problem_t *problem) {
  name_search_t all, fitting = name_search(name);
  if (!functions_search(symbols, name, &all, problem)) return NULL;
  const function_t *function;
  for (size_t i = 0; (function = symbols_function(symbols, i)); i++)
    if (name_is_best(&all, function_as_candidate(function)) &&
        may_take(find_remains(symbols, function), argument_count))
      name_offer(&fitting, function_as_candidate(function));
  if (fitting.match_count <= 1) return (fitting.match_count ? &fitting : &all)->matches[0].item;
  name_explain_ambiguity(&fitting, problem);
  return NULL;
}

static const signature_t *find_by_name(const symbols_t *symbols, const char *name,
                                       size_t argument_count, problem_t *problem) {
  const function_t *function = choose_overload(symbols, name, argument_count, problem);
  if (!function) return NULL;
  remains_t remains = find_remains(symbols, function);
  if (remains.second_whole) {
    scoped_buffer_t first = {0}, second = {0};
    signature_describe(remains.whole, &first);
    signature_describe(remains.second_whole, &second);
    problem_set(problem,
                "'%s' has more than one copy; give the address of one, such as \"0x%04X\" for %s, "
                "or \"0x%04X\" for %s",
                name, remains.whole->copy->entry, buffer_text(&first),
                remains.second_whole->copy->entry, buffer_text(&second));
  } else if (remains.whole || remains.clone) {
    return remains.whole ? remains.whole : remains.clone;
  } else if (function->declared.file) {
    problem_set(problem, "'%s' is inlined wherever it is called; " HOW_TO_KEEP, name);
  } else {
    refuse_undescribed(symbols, name, problem);
  }
  return NULL;
}

static bool check_callable(const signature_t *signature, const char *name, problem_t *problem) {
  if (signature->clone)
    return problem_set(problem,
                       "the optimiser has replaced '%s' with %s, which is only a part of it or "
                       "takes other parameters; " HOW_TO_KEEP,
                       name, signature->clone);
  if (signature->copy->function->vector)
    return problem_set(problem, "'%s' is an interrupt handler, which cannot be called", name);
  if (signature->is_variadic)
    return problem_set(problem, "'%s' takes '...', whose types are not known", name);
  if (signature->is_incomplete)
    return problem_set(problem, "the ELF file does not say all that '%s' takes; " HOW_TO_KEEP,
                       name);
  return !signature->may_be_narrowed ||
         problem_set(problem,
                     "this compiler may have built '%s' for only the values that the game passes "
                     "it; " HOW_TO_KEEP,
                     name);
}

const signature_t *symbols_find_callable(const symbols_t *symbols, const char *name,
                                         size_t argument_count, problem_t *problem) {
  const signature_t *signature = function_name_is_address(name)
                                     ? find_at_address(symbols, name, problem)
                                     : find_by_name(symbols, name, argument_count, problem);
  if (!signature || !check_callable(signature, name, problem)) return NULL;
  if (signature->parameter_count == argument_count) return signature;
  scoped_buffer_t text = {0};
  signature_describe(signature, &text);
  problem_set(problem, "%s takes %zu argument%s, not %zu", buffer_text(&text),
              signature->parameter_count, PLURAL(signature->parameter_count), argument_count);
  return NULL;
}
