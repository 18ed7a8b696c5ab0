/* game:call on generated functions, built in the ways that people build. Each function hashes its
 * arguments into its result, and this file works out the same hash. One that is marked to be kept
 * must give it; any other may instead be refused. ARDUJIG_SEEDS=100 makes a longer search. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/random.h"
#include "tests/support/scripts.h"

enum { STRUCTS = 14, FUNCTIONS = 24, MOST_MEMBERS = 4, MOST_ARGUMENTS = 7, CALLS_EACH = 2 };

typedef struct {
  const char *name;
  unsigned bits;
  bool is_signed;
} scalar_t;

/* A float holds whole numbers here. The small ones come twice, so that more fit in registers. */
static const scalar_t scalars[] = {
    {"uint8_t", 8, false}, {"int8_t", 8, true},     {"uint16_t", 16, false}, {"int16_t", 16, true},
    {"uint8_t", 8, false}, {"int16_t", 16, true},   {"bool", 1, false},      {"Code", 8, false},
    {"__int24", 24, true}, {"uint32_t", 32, false}, {"int32_t", 32, true},   {"int64_t", 64, true},
    {"float", 16, true}};

/* A scalar is its own only member. */
typedef struct {
  char name[16];
  bool is_struct;
  size_t count;
  const scalar_t *members[MOST_MEMBERS];
} shape_t;

typedef enum { BY_VALUE, BY_REFERENCE, BY_POINTER } passing_t;

typedef struct {
  shape_t shape;
  passing_t passing;
  bool is_used;
} argument_t;

typedef struct {
  unsigned number;
  bool is_method, is_kept;
  shape_t result;
  size_t count;
  argument_t arguments[MOST_ARGUMENTS];
} generated_t;

typedef struct {
  random_t random;
  shape_t structs[STRUCTS];
  buffer_t source, callers, script;
} generator_t;

static unsigned below(generator_t *generator, size_t bound) {
  return random_below(&generator->random, (uint32_t)bound);
}

static int64_t wrap(const scalar_t *scalar, uint64_t bits) {
  unsigned spare = 64 - scalar->bits;
  return scalar->is_signed ? (int64_t)(bits << spare) >> spare : (int64_t)(bits << spare >> spare);
}

/* As in the source below. The branch is one that a range of values would let the optimiser drop. */
static uint32_t mix(uint32_t hash, int64_t value) {
  return hash * 31 + (uint32_t)value + (uint32_t)(value >> 32) * 3 + (value > 3 ? 77 : 0);
}

static const char prologue[] =
    "#include <stdint.h>\n"
    "enum Code : uint8_t { NO_CODE_HAS_A_NAME = 0 };\n"
    "volatile uint8_t noise;\n"
    "#define SHOW(x) asm volatile(\"\" : : \"r\"(&x) : \"memory\")\n"
    "#define MIX(x) h = h * 31 + (uint32_t)(int64_t)(x) + (uint32_t)((int64_t)(x) >> 32) * 3 + "
    "((int64_t)(x) > 3 ? 77 : 0);\n"
    "#define MIX_FLOAT(x) MIX((int16_t)(x))\n";

static void make_struct(generator_t *generator, unsigned number) {
  static const char *const extras[] = {"~S0() {}", "~S1() { noise = 1; }", "~S2() = default;",
                                       "S3() {} S3(const S3 &other) { *this = other; }",
                                       "S4() {} S4(int) {}"};
  shape_t *shape = &generator->structs[number];
  *shape = (shape_t){.is_struct = true, .count = 1 + below(generator, MOST_MEMBERS)};
  snprintf(shape->name, sizeof shape->name, "S%u", number);
  buffer_printf(&generator->source, "struct %s { ", shape->name);
  for (size_t i = 0; i < shape->count; i++) {
    shape->members[i] = &scalars[below(generator, COUNT_OF(scalars))];
    buffer_printf(&generator->source, "%s m%zu; ", shape->members[i]->name, i);
  }
  if (number < COUNT_OF(extras)) buffer_printf(&generator->source, "%s", extras[number]);
  buffer_printf(&generator->source, " } some_%s;\n", shape->name);
}

static shape_t pick_shape(generator_t *generator) {
  if (below(generator, 3) == 0) return generator->structs[below(generator, STRUCTS)];
  shape_t shape = {.count = 1, .members = {&scalars[below(generator, COUNT_OF(scalars))]}};
  snprintf(shape.name, sizeof shape.name, "%s", shape.members[0]->name);
  return shape;
}

static bool is_named(const scalar_t *scalar, const char *name) {
  return strcmp(scalar->name, name) == 0;
}

/* ---- The C++ ---- */

