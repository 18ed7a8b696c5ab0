# The page of `ardujig physics` has the look of the report. Its style is compiled in as bytes.

build/generated/physics-style.inc: harness/suite/report/page/theme.css harness/game/physics/page.css
	@mkdir -p $(@D)
	@cat $^ | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' >$@

build/release/game/physics/page.o build/check/game/physics/page.o \
  build/tidy/harness/game/physics/page.c.ok: build/generated/physics-style.inc
