#include "campaign/campaign.h"

#include "base/hash.h"
#include "campaign/curve.h"
#include "space/binding.h"

#include <math.h>

const char *use_name(size_t use, const char **summary)
{
	static const char *const names[] = { "train", "test", NULL };

	if (summary)
		*summary = use == USE_TRAIN ? "the round's batch" : "its test trials";
	return names[size_min(use, USE_COUNT)];
}

const char *cell_named(const struct row *row, const char *name)
{
	const size_t column = header_find(row->header, name);

	return column == NOT_FOUND ? "" : row->cells[column];
}

const char *campaign_path(const struct campaign *campaign, const char *name)
{
	return arena_format(campaign->arena, "%s/%s", campaign->folder, name);
}

const char *campaign_round_path(const struct campaign *campaign, size_t round, const char *name)
{
	return arena_format(campaign->arena, "%s/rounds/%zu/%s", campaign->folder, round, name);
}

const char *campaign_points_path(const struct campaign *campaign, enum use use)
{
	return campaign_round_path(campaign, campaign->round,
				   arena_format(campaign->arena, "%s-points.csv", use_name(use, NULL)));
}

bool campaign_round_is_open(const struct campaign *campaign)
{
	return path_exists(campaign_points_path(campaign, USE_TRAIN)) ||
	       path_exists(campaign_points_path(campaign, USE_TEST));
}

uint64_t campaign_seed(const struct campaign *campaign, size_t round, const char *stage)
{
	return hash_text(hash_mix(campaign->seed, round), stage);
}

/* A row that the user added to trials.csv has no round, and is as one that was imported. */
static size_t round_of(const struct campaign *campaign, const struct row *trial)
{
	double round = 0;

	return cell_number(trial->cells[campaign->round_column], &round) ? (size_t)clamp(round, 0, UINT32_MAX) : 0;
}

static enum use use_of(const struct campaign *campaign, const struct row *trial)
{
	return name_equal(trial->cells[campaign->use_column], use_name(USE_TEST, NULL)) ? USE_TEST : USE_TRAIN;
}

bool campaign_selects(const struct campaign *campaign, const struct selection *selection, const struct row *trial)
{
	const size_t round = round_of(campaign, trial);

	return (round && round >= campaign->round ? selection->current : selection->earlier)[use_of(campaign, trial)];
}

void campaign_write_trials(const struct campaign *campaign, const struct selection *selection, struct writer *writer)
{
	const struct header *header = table_header(campaign->trials);

	writer_row(writer, header->names, header->count);
	for (size_t i = 0; i < table_rows(campaign->trials); i++) {
		const struct row trial = table_row(campaign->trials, i);

		if (campaign_selects(campaign, selection, &trial))
			writer_row(writer, trial.cells, header->count);
	}
}

static void spend(struct spending *spending, bool failed, double cost)
{
	spending->trials++;
	spending->failed += failed;
	if (isnan(cost))
		return;
	spending->priced++;
	spending->cost += cost;
	spending->dearest = fmax(spending->dearest, cost);
}

static bool count_trial(struct campaign *campaign, const struct binding *binding, const struct row *trial,
			struct error *error)
{
	const size_t cost_variable = campaign->space->cost, round = round_of(campaign, trial);
	const size_t cost_column = cost_variable == NOT_FOUND ? NOT_FOUND : binding_column(binding, cost_variable);
	const bool failed = binding_failed(binding, trial);
	const enum use use = use_of(campaign, trial);
	double cost = NAN;

	if (cost_column != NOT_FOUND && !row_number(trial, cost_column, &cost, error))
		return false;
	spend(round ? &campaign->spent : &campaign->imported, failed, cost);
	if (!round)
		return true;
	if (round < campaign->round)
		spend(&campaign->earlier, failed, cost);
	if (!failed)
		campaign->last_good_round = size_max(campaign->last_good_round, round);
	campaign->tests += use == USE_TEST;
	campaign->tried[use] += round == campaign->round;
	campaign->failed_in_a_row = failed ? campaign->failed_in_a_row + 1 : 0;
	return true;
}

static bool count_trials(struct campaign *campaign, struct error *error)
{
	const struct header *header = table_header(campaign->trials);
	const struct binding *binding = binding_create(campaign->arena, campaign->space, header, NEED_TRIAL, error);
	bool ok = binding && header_require(header, "trial_round", &campaign->round_column, error) &&
		  header_require(header, "trial_use", &campaign->use_column, error);

	for (size_t i = 0; ok && i < table_rows(campaign->trials); i++) {
		const struct row trial = table_row(campaign->trials, i);

		ok = count_trial(campaign, binding, &trial, error);
	}
	return ok;
}

bool campaign_read(struct campaign *campaign, struct arena *arena, const char *folder, struct error *error)
{
	*campaign = (struct campaign){ .arena = arena, .folder = folder };
	if (!campaign_read_seed(arena, folder, &campaign->seed, error) ||
	    !(campaign->space = space_read(arena, campaign_path(campaign, "space.csv"), error)) ||
	    !(campaign->curve = curve_read(campaign_path(campaign, "curve.csv"), error)) ||
	    !(campaign->trials = table_read(campaign_path(campaign, "trials.csv"), error)))
		return false;
	campaign->round = curve_latest_count(campaign->curve, "round") + 1;
	if (!count_trials(campaign, error))
		return false;
	if (table_rows(campaign->curve) == 0 && campaign->imported.trials && !campaign_round_is_open(campaign))
		campaign->round = 0;
	return true;
}

void campaign_next_round(struct campaign *campaign)
{
	campaign->round++;
	campaign->earlier = campaign->spent;
	campaign->tried[USE_TRAIN] = campaign->tried[USE_TEST] = 0;
}

void campaign_release(struct campaign *campaign)
{
	table_free(campaign->trials);
	table_free(campaign->curve);
}
