#include "score/marks.h"

#include "csv/extension.h"

#include <math.h>

struct marker {
	struct source *source;
	struct arena *scratch;
	struct extension *extension;
	double *scales; /* what an error of size 1 is for each output; NAN until the spread is known */
	const char **cells;
	char (*texts)[NUMBER_TEXT_SIZE];
	size_t unscored;
};

/* One output keeps its own unit. Several are measured in their tolerances, or else in their spreads. */
static double known_scale(const struct source *source, const struct score *score)
{
	if (source->output_count == 1 || score->kind != SCORE_NUMBER)
		return 1;
	return score->tolerance > 0 ? score->tolerance : NAN;
}

struct marker *marker_create(struct arena *arena, struct source *source, const struct header *header)
{
	const size_t most = 2 * source->output_count + 2;
	const char **names = ARENA_NEW(arena, const char *, most);
	struct marker *marker = ARENA_NEW(arena, struct marker, 1);
	size_t count = 0;

	*marker = (struct marker){ .source = source,
				   .scratch = arena_child(arena),
				   .scales = arena_doubles(arena, source->output_count),
				   .cells = ARENA_NEW(arena, const char *, most),
				   .texts = arena_take(arena, most, NUMBER_TEXT_SIZE) };
	for (size_t i = 0; i < source->output_count; i++) {
		const struct score *score = &source->scores[i];

		marker->scales[i] = known_scale(source, score);
		if (source->predicts)
			names[count++] = arena_format(arena, "%s_pred", score->output);
		if (score->kind == SCORE_NUMBER)
			names[count++] = arena_format(arena, "%s_error", score->output);
	}
	names[count++] = "miss";
	names[count++] = "error_size";
	marker->extension = extension_create(arena, header, names, count);
	return marker;
}

bool marker_needs_spread(const struct marker *marker)
{
	for (size_t i = 0; i < marker->source->output_count; i++)
		if (isnan(marker->scales[i]))
			return true;
	return false;
}

void marker_write_header(const struct marker *marker, struct writer *writer)
{
	extension_write_header(marker->extension, writer);
}

/* The standard deviation of the measurements, or failing that their size, or 1. */
static double spread_of(const struct comparison *comparisons, size_t rows, size_t stride)
{
	double count = 0, mean = 0, squares = 0;

	for (size_t i = 0; i < rows; i++) {
		const double step = comparisons[i * stride].measured - mean;

		if (isnan(step))
			continue;
		mean += step / ++count;
		squares += step * step * (count - 1) / count;
	}
	if (squares > 0)
		return sqrt(squares / count);
	return mean != 0 ? fabs(mean) : 1;
}

struct marks {
	double miss, error_size;
};

/* A row is a miss if any output is; its error_size is the mean over the outputs. */
static struct marks score_row(struct marker *marker, const struct comparison *comparisons)
{
	const struct source *source = marker->source;
	double miss = NAN, sizes = 0, scored = 0;

	for (size_t i = 0; i < source->output_count; i++) {
		const double size = fabs(comparisons[i].predicted - comparisons[i].measured);

		if (isnan(size))
			continue;
		miss = fmax(miss, score_add(&source->scores[i], &comparisons[i]));
		sizes += source->scores[i].kind == SCORE_NUMBER ? size / marker->scales[i] : size > 0;
		scored++;
	}
	marker->unscored += scored == 0;
	return (struct marks){ miss, scored > 0 ? sizes / scored : NAN };
}

static void set_number(struct marker *marker, size_t cell, double value)
{
	number_format(value, marker->texts[cell]);
	marker->cells[cell] = marker->texts[cell];
}

static void write_row(struct marker *marker, const struct row *row, const struct comparison *comparisons,
		      struct marks marks, struct writer *writer)
{
	const struct source *source = marker->source;
	size_t cell = 0;

	for (size_t i = 0; i < source->output_count; i++) {
		const double predicted = comparisons[i].predicted;

		if (source->predicts && source->predicts[i].type == TYPE_CHOICE && !isnan(predicted))
			marker->cells[cell++] = source->predicts[i].levels[(size_t)predicted];
		else if (source->predicts)
			set_number(marker, cell++, predicted);
		if (source->scores[i].kind == SCORE_NUMBER)
			set_number(marker, cell++, predicted - comparisons[i].measured);
	}
	set_number(marker, cell++, marks.miss);
	set_number(marker, cell, marks.error_size);
	extension_write_row(marker->extension, writer, row, marker->cells);
}

bool marker_mark(struct marker *marker, const struct table *rows, struct writer *writer, struct error *error)
{
	const size_t outputs = marker->source->output_count, count = table_rows(rows);
	const struct arena_mark mark = arena_mark(marker->scratch);
	struct comparison *comparisons = ARENA_NEW(marker->scratch, struct comparison, count * outputs);

	for (size_t i = 0; i < count * outputs; i++)
		comparisons[i] = (struct comparison){ NAN, NAN, NAN, NAN };
	if (!marker->source->compare(marker->source, rows, comparisons, error))
		return false;
	for (size_t i = 0; i < outputs; i++)
		if (isnan(marker->scales[i]))
			marker->scales[i] = spread_of(comparisons + i, count, outputs);
	for (size_t i = 0; i < count; i++) {
		const struct marks marks = score_row(marker, comparisons + i * outputs);
		const struct row row = table_row(rows, i);

		if (writer)
			write_row(marker, &row, comparisons + i * outputs, marks, writer);
	}
	arena_rewind(marker->scratch, mark);
	return true;
}

size_t marker_unscored(const struct marker *marker)
{
	return marker->unscored;
}
