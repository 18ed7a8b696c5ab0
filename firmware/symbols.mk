# The programs that test names and types: the same sources, built in the ways that people build.

SYMBOLS := build/firmware/tests/symbols
SHAPES_SOURCES := firmware/tests/symbols/shapes.c firmware/tests/symbols/second.c
SHAPES_BUILDS := dwarf2 dwarf4 dwarf5 lto stabs plain stripped
WITHOUT_DEBUG := $(filter-out -gdwarf-4,$(AVR_FLAGS))

SHAPES_dwarf2 := -gdwarf-2 -gstrict-dwarf
SHAPES_dwarf4 := -gdwarf-4 -ffunction-sections -Wl,--gc-sections
SHAPES_dwarf5 := -gdwarf-5
SHAPES_lto := -gdwarf-4 -flto
SHAPES_stabs := -gstabs -w -include firmware/tests/symbols/stabs.h
SHAPES_stripped := -gdwarf-4 -s

FIRMWARE += $(SHAPES_BUILDS:%=$(SYMBOLS)/shapes-%.elf) $(SYMBOLS)/shapes-dwarf4.hex \
  $(SYMBOLS)/classes-lto.elf $(SYMBOLS)/classes-plain.elf

$(SYMBOLS)/shapes-%.elf: $(SHAPES_SOURCES) $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(WITHOUT_DEBUG) $(SHAPES_$*) -std=gnu11 $(SHAPES_SOURCES) -o $@

$(SYMBOLS)/objects/classes.o: firmware/tests/symbols/classes.cpp $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-g++ $(AVR_FLAGS) -std=gnu++11 -flto -ffat-lto-objects -c $< -o $@

$(SYMBOLS)/classes-lto.elf: $(SYMBOLS)/objects/classes.o
	@avr-g++ $(AVR_FLAGS) -flto $< -o $@

$(SYMBOLS)/classes-plain.elf: $(SYMBOLS)/objects/classes.o
	@avr-g++ $(AVR_FLAGS) -fno-lto $< -o $@

# A sketch on Debian's Arduino core, with the flags of its Leonardo board. Only the tests need it.
ARDUINO := /usr/share/arduino/hardware/arduino/avr
ARDUINO_CORE := $(addprefix $(ARDUINO)/cores/arduino/,main.cpp CDC.cpp USBCore.cpp \
  PluggableUSB.cpp Print.cpp abi.cpp wiring.c hooks.c)
ARDUINO_FLAGS := -mmcu=atmega32u4 -Os -gdwarf-4 -flto -ffunction-sections -fdata-sections -w \
  $(AVR_PREPROCESSOR_FLAGS) -DARDUINO=10807 -DARDUINO_ARCH_AVR -DUSB_VID=0x2341 -DUSB_PID=0x8036 \
  -DDECIMAL_DIG=__DECIMAL_DIG__ -I$(ARDUINO)/cores/arduino -I$(ARDUINO)/variants/leonardo

ifneq ($(wildcard $(ARDUINO)),)
FIRMWARE += build/firmware/tests/sketch.elf build/firmware/tests/sketch.hex
endif

build/firmware/tests/sketch.elf: firmware/tests/sketch/sketch.ino $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-gcc $(ARDUINO_FLAGS) -std=gnu++11 -fno-exceptions -fno-threadsafe-statics \
	  -Wl,--gc-sections $(ARDUINO_CORE) -x c++ $< -o $@
