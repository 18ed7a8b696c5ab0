# The page of `ardujig physics` takes its colours from the report's, and is compiled in as bytes.

build/generated/physics-style.inc: harness/suite/report/page/page.css harness/game/physics/page.css
	@mkdir -p $(@D)
	@sed '/^\/\* ----/,$$d' $< | cat - $(word 2,$^) | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' >$@

build/release/game/physics/page.o build/check/game/physics/page.o \
  build/tidy/harness/game/physics/page.c.ok: build/generated/physics-style.inc
