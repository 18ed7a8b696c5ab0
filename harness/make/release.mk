# One file to download for each system, built on Debian for x86-64.
#
#   make release       build/downloads/: the binaries, their licences, sources and checksums
#   make check-ports   the example scenarios and the command line's tests on each, under wine and qemu
#   make publish TAG=  makes a release on GitHub of what `make release` built
#
# The first two take PORTS= for only some of them. The one for macOS is built only where zig is.

PORTS := linux-x86_64 linux-aarch64 windows-x86_64.exe $(if $(shell command -v zig),macos-arm64)
RECIPE := harness/packaging/release
PORTS_FOLDER := build/ports
SOURCES := $(PORTS_FOLDER)/sources
DOWNLOADS := build/downloads
LINKED_PACKAGES := simavr elfutils lua5.4 libpng1.6 zlib giflib libzip jansson libunistring libiberty \
  libsdl2

GENERATED := $(shell sed -n 's/^\(build.generated.*\.inc\):.*/\1/p' harness/make/*.mk)

.PHONY: release check-ports publish

# Each port has a make of its own, which can see the sources that this one has fetched.
release:
	@harness/make/install-packages build release
	@$(MAKE) $(SOURCES)/fetched dist
	@set -e; for port in $(PORTS); do $(MAKE) PORT=$$port $(DOWNLOADS)/ardujig-$$port; done
	@$(RECIPE)/list-licences $(SOURCES) $(VERSION) $(LINKED_PACKAGES) >$(DOWNLOADS)/LICENCES.txt
	@tar --create --file $(DOWNLOADS)/ardujig-$(VERSION)-sources.tar --sort=name --owner=0 --group=0 \
	  -C build ardujig-$(VERSION).tar.gz -C $(SOURCES:build/%=%) debian
	@cd $(DOWNLOADS) && sha256sum ardujig-* LICENCES.txt >SHA256SUMS && ls -l

check-ports: release
	@harness/make/install-packages demo test ports
	@$(MAKE) all
	@harness/tests/ports/check.sh $(PORTS:%=$(DOWNLOADS)/ardujig-%)

publish:
	@[ "$$TAG" = v$(VERSION) ] || { echo "The tag is $$TAG, but the sources are v$(VERSION)." >&2; false; }
	@cd $(DOWNLOADS) && sha256sum --check --quiet SHA256SUMS
	@command -v gh >/dev/null || harness/make/install-packages publish
	gh release create "$$TAG" --verify-tag --generate-notes $(DOWNLOADS)/*

$(SOURCES)/fetched:
	@$(RECIPE)/fetch-sources $(SOURCES) $(LINKED_PACKAGES) glibc
	@touch $@

ifeq ($(origin PORT),command line)
include $(RECIPE)/port.mk
endif
