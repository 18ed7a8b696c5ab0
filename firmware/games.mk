# The example games. firmware/GAME/ builds to build/firmware/GAME.elf, and again for each of its
# variants, with one switch: doors-box is doors with -DDOORS_BOX. A variant compiles again only the
# sources that name its switch, so switches belong in .c files.

GAMES_BUILT := doors hat slopes roots
GAME_VARIANTS := doors-merged doors-box doors-touchy doors-key-waster \
  hat-double-jump hat-rehold hat-air-friction hat-judder hat-slow \
  slopes-ledge slopes-one-sensor \
  roots-blocked roots-late roots-spike
GAME_FLAGS := $(AVR_FLAGS) -std=gnu11 -fshort-enums -fno-common -Wshadow -Wstrict-prototypes
GAME_HEADERS := $(wildcard $(patsubst %,firmware/%/*.h,board $(GAMES_BUILT)))
GAME_FILES := $(foreach name,$(GAMES_BUILT) $(GAME_VARIANTS),build/firmware/$(name).elf \
  build/firmware/$(name).hex)
FIRMWARE += $(GAME_FILES)

.PHONY: games
games: $(GAME_FILES)

game_sources = $(wildcard firmware/$(firstword $(subst -, ,$(1)))/*.c firmware/board/*.c)
game_switch = $(shell echo $(1) | tr a-z- A-Z_)

# $(1) is the name of a build, $(2) its switch, and $(3) the sources that name the switch.
define game_build
build/firmware/$(1).elf: $(foreach source,$(call game_sources,$(1)), \
  $(source:firmware/%.c=build/firmware/objects/$(if $(filter $(source),$(3)),$(1)/switched/)%.o))
	@echo "link $$@"
	@avr-gcc $(GAME_FLAGS) $$^ -o $$@

build/firmware/objects/$(1)/switched/%.o: firmware/%.c $(GAME_HEADERS)
	@mkdir -p $$(@D)
	@avr-gcc $(GAME_FLAGS) -D$(2) -c $$< -o $$@
endef
game_variant = $(call game_build,$(1),$(2),$(shell grep -lw $(2) $(call game_sources,$(1))))

$(foreach name,$(GAMES_BUILT),$(eval $(call game_build,$(name))))
$(foreach name,$(GAME_VARIANTS),$(eval $(call game_variant,$(name),$(call game_switch,$(name)))))

build/firmware/objects/%.o: firmware/%.c $(GAME_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(GAME_FLAGS) -c $< -o $@
