# The report's viewer is written as ordinary files in harness/suite/report/page/. They are joined into
# one page here, and compiled in as bytes.

HARNESS_LIBS += -lz

VIEWER := harness/suite/report/page
# Each script imports only from those before it, so they can be joined into one module.
VIEWER_SCRIPTS := $(patsubst %,$(VIEWER)/%.js,dom data address message screen pointer plot parting \
  source profile trace coverage comparison detail list keyboard main)
VIEWER_STYLES := $(VIEWER)/theme.css $(VIEWER)/page.css

build/generated/page.html: $(VIEWER)/page.html $(VIEWER_STYLES) $(VIEWER_SCRIPTS)
	@mkdir -p $(@D)
	@{ sed '/href="theme.css"/,$$d' $<; \
	  echo '<style>'; cat $(VIEWER_STYLES); echo '</style><script type="module">'; \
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

# `make check-firefox` runs the viewer's tests again in Firefox.
# `make pictures` takes every picture in docs/images/.
.PHONY: check-firefox pictures

check-firefox: all
	@harness/make/install-packages test firefox
	TESTED_BROWSER=firefox harness/tests/e2e/viewer.sh

pictures: all
	@harness/make/install-packages test
	@docs/images/take-pictures
