# Everything that runs on the AVR: the example games, and a program for each source in tests/.

AVR_PREPROCESSOR_FLAGS := -DF_CPU=16000000UL -Ifirmware
AVR_FLAGS := -mmcu=atmega32u4 -Os -gdwarf-4 -Wall -Wextra $(WERROR) $(AVR_PREPROCESSOR_FLAGS)

TEST_PROGRAMS := $(basename $(wildcard firmware/tests/*.c firmware/tests/*.cpp firmware/tests/*.S))
TEST_HEADERS := $(wildcard firmware/tests/*.h)
# The other files here add their outputs to this list.
FIRMWARE := $(TEST_PROGRAMS:%=build/%.elf) $(TEST_PROGRAMS:%=build/%.hex)
include $(filter-out %/firmware.mk,$(sort $(wildcard firmware/*.mk)))

.PHONY: firmware
firmware: $(FIRMWARE)

build/firmware/tests/%.elf: firmware/tests/%.c $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(AVR_FLAGS) -std=gnu11 $< -o $@

build/firmware/tests/%.elf: firmware/tests/%.cpp $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-g++ $(AVR_FLAGS) -std=gnu++11 -flto $< -o $@

build/firmware/tests/%.elf: firmware/tests/%.S $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(AVR_FLAGS) -Wa,--gdwarf-2 $< -o $@

build/firmware/%.hex: build/firmware/%.elf
	@avr-objcopy -O ihex -R .eeprom $< $@
