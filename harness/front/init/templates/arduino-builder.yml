      - name: Install arduino-builder
        run: apt-get install -qq --no-install-recommends arduino-builder arduino-core-avr

      # It only looks up and installs the libraries.
@ARDUINO_CLI@
