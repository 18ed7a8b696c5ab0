# make         builds build/ardujig and, where avr-gcc is present, build/firmware/
# make demo    installs what is missing, builds, and runs the example scenarios
# make test    the same for every test; `make lint` checks the sources
# Each other job has its file in harness/make/.

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc)
endif
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all demo test clean

all: build/ardujig build/libardujig.a $(if $(shell command -v avr-gcc),firmware)

include harness/make/harness.mk firmware/firmware.mk
include $(filter-out %/harness.mk,$(sort $(wildcard harness/make/*.mk)))

# A second make does the work, because flags depend on the packages just installed.
demo:
	@harness/make/install-packages build demo
	@$(MAKE) all
	build/ardujig test scenarios
	@printf '\nThe phantom door once more. The wall slide passes, and fails on the build with the bug:\n'
	@build/ardujig test scenarios/doors/wall.lua --filter 'could be' --reports build/reports-demo

test:
	@harness/make/install-packages build demo test
	@$(MAKE) check

clean:
	rm -rf build
