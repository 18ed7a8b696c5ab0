# Installing and packing. None of it needs avr-gcc.
#
#   make prerequisites   installs the packages that the build needs
#   make install         under DESTDIR and PREFIX; `make uninstall` takes it away again
#   make dist            build/ardujig-VERSION.tar.gz, the sources
#   make deb             build/ardujig_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local
OBJCOPY ?= objcopy
VERSION := $(shell sed -n 's/.*ARDUJIG_COMMAND_VERSION "\(.*\)"/\1/p' harness/front/cli/command.h)
MANUALS := $(addprefix build/install/ardujig.,1 bash zsh fish)
DOCUMENTS := $(wildcard docs/*.md docs/images/*.png)

# Each file, and its place under the prefix.
INSTALLED := \
  build/ardujig:bin/ardujig \
  build/install/libardujig.a:lib/libardujig.a \
  build/install/ardujig.pc:lib/pkgconfig/ardujig.pc \
  harness/include/ardujig.h:include/ardujig.h \
  harness/script/ardujig.lua:share/ardujig/ardujig.lua \
  build/install/ardujig.1:share/man/man1/ardujig.1 \
  build/install/ardujig.bash:share/bash-completion/completions/ardujig \
  build/install/ardujig.zsh:share/zsh/site-functions/_ardujig \
  build/install/ardujig.fish:share/fish/vendor_completions.d/ardujig.fish \
  LICENSE:share/doc/ardujig/LICENSE \
  $(join $(DOCUMENTS),$(DOCUMENTS:docs/%=:share/doc/ardujig/%))
INSTALLABLE := $(foreach pair,$(INSTALLED),$(firstword $(subst :, ,$(pair))))

.PHONY: prerequisites install uninstall dist deb

# So that `sudo make install` leaves nothing of root's in build/.
all: $(INSTALLABLE)

prerequisites:
	@harness/make/install-packages build

install: $(INSTALLABLE)
	@set -e; umask 022; for pair in $(INSTALLED); do \
	  place="$(DESTDIR)$(PREFIX)/$${pair#*:}"; \
	  mkdir -p "$${place%/*}"; install -m 644 "$${pair%:*}" "$$place"; \
	done
	@chmod 755 "$(DESTDIR)$(PREFIX)/bin/ardujig"
	@{ echo "prefix=$(PREFIX)" | sed 's/ /\\ /g'; cat build/install/ardujig.pc; } \
	  >"$(DESTDIR)$(PREFIX)/lib/pkgconfig/ardujig.pc"
	@echo "installed $(DESTDIR)$(PREFIX)/bin/ardujig"

uninstall:
	@for pair in $(INSTALLED); do rm -f "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done
	@for folder in ardujig doc/ardujig/images doc/ardujig; do \
	  rmdir "$(DESTDIR)$(PREFIX)/share/$$folder" 2>/dev/null || true; \
	done

# What the public functions need is joined into one object, in which only they can be seen.
build/install/libardujig.a: $(call objects,release,$(call sources,front/api)) build/libardujig.a
	@mkdir -p $(@D)
	@$(CC) -r -nostdlib $^ -liberty -o $(@:.a=.o)
	@$(OBJCOPY) --wildcard --keep-global-symbol='ardujig_*' $(@:.a=.o)
	@rm -f $@
	@$(AR) rcs $@ $(@:.a=.o)

# Its first line, the prefix, is added as it is installed.
build/install/ardujig.pc: harness/packaging/ardujig.pc.in harness/front/cli/command.h
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/' $< >$@

build/install/manual: $(call objects,release,$(wildcard harness/packaging/manual/*.c) \
    $(filter-out %/main.c,$(COMMAND_SOURCES)) harness/front/play/no_sdl/window.c) build/libardujig.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(HARNESS_LIBS) -o $@

$(MANUALS): build/install/manual
	@$< $(@F) >$@

dist:
	@mkdir -p build
	tar --create --gzip --file build/ardujig-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
	  --transform 's|^|ardujig-$(VERSION)/|S' --exclude-backups --exclude __pycache__ \
	  $(wildcard README.md) Makefile LICENSE action.yml .ci .clang-* .github .gitignore .luacheckrc \
	  docs firmware fixtures harness scenarios reports/README.md

deb: $(INSTALLABLE)
	@rm -rf build/deb
	@$(MAKE) install PREFIX=/usr DESTDIR=build/deb/debian/ardujig
	@harness/packaging/make-deb build/deb $(VERSION)
