      # Add any other library by cloning it into ~/Arduino/libraries.
      - name: Install the Arduino core and libraries
        run: |
          apt-get install -qq --no-install-recommends arduino-builder arduino-core-avr@LIBRARIES@
