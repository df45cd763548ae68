/* Threads that wait for a file descriptor. */
#include <utlist.h>

#include "vm/thread/scheduler.h"

void thread_await_file(struct thread *thread, int descriptor, short events)
{
    struct pollfd request = {.fd = descriptor, .events = events};
    thread->task->file = request;
    /* Another thread may take the input before this one has its turn. */
    while (descriptor >= 0 && poll(&request, 1, 0) <= 0)
        task_block(thread->task, TASK_READING, &thread->vm->scheduler->reading, NO_TIMEOUT);
}

void files_poll(struct scheduler *scheduler, int64_t timeout_ns)
{
    struct task *task;
    nfds_t count;
    DL_COUNT(scheduler->reading.first, task, count);
    struct pollfd *requests = memory_zeroed(count + 1, sizeof *requests), *request = requests;
    for (task = scheduler->reading.first; task != NULL; task = task->next)
        *request++ = task->file;
    if (ppoll(requests, count, &(struct timespec){timeout_ns / NS_PER_SECOND, timeout_ns % NS_PER_SECOND}, NULL) > 0) {
        task = scheduler->reading.first;
        for (request = requests; task != NULL; request++) {
            struct task *next = task->next;
            if (request->revents != 0)
                task_wake(task);
            task = next;
        }
    }
    free(requests);
}
