#include "pick/filter.h"

#include "pick/keeper.h"

#include <math.h>

static bool rank_rows(struct reader *reader, size_t column, double sign, struct keeper *keeper, struct error *error)
{
	enum read_status status;
	struct row row;

	for (size_t rows = 0; (status = reader_next(reader, &row, error)) == READ_ROW; rows++) {
		double value;

		/* The best of only the first rows would be a wrong answer. */
		if (rows == MOST_RANKED)
			return FAIL(error, "%s has over %d rows to rank; if it is endless, give sample an -n",
				    row.source, MOST_RANKED);
		if (!row_number(&row, column, &value, error))
			return false;
		if (!isnan(value))
			keeper_offer(keeper, sign * value, &row, NULL);
	}
	return status == READ_END;
}

bool filter_by_column(struct filter *filter, const char *name, bool lowest, struct error *error)
{
	const struct header *header = reader_header(filter->reader);
	struct keeper *keeper = keeper_create(filter->settings.batch, 0);
	size_t column, count;
	const bool ok = header_require(header, name, &column, error) &&
			rank_rows(filter->reader, column, lowest ? -1 : 1, keeper, error);
	const struct kept *kept = keeper_finish(keeper, &count);

	if (ok)
		writer_row(filter->writer, header->names, header->count);
	for (size_t i = 0; ok && i < count; i++)
		writer_row(filter->writer, kept[i].row.cells, header->count);
	keeper_free(keeper);
	return ok;
}
