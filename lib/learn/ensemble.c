#include "learn/ensemble.h"

#include "base/parallel.h"
#include "learn/loss.h"

#include <float.h>
#include <pthread.h>

/* The logistic curve is within 0.01 of a normal one that is this much wider. */
#define LOG_ODDS_PER_PROBIT 1.702

/* A loss measured on n rows counts as worse only if it has risen by this share of the best, divided by n. */
#define LUCK_OF_FEW_ROWS 4.0

struct verdict {
	double mean, variance;
};

static struct verdict pool_outputs(const float *outputs, size_t stride)
{
	double mean = 0, squares = 0;

	for (size_t member = 0; member < FOLDS; member++)
		mean += outputs[member * stride];
	mean *= 1.0 / FOLDS;
	for (size_t member = 0; member < FOLDS; member++)
		squares += (outputs[member * stride] - mean) * (outputs[member * stride] - mean);
	return (struct verdict){ mean, squares / (FOLDS - 1) };
}

static struct verdict on_task_scale(enum task task, struct verdict verdict)
{
	if (task == TASK_REAL)
		return verdict;

	const double variance = verdict.variance / (LOG_ODDS_PER_PROBIT * LOG_ODDS_PER_PROBIT);

	return (struct verdict){ probit_mean(chance_from_log_odds((float)verdict.mean), variance), variance };
}

/* Runs the members on the block of points that starts at `first`, and returns its length. */
static size_t run_block(const struct ensemble *ensemble, struct points points, size_t first, float *outputs,
			struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const struct points block = { points.x + first * ensemble->features,
				      size_min(ENSEMBLE_BLOCK, points.count - first) };

	ensemble->run(ensemble->members, block, outputs, scratch);
	arena_rewind(scratch, mark);
	return block.count;
}

void ensemble_predict(const void *state, struct points points, double *mean, double *variance, struct arena *scratch)
{
	const struct ensemble *ensemble = state;
	float outputs[FOLDS * ENSEMBLE_BLOCK];

	for (size_t first = 0; first < points.count; first += ENSEMBLE_BLOCK) {
		const size_t count = run_block(ensemble, points, first, outputs, scratch);

		for (size_t i = 0; i < count; i++) {
			const struct verdict verdict = on_task_scale(ensemble->task, pool_outputs(outputs + i, count));

			mean[first + i] = verdict.mean;
			if (variance)
				variance[first + i] = verdict.variance;
		}
	}
}

static double expected_target(enum task task, float output)
{
	return task == TASK_REAL ? output : 2 * chance_from_log_odds(output) - 1;
}

/* The variance among the members that have seen a row. At a fresh point they would differ at least as much. */
static double spread_of_others(enum task task, const float *outputs, size_t stride, size_t unseen)
{
	double sum = 0, squares = 0;

	for (size_t member = 0; member < FOLDS; member++) {
		const double value = member == unseen ? 0 : expected_target(task, outputs[member * stride]);

		sum += value;
		squares += value * value;
	}
	return (squares - sum * sum / (FOLDS - 1)) / (FOLDS - 2);
}

/*
 * A row's held-out prediction is by one member alone. The mean of all does better by their variance about it (Krogh
 * and Vedelsby, 1995), which makes the optimism negative.
 */
void ensemble_finish(const struct ensemble *ensemble, const struct dataset *data, struct fit *fit,
		     struct arena *scratch)
{
	const struct points rows = { data->x, size_min(data->rows, HELD_OUT_ROWS) };
	float outputs[FOLDS * ENSEMBLE_BLOCK];
	double errors = DBL_MIN, spreads = 0;

	for (size_t first = 0; first < rows.count; first += ENSEMBLE_BLOCK) {
		const size_t count = run_block(ensemble, rows, first, outputs, scratch);

		for (size_t i = 0, row = first; i < count; i++, row++) {
			const float alone = outputs[row % FOLDS * count + i];
			const struct verdict verdict = on_task_scale(
				data->task, (struct verdict){ alone, pool_outputs(outputs + i, count).variance });

			fit->held_out_mean[row] = verdict.mean;
			fit->held_out_variance[row] = verdict.variance;
			errors += data->weight[row] * pow(expected_target(data->task, alone) - data->y[row], 2);
			spreads += data->weight[row] * spread_of_others(data->task, outputs + i, count, row % FOLDS);
		}
	}
	fit->optimism = -clamp(spreads / errors, 0, 1) * (FOLDS - 1) / FOLDS;
	fit->noise = NAN;
}

struct rota {
	bool (*turn)(void *context, size_t member);
	void *context;
	struct progress progress;
	pthread_mutex_t busy[FOLDS];
	bool finished[FOLDS];
};

static void take_turn(void *context, size_t index, size_t worker)
{
	struct rota *rota = context;
	const size_t member = index % FOLDS;

	(void)worker;
	pthread_mutex_lock(&rota->busy[member]);
	if (!rota->finished[member])
		rota->finished[member] = !rota->turn(rota->context, member);
	pthread_mutex_unlock(&rota->busy[member]);
	progress_advance(rota->progress, 1);
}

void ensemble_take_turns(const struct fit_request *request, size_t turns, bool (*turn)(void *context, size_t member),
			 void *context)
{
	struct rota rota = { .turn = turn,
			     .context = context,
			     .progress = progress_part(request->progress, 1 / (double)(turns * FOLDS)) };

	for (size_t member = 0; member < FOLDS; member++)
		pthread_mutex_init(&rota.busy[member], NULL);
	parallel_for(turns * FOLDS, size_min(request->threads, FOLDS), take_turn, &rota);
	for (size_t member = 0; member < FOLDS; member++)
		pthread_mutex_destroy(&rota.busy[member]);
}

bool stopping_keeps(struct stopping *stopping, double loss, size_t rows)
{
	const bool keeps = !rows || loss <= stopping->best * (1 + LUCK_OF_FEW_ROWS / (double)rows);

	stopping->best = fmin(stopping->best, loss);
	stopping->turns_since_kept = keeps ? 0 : stopping->turns_since_kept + 1;
	return keeps;
}
