      - name: Install PlatformIO
        run: |
          apt-get install -qq --no-install-recommends python3-venv
          python3 -m venv /opt/platformio
          /opt/platformio/bin/pip install --quiet platformio
          echo /opt/platformio/bin >>"$GITHUB_PATH"
