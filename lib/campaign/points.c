#include "campaign/points.h"

#include "space/own.h"

/* A recorded table that serves as a pool brings its results along. They are not this trial's. */
static bool describes_point(const struct space *space, const struct header *header, size_t column)
{
	const size_t variable = space_find(space, header->names[column]);

	if (variable == NOT_FOUND)
		return *header->names[column] && column_origin(header, column) == COLUMN_USER;
	return variable < space->input_count || variable == space->weight;
}

static void write_cells(struct writer *writer, const char *const *cells, const bool *kept, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (kept[i])
			writer_text(writer, cells[i]);
	writer_end_row(writer);
}

static bool save(const struct campaign *campaign, enum use use, const struct table *points, struct error *error)
{
	const struct header *header = table_header(points);
	const char *folder = campaign_round_path(campaign, campaign->round, "");
	bool *kept = ARENA_NEW(campaign->arena, bool, header->count);
	struct buffer text = { 0 };
	struct writer *writer = writer_open_buffer(&text);

	for (size_t i = 0; i < header->count; i++)
		kept[i] = describes_point(campaign->space, header, i);
	write_cells(writer, header->names, kept, header->count);
	for (size_t i = 0; i < table_rows(points); i++)
		write_cells(writer, table_row(points, i).cells, kept, header->count);

	const bool ok = writer_close(writer, true, error) && make_folder(folder, error) &&
			save_text(campaign_points_path(campaign, use), &text, error);

	buffer_release(&text);
	return ok;
}

bool points_save(const struct campaign *campaign, enum use use, const char *draft, struct error *error)
{
	struct table *points = table_read(draft, error);
	const bool ok = points && (table_rows(points) == 0 || save(campaign, use, points, error));

	table_free(points);
	return ok;
}

bool points_write_portion(const struct campaign *campaign, const struct plan_settings *settings, enum use use,
			  struct writer *writer, enum portion *portion, struct error *error)
{
	const char *saved = campaign_points_path(campaign, use);

	*portion = PORTION_NONE;
	if (!path_exists(saved))
		return true;

	struct table *points = table_read(saved, error);

	if (!points)
		return false;

	const size_t repeat = use == USE_TRAIN ? settings->repeat : 1, count = table_rows(points);
	const size_t begun = size_min((campaign->tried[use] + repeat - 1) / repeat, count);
	const size_t end = begun + size_min(count - begun, plan_allowance(campaign, settings, use));

	if (end * repeat <= campaign->tried[use])
		*portion = end == count ? PORTION_DONE : PORTION_CUT;
	else
		*portion = end == count ? PORTION_REST : PORTION_SOME;

	const struct header *header = table_header(points);

	writer_row(writer, header->names, header->count);
	for (size_t i = 0; i < end; i++)
		writer_row(writer, table_row(points, i).cells, header->count);
	table_free(points);
	return true;
}
