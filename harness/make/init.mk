# What `ardujig init` writes is kept as ordinary files, and compiled in: start.lua as start_lua.

INIT_TEMPLATES := $(wildcard harness/front/init/templates/*) harness/script/ardujig.lua

build/generated/init-templates.inc: $(INIT_TEMPLATES)
	@mkdir -p $(@D)
	@for file in $^; do \
	  echo "static const char $$(basename $$file | tr .- __)[] = {"; \
	  od -An -v -tx1 $$file | sed "s/ \(..\)/'\\\\x\1',/g"; echo '0};'; \
	done >$@

build/release/front/init/starter.o build/check/front/init/starter.o \
  build/tidy/harness/front/init/starter.c.ok: build/generated/init-templates.inc
