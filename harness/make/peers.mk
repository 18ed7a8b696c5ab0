# Checks with programs that Debian 12 lacks, or with real games. `make test` runs none of them.
#
#   make peer-arduino-cli               what `init` writes, with the arduino-cli on PATH
#   make peer-projects PROJECTS=folder  from `init` to green, on each game's repository in the folder
#   make peer-readers PROJECT=folder    genhtml and gcovr on its coverage; READERS='folder...' holds
#                                       other versions of them
#   make peer-workflows                 the actionlint on PATH

.PHONY: peer-arduino-cli peer-projects peer-readers peer-workflows

peer-arduino-cli peer-workflows: peer-%: build/ardujig
	@harness/tests/peers/$*.sh

peer-projects: build/ardujig
	@harness/tests/peers/projects.sh $(if $(PROJECTS),"$(PROJECTS)"/*/)

peer-readers:
	@harness/tests/peers/readers.sh $(if $(PROJECT),"$(PROJECT)" $(abspath $(READERS)))
