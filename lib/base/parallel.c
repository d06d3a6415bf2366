#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum {
	MAX_WORKERS = 256
};

struct queue {
	atomic_size_t next_task, next_worker;
	size_t count;
	parallel_task *task;
	void *context;
};

static void drain(struct queue *queue, size_t worker)
{
	for (size_t index; (index = atomic_fetch_add(&queue->next_task, 1)) < queue->count;)
		queue->task(queue->context, index, worker);
}

static void *help(void *context)
{
	struct queue *queue = context;

	drain(queue, atomic_fetch_add(&queue->next_worker, 1));
	return NULL;
}

void parallel_for(size_t count, size_t threads, parallel_task *task, void *context)
{
	struct queue queue = { .next_worker = 1, .count = count, .task = task, .context = context };
	const size_t workers = size_min(size_min(count, threads), MAX_WORKERS);
	pthread_t helpers[MAX_WORKERS];
	size_t started = 0;

	/* A thread that cannot start only leaves more for the others. */
	while (started + 1 < workers && pthread_create(&helpers[started], NULL, help, &queue) == 0)
		started++;
	drain(&queue, 0);
	while (started)
		pthread_join(helpers[--started], NULL);
}

size_t parallel_share(size_t count, size_t threads)
{
	return count ? (threads + count - 1) / count : threads;
}

size_t parallel_cores(void)
{
	cpu_set_t cores;

	return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
