/* Independent tasks on several threads. */
#pragma once

#include "base/common.h"

/* `worker` is below the number of threads, and no two tasks run on one worker at once: use it to find scratch. */
typedef void parallel_task(void *context, size_t index, size_t worker);

/* Starts tasks 0 to count - 1 in that order, and returns when all are done. The caller is worker 0. */
void parallel_for(size_t count, size_t threads, parallel_task *task, void *context);

/* The threads that each of `count` tasks may use for tasks of its own. */
size_t parallel_share(size_t count, size_t threads);

/* The cores that this process may run on. */
size_t parallel_cores(void);
