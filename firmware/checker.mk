# The programs that test the checker, built in the ways that people build.

CHECKED := build/firmware/tests/checked
CHECKED_BUILDS := plain relocs lto speed prologues

CHECKED_relocs := -Wl,--emit-relocs
CHECKED_lto := -flto -fdata-sections -Wl,--gc-sections,--emit-relocs
CHECKED_speed := -O2 -fno-builtin-strcpy
CHECKED_prologues := -flto -mcall-prologues

FIRMWARE += $(foreach program,bugs idioms,$(CHECKED_BUILDS:%=$(CHECKED)/$(program)-%.elf)) \
  $(CHECKED)/bugs-plain.hex

$(CHECKED)/bugs-%.elf: firmware/tests/checked/bugs.c firmware/tests/checked/bugs.h $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(AVR_FLAGS) $(CHECKED_$*) -std=gnu11 $< -o $@

$(CHECKED)/idioms-%.elf: firmware/tests/checked/idioms.c $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(AVR_FLAGS) $(CHECKED_$*) -std=gnu11 $< -o $@
