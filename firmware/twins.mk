# Builds to compare: twin-spin-picture is tests/twin.c with -DSPIN and -DPICTURE, and o2/GAME is an
# example game at -O2.

TWINS := slower picture variable sound saves led pace fault stop table spin spin-picture
FIRMWARE += $(TWINS:%=build/firmware/tests/twin-%.elf) build/firmware/tests/twin-picture.hex

build/firmware/tests/twin-%.elf: firmware/tests/twin.c $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(AVR_FLAGS) -std=gnu11 $(addprefix -D,$(subst _, ,$(call game_switch,$*))) $< -o $@

build/firmware/o2/%.elf: $(wildcard $(patsubst %,firmware/%/*.[ch],board $(GAMES_BUILT)))
	@mkdir -p $(@D)
	@avr-gcc $(GAME_FLAGS) -O2 $(call game_sources,$*) -o $@
