# The types that link-time optimisation drops from the program that game:call is tested on.

FIRMWARE += build/firmware/tests/callee.o

build/firmware/tests/callee.o: firmware/tests/callee.cpp $(TEST_HEADERS)
	@mkdir -p $(@D)
	@avr-g++ $(AVR_FLAGS) -std=gnu++11 -flto -ffat-lto-objects -c $< -o $@
