      # After the @ goes a branch, which is built once and cached, or a release's tag.
      - name: Install ardujig
        uses: @ACTION@