static void write_body(buffer_t *source, const generated_t *function) {
  buffer_printf(source, "{ uint32_t h = %u; %s", function->number,
                function->is_method ? "MIX(own)" : "");
  for (size_t i = 0; i < function->count; i++) {
    const argument_t *argument = &function->arguments[i];
    for (size_t m = 0; argument->is_used && m < argument->shape.count; m++) {
      buffer_printf(source, "MIX%s((%sa%zu)",
                    is_named(argument->shape.members[m], "float") ? "_FLOAT" : "",
                    argument->passing == BY_POINTER ? "*" : "", i);
      if (argument->shape.is_struct) buffer_printf(source, ".m%zu", m);
      buffer_printf(source, ") ");
    }
  }
  buffer_printf(source, "%s r; ", function->result.name);
  for (size_t m = 0; m < function->result.count; m++) {
    const scalar_t *member = function->result.members[m];
    buffer_printf(source, "r");
    if (function->result.is_struct) buffer_printf(source, ".m%zu", m);
    buffer_printf(source, " = (%s)(%s(h >> %zu)%s); ", member->name,
                  is_named(member, "float") ? "(int16_t)" : "", m,
                  member->bits == 1    ? " & 1"
                  : member->bits == 64 ? " * 0x100000003ULL"
                                       : "");
  }
  buffer_printf(source, "noise = 0; return r; }");
}

static void write_function(generator_t *generator, const generated_t *function) {
  static const char *const marks[] = {"", "__attribute__((noinline))", "__attribute__((noinline))",
                                      "__attribute__((noinline, noclone))"};
  static const char *const suffixes[] = {"", " const &", " const *"};
  buffer_t *source = &generator->source;
  if (function->is_method) buffer_printf(source, "struct C%u { int16_t own; ", function->number);
  bool is_static = !function->is_kept && !function->is_method && below(generator, 2);
  buffer_printf(source, "%s%s %s f%u(", is_static ? "static " : "",
                function->is_kept ? "__attribute__((used, noinline, noclone))"
                                  : marks[below(generator, COUNT_OF(marks))],
                function->result.name, function->number);
  for (size_t i = 0; i < function->count; i++) {
    const argument_t *argument = &function->arguments[i];
    buffer_printf(source, "%s%s%s", i ? ", " : "", argument->shape.name,
                  suffixes[argument->passing]);
    if (argument->is_used || below(generator, 2)) buffer_printf(source, " a%zu", i);
  }
  buffer_printf(source, ") ");
  write_body(source, function);
  if (function->is_method) buffer_printf(source, " } c%u;", function->number);
  buffer_printf(source, "\n");
}

/* The game passes constants and narrow values, and may drop the result, to tempt the optimiser. */
static void write_callers(generator_t *generator, const generated_t *function) {
  static const char *const values[] = {"1", "(noise & 1)", "noise"};
  buffer_t *callers = &generator->callers;
  uint64_t choices = random_next(&generator->random);
  for (int turn = 0; turn < 2; turn++) {
    random_t same = {choices};
    buffer_printf(callers, "if (noise == 9) { ");
    for (size_t i = 0; i < function->count; i++) {
      const shape_t *shape = &function->arguments[i].shape;
      if (shape->is_struct)
        buffer_printf(callers, "auto &a%zu = some_%s; SHOW(a%zu); ", i, shape->name, i);
      else
        buffer_printf(callers, "auto a%zu = (%s)%s; ", i, shape->name,
                      values[random_below(&same, COUNT_OF(values))]);
    }
    buffer_printf(callers, "auto r = ");
    if (function->is_method) buffer_printf(callers, "c%u.", function->number);
    buffer_printf(callers, "f%u(", function->number);
    for (size_t i = 0; i < function->count; i++)
      buffer_printf(callers, "%s%sa%zu", i ? ", " : "",
                    function->arguments[i].passing == BY_POINTER ? "&" : "", i);
    buffer_printf(callers, "); %s }\n", random_below(&same, 4) ? "SHOW(r);" : "");
  }
}

/* ---- The Lua ---- */

static void write_value(buffer_t *script, const shape_t *shape, const int64_t *values) {
  buffer_printf(script, shape->is_struct ? "{ " : "");
  for (size_t m = 0; m < shape->count; m++) {
    if (shape->is_struct) buffer_printf(script, "m%zu = ", m);
    if (shape->members[m]->bits == 1)
      buffer_printf(script, values[m] ? "true" : "false");
    else if (is_named(shape->members[m], "Code") && values[m] == 0)
      buffer_printf(script, "'NO_CODE_HAS_A_NAME'");
    else
      buffer_printf(script, "%" PRId64, values[m]);
    buffer_printf(script, shape->is_struct ? ", " : "");
  }
  buffer_printf(script, shape->is_struct ? "}" : "");
}

static void write_call(generator_t *generator, const generated_t *function) {
  buffer_t *script = &generator->script;
  int64_t values[MOST_MEMBERS];
  uint32_t hash = function->number;
  buffer_printf(script, "try(%s, table.pack('f%u'", function->is_kept ? "true" : "false",
                function->number);
  if (function->is_method) {
    int own = (int)below(generator, 2000) - 1000;
    buffer_printf(script, ", { own = %d }", own);
    hash = mix(hash, own);
  }
  for (size_t i = 0; i < function->count; i++) {
    const argument_t *argument = &function->arguments[i];
    for (size_t m = 0; m < argument->shape.count; m++) {
      values[m] = wrap(argument->shape.members[m], random_next(&generator->random));
      if (argument->is_used) hash = mix(hash, values[m]);
    }
    bool is_list = argument->passing == BY_POINTER && !argument->shape.is_struct;
    buffer_printf(script, is_list ? ", { " : ", ");
    write_value(script, &argument->shape, values);
    buffer_printf(script, is_list ? " }" : "");
  }
  for (size_t m = 0; m < function->result.count; m++) {
    const scalar_t *member = function->result.members[m];
    values[m] = wrap(member, (hash >> m) * (member->bits == 64 ? 0x100000003U : 1));
  }
  buffer_printf(script, "), ");
  write_value(script, &function->result, values);
  buffer_printf(script, ")\n");
}

static const char script_prologue[] =
    "firmware 'made.elf' scenario('calls', function(game)\n"
    "game:run_ms(5)\n"
    "local answered, refused = 0, 0\n"
    "local function try(is_kept, arguments, expected)\n"
    "  local ok, call = pcall(game.call, game, table.unpack(arguments))\n"
    "  if ok then\n"
    "    answered = answered + 1\n"
    "    expect(call.result, arguments[1]):equals(expected)\n"
    "  elseif call:find('say how it %a+ its S[0-3],') or not is_kept and "
    "call:find('__attribute__') or\n"
    "      not is_kept and call:find('no function') then\n"
    "    refused = refused + 1\n"
    "  else error(call) end\n"
    "end\n";

static void make_function(generator_t *generator, unsigned number) {
  generated_t function = {number, below(generator, 4) == 0, number % 2, pick_shape(generator),
                          .count = below(generator, MOST_ARGUMENTS + 1)};
  for (size_t i = 0; i < function.count; i++) {
    unsigned passing = below(generator, 8);
    function.arguments[i] = (argument_t){
        pick_shape(generator), passing <= BY_POINTER ? passing : BY_VALUE, below(generator, 5)};
  }
  write_function(generator, &function);
  write_callers(generator, &function);
  for (int i = 0; i < CALLS_EACH; i++) write_call(generator, &function);
}

START_TEST(a_call_is_answered_rightly_or_refused) {
  static const char *const builds[] = {"-Os -flto", "-O2", "-Os -flto -mcall-prologues -mrelax",
                                       "-O3 -flto", "-Os", "-O1 -flto"};
  generator_t generator = {.random = {(uint64_t)_i}};
  buffer_printf(&generator.source, "%s", prologue);
  buffer_printf(&generator.script, "%s", script_prologue);
  for (unsigned i = 0; i < STRUCTS; i++) make_struct(&generator, i);
  for (unsigned i = 0; i < FUNCTIONS; i++) make_function(&generator, i);
  buffer_printf(&generator.source, "int main() { for (;;) {\n%s} }\n", generator.callers.data);
  buffer_printf(&generator.script, "expect(answered):at_least(%d) print(answered, refused) end)\n",
                FUNCTIONS * CALLS_EACH / 3);
  scratch_text("made.cpp", generator.source.data);
  outcome_t built = shell("cd $SCRATCH && avr-g++ -mmcu=atmega32u4 -std=gnu++11 -gdwarf-4 -w %s "
                          "made.cpp -o made.elf",
                          builds[(size_t)_i % COUNT_OF(builds)]);
  ck_assert_msg(built.status == 0, "%.1500s", built.output);
  const result_t *result = run_file(generator.script.data);
  assert_outcome(result, RESULT_PASSED, NULL);
  if (getenv("ARDUJIG_SEEDS")) printf("answered and refused: %s", result->run.output.data);
  buffer_free(&generator.source);
  buffer_free(&generator.callers);
  buffer_free(&generator.script);
}
END_TEST

void add_tests(TCase *tests) {
  const char *wanted = getenv("ARDUJIG_SEEDS");
  tcase_add_loop_test(tests, a_call_is_answered_rightly_or_refused, 0,
                      wanted ? (int)strtol(wanted, NULL, 10) : 2);
}
