# `make bench-explore` sets the search beside random presses: SEEDS of each, at equal EFFORT.
# `make sweep-explore` checks that scenarios/*/explore.lua do not depend on their seed.
# Both take FIRST_SEED, and BUILDS, a folder of games that were built another way.
# `make sweep-diff` checks the same of `ardujig diff`, on every bug build and on -O2 builds.

.PHONY: bench-explore sweep-explore sweep-diff
bench-explore: all
	@harness/bench/explore.sh $(or $(SEEDS),10) $(or $(EFFORT),50000) $(CASES)

sweep-explore: all
	@WAYS=search harness/bench/explore.sh $(or $(SEEDS),20) own \
	  $(or $(CASES),doors-box hat-double-jump slopes-ledge roots-spike doors hat slopes roots)

sweep-diff: all $(GAMES_BUILT:%=build/firmware/o2/%.elf)
	@harness/bench/diff.sh $(or $(SEEDS),20) $(or $(CASES),$(GAME_VARIANTS))
