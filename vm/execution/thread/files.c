/* Threads that wait for file descriptors. They wait by number, so one that is closed or replaced wakes them. */
#include <errno.h>
#include <unistd.h>

#include "vm/execution/thread/scheduler.h"

enum {
    NAP_NS = 2000000,

    /* While threads run, the files are polled after this much work. A poll takes time for each file. */
    POLL_EVERY_NS = 100000,
    POLL_DELAY_PER_FILE_NS = 500,
};

int thread_poll(struct thread *thread, struct pollfd *requests, nfds_t count, int64_t timeout_ms)
{
    struct task *task = thread->task;
    int64_t left_ns = timeout_ms < 0 ? NO_TIMEOUT : clock_ns_of_ms(timeout_ms);
    int64_t end_real_ns = timeout_ms < 0 ? NO_TIMEOUT : (int64_t)vm_now_ns() + left_ns;
    task->files = requests;
    task->file_count = count;
    task->is_poll_interrupted = false;
    /* Another thread may take the input before this one has its turn. */
    for (;;) {
        int ready = (int)TEMP_FAILURE_RETRY(poll(requests, count, 0));
        if (ready != 0 || left_ns <= 0)
            return ready;
        task_block(task, TASK_READING, &thread->vm->scheduler->reading, left_ns);
        if (task->is_poll_interrupted) {
            errno = EINTR;
            return -1;
        }
        if (timeout_ms >= 0)
            left_ns = end_real_ns - (int64_t)vm_now_ns();
    }
}

void thread_interrupt_poll(struct thread *target)
{
    target->task->is_poll_interrupted = true;
    if (target->task->queue == &target->vm->scheduler->reading)
        task_wake_promptly(target->task);
}

void thread_await_file(struct thread *thread, int descriptor, short events)
{
    struct pollfd request = {.fd = descriptor, .events = events};
    while (descriptor >= 0 && thread_poll(thread, &request, 1, -1) < 0)
        continue;
}

void thread_nap(struct thread *thread)
{
    task_block(thread->task, TASK_READING, NULL, NAP_NS);
}

bool threads_hold_for_file(struct vm *vm, struct pollfd request, int longest_ms)
{
    struct scheduler *scheduler = vm->scheduler;
    if (scheduler->has_given_up_holding || scheduler->clock.follows_real_time || vm->was_interrupted)
        return false;
    uint64_t start_ns = vm_now_ns();
    scheduler->has_given_up_holding = poll(&request, 1, longest_ms) <= 0;
    threads_note_hold(vm, start_ns);
    return !scheduler->has_given_up_holding;
}

void threads_follow_real_time(struct vm *vm)
{
    if (!vm->scheduler->clock.follows_real_time)
        scheduler_show_real_time(vm->scheduler);
}

static void wake_ready(struct scheduler *scheduler, const struct pollfd *answer)
{
    for (struct task *task = scheduler->reading.first, *next; task != NULL; task = next) {
        next = task->next;
        bool is_ready = false;
        for (nfds_t i = 0; i < task->file_count; i++, answer++)
            is_ready |= answer->revents != 0;
        if (is_ready)
            task_wake(task);
    }
}

void files_poll(struct scheduler *scheduler, int64_t timeout_ns)
{
    nfds_t count = 0;
    for (const struct task *task = scheduler->reading.first; task != NULL; task = task->next)
        count += task->file_count;
    struct pollfd *requests = memory_zeroed(count + 1, sizeof *requests), *request = requests;
    for (const struct task *task = scheduler->reading.first; task != NULL; task = task->next)
        for (nfds_t i = 0; i < task->file_count; i++)
            *request++ = task->files[i];
    if (ppoll(requests, count, &(struct timespec){timeout_ns / NS_PER_SECOND, timeout_ns % NS_PER_SECOND}, NULL) > 0)
        wake_ready(scheduler, requests);
    free(requests);
    scheduler->poll_due_in_ns = POLL_EVERY_NS + POLL_DELAY_PER_FILE_NS * (int64_t)count;
}
