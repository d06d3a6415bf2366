#include "api/guest.h"

#include "base/memory.h"

#include <cblas.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>

/* OpenBLAS has one setting for the whole process. On more threads it allocates, and rounds differently. */
static struct {
	pthread_mutex_t lock;
	size_t guests;
	int host_threads;
} blas = { .lock = PTHREAD_MUTEX_INITIALIZER };

void guest_enter(void)
{
	pthread_mutex_lock(&blas.lock);
	if (blas.guests++ == 0) {
		blas.host_threads = openblas_get_num_threads();
		openblas_set_num_threads(1);
	}
	pthread_mutex_unlock(&blas.lock);
}

void guest_leave(void)
{
	pthread_mutex_lock(&blas.lock);
	if (--blas.guests == 0)
		openblas_set_num_threads(blas.host_threads);
	pthread_mutex_unlock(&blas.lock);
}

bool guest_set_up(bool (*work)(void *context, struct error *error), void *context, struct hone_error *report)
{
	struct error error = { .message = "out of memory" };
	locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
	bool ok = false;

	if (plain) {
		locale_t hosts = uselocale(plain);

		guest_enter();
		ok = memory_guard(work, context, &error);
		guest_leave();
		uselocale(hosts);
		freelocale(plain);
	}
	if (!ok && report)
		snprintf(report->message, sizeof(report->message), "%s", error.message);
	return ok;
}
