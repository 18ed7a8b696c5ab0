      # To stay on one release, add --branch TAG to the clone.
      - name: Install ardujig
        env:
          ARDUJIG_FROM: @FROM@
        run: |
          source=$(mktemp -d)
          git clone --depth 1 -- "${ARDUJIG_FROM:?needs the git URL of ardujig}" "$source"
          make -C "$source" prerequisites
          make -C "$source" install
