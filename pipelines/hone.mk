# Rounds of hone as rules of your own makefile. Set these first, then: include $(shell hone makefile)
HONE ?= hone
HONE_SPACE ?= space.csv
HONE_DIR ?= run
HONE_TRIAL ?=
HONE_OPTIONS ?=
ROUNDS ?= 10

hone_blank := $(subst ,, )
hone_target = $(subst $(hone_blank),\ ,$1)
hone_quote = '$(subst ','\'',$1)'
hone_done = $(HONE_DIR)/rounds/$1/done
hone_tables := $(call hone_target,$(HONE_DIR)/trials.csv) $(call hone_target,$(HONE_DIR)/curve.csv)
hone_model := $(call hone_target,$(HONE_DIR)/model.csv)
hone_play = $(call hone_quote,$(HONE)) round --rounds $1 --dir $(call hone_quote,$(HONE_DIR)) \
	$(if $(HONE_SPACE),--space $(call hone_quote,$(HONE_SPACE))) $(HONE_OPTIONS) -- $(HONE_TRIAL)
hone_if_done = test ! -e $(call hone_quote,$(call hone_done,$1)) ||

.PHONY: hone
hone: $(hone_model) $(hone_tables)

$(hone_tables): $(call hone_target,$(call hone_done,$(ROUNDS)))
	@:

# A round that is done runs no trial, but does train a model that has been deleted.
$(hone_model): $(call hone_target,$(call hone_done,$(ROUNDS)))
	@test -e $(call hone_quote,$@) || $(call hone_if_done,$(ROUNDS)) $(call hone_play,$(ROUNDS))

# Paid trials are never deleted, whatever the including makefile says.
.PRECIOUS: $(hone_model) $(hone_tables)

# Round $1 waits for round $2 and for the space, but no timestamp ever repeats it. If the run ended early, or is
# waiting for a worksheet, round $2 is not done and the later ones do nothing.
define hone_round
$$(call hone_target,$$(call hone_done,$1)): | $$(call hone_target,$$(if $(filter 0,$2),$$(HONE_SPACE),$$(call hone_done,$2)))
	@$(if $(filter 0,$2),,$$(call hone_if_done,$2)) $$(call hone_play,$1)
endef

hone_rounds := $(shell seq $(call hone_quote,$(ROUNDS)))
$(if $(hone_rounds),,$(error ROUNDS must be a whole number, 1 or more))
$(foreach pair,$(join $(hone_rounds:%=%:),$(wordlist 1,$(ROUNDS),0 $(hone_rounds))),\
	$(eval $(call hone_round,$(firstword $(subst :, ,$(pair))),$(lastword $(subst :, ,$(pair))))))
