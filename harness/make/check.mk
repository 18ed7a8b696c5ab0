# The tests. `make check-NAME` runs the one suite harness/tests/LAYER/test_NAME.c, and
# `make e2e-NAME` the one script harness/tests/e2e/NAME.sh.

SUITE_SOURCES := $(wildcard harness/tests/*/test_*.c)
SUITES := $(patsubst test_%.c,check-%,$(notdir $(SUITE_SOURCES)))
END_TO_END := $(patsubst harness/tests/e2e/%.sh,e2e-%,$(wildcard harness/tests/e2e/*.sh))
SUPPORT_OBJECTS := $(call objects,check,$(wildcard harness/tests/support/*.c) harness/bench/compare.c)
LEAST_LINE_COVERAGE := 90

.PHONY: check check-all scenarios scenarios-simavr $(SUITES) $(END_TO_END)

check:
	@mkdir -p build reports/harness-coverage
	@find build -name '*.gcda' -delete
	@$(MAKE) --output-sync=target check-all
	gcovr build/check --root . --filter harness/ --exclude harness/tests/ -j 2 --print-summary \
	  --html-details reports/harness-coverage/index.html --fail-under-line $(LEAST_LINE_COVERAGE)

check-all: scenarios $(END_TO_END) $(SUITES)

# Whole searches would take minutes on the interpreters. test_explore.c compares a short one.
SHORT_SCENARIOS := $(filter-out %/explore.lua,$(wildcard scenarios/*/[!_]*.lua))
on_engine = build/ardujig test $(2) --engine $(1) --reports build/reports-$(1)
scenarios: all
	$(call on_engine,simavr,$(filter scenarios/doors/%,$(SHORT_SCENARIOS)))
	$(call on_engine,portable,$(SHORT_SCENARIOS))
	build/ardujig test scenarios

scenarios-simavr: all
	$(call on_engine,simavr,$(SHORT_SCENARIOS))

build/check/libsupport.a: $(SUPPORT_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(foreach source,$(SUITE_SOURCES), \
  $(eval build/check/$(basename $(notdir $(source))): $(call objects,check,$(source))))

build/check/test_%: build/check/libsupport.a build/check/libardujig.a
	@$(CC) $(CHECK_FLAGS) $(filter %.o,$^) $(filter %.a,$^) $(HARNESS_LIBS) $(call package_libs,check) -o $@

$(SUITES): check-%: build/check/test_% firmware build/check/ardujig
	@$<

$(END_TO_END): e2e-%: all
	harness/tests/e2e/$*.sh
