# Tools that run over real games. None comes with the project, so each takes GAMES=folder.
#
#   make corpus     runs each game briefly, and draws a contact sheet
#   make lockstep   compares the engines at every frame
#   make bench      measures speed; PEER='command' adds another emulator

BENCH_SHARED := $(call objects,release,$(addprefix harness/bench/,games.c compare.c process.c))
need_games = $(or $(GAMES),$(error give a folder of games: make $@ GAMES=folder))

.PHONY: corpus lockstep bench

build/bench/%: build/release/bench/%.o $(BENCH_SHARED) build/libardujig.a
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(HARNESS_LIBS) -o $@

corpus: build/bench/corpus
	@$< "$(need_games)" $(or $(SECONDS),4) reports/corpus.png

lockstep: build/bench/lockstep
	@$< "$(need_games)" $(or $(SECONDS),10)

export PEER
bench: all build/bench/speed build/bench/plain_simavr build/bench/scaling
	@build/bench/speed "$(need_games)" $(or $(COUNT),36) $(or $(SECONDS),20) $${PEER:+"$$PEER"}
	@echo
	@build/bench/scaling build/firmware/doors.elf

# They are not run without games, but must not stop building.
check-all: $(addprefix build/bench/,corpus lockstep speed plain_simavr scaling)
