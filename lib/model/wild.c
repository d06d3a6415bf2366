#include "model/wild.h"

#include <math.h>
#include <string.h>

enum {
	LEAST_ROWS = 8,
	MOST_SUSPECTS = 20,
	MOST_WITNESSES = 500 /* rows that suspects are judged by */
};

/* A row is wild if it is this many standard deviations from what the others predict, */
static const double FAR_IN_DOUBTS = 8;
/* and this many of the others' own, as a sharp feature of a clean function can pass the first test alone. */
static const double FAR_IN_SPREADS = 2.5;

struct inquiry {
	const struct dataset *data;
	struct committee_plan plan;
	bool *wild;
	size_t count;
	struct suspect {
		size_t row;
		double error;
	} suspects[MOST_SUSPECTS]; /* the worst first */
	struct arena *scratch;
};

static void accuse(struct inquiry *inquiry, struct suspect suspect, size_t most)
{
	size_t place = inquiry->count;

	inquiry->count = size_min(place + 1, most);
	for (; place && fabs(inquiry->suspects[place - 1].error) < fabs(suspect.error); place--)
		if (place < most)
			inquiry->suspects[place] = inquiry->suspects[place - 1];
	if (place < most)
		inquiry->suspects[place] = suspect;
}

/* A wild row spoils its neighbours' held-out errors too, so a few of the worst are taken. False if none could be wild.
 */
static bool round_up_suspects(struct inquiry *inquiry, const struct committee *committee, const struct verdict *verdict)
{
	const struct dataset *data = inquiry->data;
	const struct committee_figures *figures = &committee->figures;
	const double rows = (double)data->rows;
	double squares = rows;

	for (size_t i = 0; i < data->rows; i++) {
		const double y = (data->y[i] - figures->centre) / figures->scale;
		const bool scored = i < verdict->rows && isfinite(verdict->held_out.mean[i]);

		accuse(inquiry, (struct suspect){ i, scored ? y - verdict->held_out.mean[i] : y },
		       size_min(2 + data->rows / 25, MOST_SUSPECTS));
	}
	for (size_t s = 0; s < inquiry->count; s++) {
		inquiry->wild[inquiry->suspects[s].row] = true;
		squares -= pow((data->y[inquiry->suspects[s].row] - figures->centre) / figures->scale, 2);
	}
	return fabs(inquiry->suspects[0].error) > FAR_IN_SPREADS / 2 * sqrt(fmax(squares, 0) / rows);
}

static struct committee fit_witnesses(const struct inquiry *inquiry)
{
	const struct dataset *data = inquiry->data;
	const size_t most = size_min(data->rows, MOST_WITNESSES), features = data->features;
	double *x = arena_doubles(inquiry->scratch, most * features), *y = arena_doubles(inquiry->scratch, most);
	double *weight = arena_doubles(inquiry->scratch, most);
	struct dataset witnesses = { TASK_REAL, 0, features, x, y, weight, data->input };
	struct verdict verdict;

	for (size_t i = 0; i < data->rows && witnesses.rows < most; i++) {
		if (inquiry->wild[i])
			continue;
		memcpy(x + witnesses.rows * features, data->x + i * features, features * sizeof(*x));
		weight[witnesses.rows] = data->weight[i];
		y[witnesses.rows++] = data->y[i];
	}
	return committee_fit(inquiry->scratch, &witnesses, inquiry->plan, &verdict);
}

static size_t nearest_row(const struct dataset *data, size_t row)
{
	size_t nearest = row;
	double least = INFINITY;

	for (size_t i = 0; i < data->rows; i++) {
		double squares = i == row ? INFINITY : 0;

		for (size_t j = 0; j < data->features; j++)
			squares += pow(data->x[i * data->features + j] - data->x[row * data->features + j], 2);
		if (squares < least) {
			least = squares;
			nearest = i;
		}
	}
	return nearest;
}

/* On the witnesses' standard scale. */
static double error_of(const struct inquiry *inquiry, const struct committee *witnesses, size_t row, double *variance)
{
	const struct dataset *data = inquiry->data;
	double mean;

	committee_predict(witnesses, (struct points){ data->x + row * data->features, 1 },
			  (struct belief){ &mean, variance }, inquiry->scratch);
	*variance += witnesses->figures.noise;
	return (data->y[row] - witnesses->figures.centre) / witnesses->figures.scale - mean;
}

static bool is_far(const struct inquiry *inquiry, const struct committee *witnesses, size_t row)
{
	double variance;
	const double error = error_of(inquiry, witnesses, row, &variance);
	/* Among many rows, one must be further out to do harm. */
	const double doubts = fmax(FAR_IN_DOUBTS, sqrt((double)inquiry->data->rows / 10));

	return fabs(error) > FAR_IN_SPREADS && fabs(error) > doubts * sqrt(variance);
}

/* A second trial that gave the same, or a neighbour that is far out too, shows that it was no accident. */
static bool is_confirmed(const struct inquiry *inquiry, const struct committee *witnesses, size_t row)
{
	const size_t neighbour = nearest_row(inquiry->data, row);

	return inquiry->data->weight[row] > 1.5 || (inquiry->wild[neighbour] && is_far(inquiry, witnesses, neighbour));
}

/* Clears those that the other rows can explain, and returns whether there were any. */
static bool hear_suspects(struct inquiry *inquiry)
{
	struct committee witnesses = fit_witnesses(inquiry);
	const bool able = committee_open(inquiry->scratch, &witnesses) && witnesses.count;
	const size_t before = inquiry->count;
	bool guilty[MOST_SUSPECTS];

	for (size_t s = 0; s < before; s++) {
		const size_t row = inquiry->suspects[s].row;

		guilty[s] = able && is_far(inquiry, &witnesses, row) && !is_confirmed(inquiry, &witnesses, row);
	}
	inquiry->count = 0;
	for (size_t s = 0; s < before; s++) {
		inquiry->wild[inquiry->suspects[s].row] = guilty[s];
		if (guilty[s])
			inquiry->suspects[inquiry->count++] = inquiry->suspects[s];
	}
	return inquiry->count < before;
}

size_t wild_find(const struct dataset *data, const struct committee *committee, const struct verdict *verdict,
		 struct committee_plan plan, bool *wild)
{
	struct inquiry inquiry = { data, plan, wild, .scratch = arena_create() };

	inquiry.plan.duty = DUTY_NOISE;
	if (data->rows >= LEAST_ROWS && round_up_suspects(&inquiry, committee, verdict)) {
		/* Those cleared become witnesses, who may explain the rest. */
		while (hear_suspects(&inquiry) && inquiry.count)
			continue;
	} else {
		memset(wild, 0, data->rows * sizeof(*wild));
		inquiry.count = 0;
	}
	arena_free(inquiry.scratch);
	return inquiry.count;
}
