# The report's viewer is written as ordinary files in harness/suite/report/page/. They are joined into
# one page here, and compiled in as bytes.

HARNESS_LIBS += -lz

VIEWER := harness/suite/report/page
# Each script imports only from those before it, so they can be joined into one module.
VIEWER_SCRIPTS := $(patsubst %,$(VIEWER)/%.js,dom data screen plot source profile trace \
  coverage comparison detail list main)

build/generated/page.html: $(VIEWER)/page.html $(VIEWER)/page.css $(VIEWER_SCRIPTS)
	@mkdir -p $(@D)
	@{ sed '/href="page.css"/,$$d' $<; \
	  echo '<style>'; cat $(VIEWER)/page.css; echo '</style><script type="module">'; \
	  sed '/^import /d; s/^export //' $(VIEWER_SCRIPTS); echo '</script>'; \
	  sed '1,/src="main.js"/d' $<; } >$@

build/generated/page.inc: build/generated/page.html
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

build/release/suite/report/page.o build/check/suite/report/page.o \
  build/tidy/harness/suite/report/page.c.ok: build/generated/page.inc

.PHONY: lint-viewer
lint: lint-viewer

lint-viewer: build/generated/page.html
	@NODE_PATH=/usr/share/nodejs eslint --format unix $(VIEWER)
	@tidy -quiet -errors --drop-empty-elements no $<
