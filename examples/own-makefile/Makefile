# A project's own makefile, in which hone is one rule among others.
HONE ?= hone
OUT ?= out

$(OUT)/summit.txt: $(OUT)/map.csv
	"$(HONE)" filter --by height_pred -n 1 $< | cut -d, -f1-3 > $@
	cat $@

$(OUT)/map.csv: $(OUT)/run/model.csv $(OUT)/grid.csv
	"$(HONE)" predict --model $^ > $@

$(OUT)/grid.csv: ../hill-space.csv
	mkdir -p $(@D)
	"$(HONE)" sample --space $< --design grid -n 1681 > $@

HONE_SPACE = ../hill-space.csv
HONE_DIR = $(OUT)/run
HONE_TRIAL = ../hill {x} {y}
HONE_OPTIONS = --start 10 --batch 4 --seed 1
ROUNDS = 5
include $(shell "$(HONE)" makefile)

.DELETE_ON_ERROR:
