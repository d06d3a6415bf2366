/* What a fitted committee believes at new points. */
#include "model/committee.h"

#include "base/parallel.h"
#include "math/linear.h"
#include "math/simd.h"

#include <string.h>

/* Sets the weighted mean, and turns each member's mean into its weighted distance from that. */
static void centre_means(const struct committee *committee, double *means, size_t count, double *mean)
{
	for (size_t i = 0; i < count; i++)
		mean[i] = committee->count ? 0 : committee->figures.flat_mean;
	for (size_t m = 0; m < committee->count; m++)
		for (size_t i = 0; i < count; i++)
			mean[i] += committee->members[m].figures.weight * means[m * count + i];
	for (size_t m = 0; m < committee->count; m++) {
		const double scale = sqrt(committee->members[m].figures.weight * committee->figures.doubt_factor);

		for (size_t i = 0; i < count; i++)
			means[m * count + i] = scale * (means[m * count + i] - mean[i]);
	}
}

void committee_predict(const struct committee *committee, struct points points, struct belief belief,
		       struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const struct query query = { committee->task, committee->features, points };
	const size_t count = points.count;
	double *means = arena_doubles(scratch, committee->count * count);
	double *own = belief.variance ? arena_doubles(scratch, count) : NULL;

	for (size_t i = 0; own && i < count; i++)
		belief.variance[i] = committee->count ? 0 : committee->figures.flat_variance;
	for (size_t m = 0; m < committee->count; m++) {
		const struct member *member = &committee->members[m];

		member_predict(member, query, (struct belief){ means + m * count, own }, scratch);
		for (size_t i = 0; own && i < count; i++)
			belief.variance[i] += committee->figures.doubt_factor * member->figures.weight * own[i];
	}
	centre_means(committee, means, count, belief.mean);
	for (size_t m = 0; own && m < committee->count; m++)
		for (size_t i = 0; i < count; i++)
			belief.variance[i] += means[m * count + i] * means[m * count + i];
	arena_rewind(scratch, mark);
}

/* Members' covariances are found a few at a time, and added in order so that threads do not change the sum. */
struct gathering {
	const struct committee *committee;
	struct query query;
	size_t first;
	double *means;
	struct {
		struct arena *scratch;
		double *doubt;
	} slots[MOST_MEMBERS];
};

static void gather_member(void *context, size_t slot, size_t worker)
{
	const struct gathering *gathering = context;
	const struct member *member = &gathering->committee->members[gathering->first + slot];
	const struct belief belief = { gathering->means + (gathering->first + slot) * gathering->query.points.count,
				       gathering->slots[slot].doubt };

	(void)worker;
	if (member->learner->covariance)
		member_covariance(member, gathering->query, belief.mean, belief.variance,
				  gathering->slots[slot].scratch);
	else
		member_predict(member, gathering->query, belief, gathering->slots[slot].scratch);
}

VECTORISED static void add_triangle(double *restrict sum, const double *restrict term, double factor, size_t size)
{
	for (size_t i = 0; i < size; i++)
		for (size_t k = 0; k <= i; k++)
			sum[i * size + k] += factor * term[i * size + k];
}

struct shared_doubt committee_covariance(struct arena *arena, const struct committee *committee, struct points points,
					 size_t threads)
{
	const size_t count = points.count, slots = size_min(threads, committee->count);
	const struct shared_doubt doubt = { arena_doubles(arena, count), ARENA_NEW(arena, double, (count * count)),
					    ARENA_NEW(arena, double, count) };
	struct arena *scratch = arena_create();
	struct gathering gathering = { committee,
				       { committee->task, committee->features, points },
				       .means = arena_doubles(scratch, committee->count * count) };

	for (size_t slot = 0; slot < slots; slot++) {
		gathering.slots[slot].scratch = arena_child(scratch);
		gathering.slots[slot].doubt = arena_doubles(scratch, count * count);
	}
	for (; gathering.first < committee->count; gathering.first += slots) {
		const size_t wave = size_min(slots, committee->count - gathering.first);

		parallel_for(wave, threads, gather_member, &gathering);
		for (size_t slot = 0; slot < wave; slot++) {
			const struct member *member = &committee->members[gathering.first + slot];
			const double factor = member->figures.weight * committee->figures.doubt_factor;

			if (member->learner->covariance)
				add_triangle(doubt.covariance, gathering.slots[slot].doubt, factor, count);
			for (size_t i = 0; !member->learner->covariance && i < count; i++)
				doubt.loose[i] += factor * gathering.slots[slot].doubt[i];
		}
	}
	centre_means(committee, gathering.means, count, doubt.mean);
	if (committee->count)
		matrix_gram((struct matrix){ gathering.means, committee->count, count }, TRANSPOSED, 1, 1,
			    doubt.covariance);
	for (size_t i = 0; !committee->count && i < count; i++)
		doubt.loose[i] = committee->figures.flat_variance;
	arena_free(scratch);
	return doubt;
}
