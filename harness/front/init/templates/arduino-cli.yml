      - name: Install arduino-cli
        run: |
          curl -fsSL -o /tmp/arduino-cli.tar.gz \
            https://downloads.arduino.cc/arduino-cli/arduino-cli_latest_Linux_64bit.tar.gz
          tar -xf /tmp/arduino-cli.tar.gz -C /usr/local/bin arduino-cli

      - name: Install the board and the libraries
        working-directory: @FOLDER@
        run: sh install-libraries.sh
