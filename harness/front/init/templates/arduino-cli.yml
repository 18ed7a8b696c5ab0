      - uses: arduino/setup-arduino-cli@v2

      # Add any other library with: arduino-cli lib install NAME
      - name: Install the Arduino core and libraries
        run: |
          arduino-cli core update-index
          arduino-cli core install arduino:avr@LIBRARIES@
