/* Threads that wait for file descriptors. One epoll set watches them all, so a waiting thread costs the others nothing.
 *
 * An event disarms its descriptor and wakes every task that has waited for it since the last event. Each then polls for
 * itself, so one that has moved on loses nothing by the wake. Closing a descriptor wakes nobody. */
#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "vm/execution/thread/scheduler.h"

enum {
    NAP_NS = 2000000,
    POLL_EVERY_NS = 100000, /* of work, while threads run */
    EVENTS_PER_POLL = 256,
};

struct watched_file {
    uint32_t events;
    UT_array task_ids; /* of uint32_t */
};

struct watched_files {
    int set;
    UT_array by_descriptor; /* of struct watched_file */
};

static void file_create(void *file)
{
    *(struct watched_file *)file = (struct watched_file){0};
    utarray_init(&((struct watched_file *)file)->task_ids, &(UT_icd){.sz = sizeof(uint32_t)});
}

static void file_destroy(void *file)
{
    utarray_done(&((struct watched_file *)file)->task_ids);
}

static bool files_create(struct scheduler *scheduler)
{
    static const UT_icd kind = {.sz = sizeof(struct watched_file), .init = file_create, .dtor = file_destroy};
    int set = epoll_create1(EPOLL_CLOEXEC);
    if (set < 0)
        return false;
    scheduler->files = memory_zeroed(1, sizeof *scheduler->files);
    scheduler->files->set = set;
    utarray_init(&scheduler->files->by_descriptor, &kind);
    return true;
}

void files_destroy(struct scheduler *scheduler)
{
    if (scheduler->files == NULL)
        return;
    close(scheduler->files->set);
    utarray_done(&scheduler->files->by_descriptor);
    free(scheduler->files);
}

static struct watched_file *file_at(struct watched_files *files, int descriptor)
{
    while (utarray_len(&files->by_descriptor) <= (unsigned)descriptor)
        utarray_extend_back(&files->by_descriptor);
    return (struct watched_file *)files->by_descriptor.d + descriptor;
}

static bool is_watched_by(const struct watched_file *file, uint32_t task_id)
{
    const uint32_t *ids = (const uint32_t *)file->task_ids.d;
    for (unsigned i = 0; i < utarray_len(&file->task_ids); i++)
        if (ids[i] == task_id)
            return true;
    return false;
}

static bool watch(struct watched_files *files, struct pollfd request, uint32_t task_id)
{
    struct watched_file *file = file_at(files, request.fd);
    if (!is_watched_by(file, task_id))
        utarray_push_back(&file->task_ids, &task_id);
    file->events |= (uint16_t)request.events;
    struct epoll_event event = {.events = file->events | EPOLLONESHOT, .data.fd = request.fd};
    return epoll_ctl(files->set, EPOLL_CTL_MOD, request.fd, &event) == 0 ||
           epoll_ctl(files->set, EPOLL_CTL_ADD, request.fd, &event) == 0;
}

/* Fails when descriptors or the kernel's room for watches have run out. */
static bool watch_all(struct scheduler *scheduler, const struct pollfd *requests, nfds_t count, uint32_t task_id)
{
    if (scheduler->files == NULL && !files_create(scheduler))
        return false;
    for (nfds_t i = 0; i < count; i++)
        if (requests[i].fd >= 0 && !watch(scheduler->files, requests[i], task_id))
            return false;
    return true;
}

int thread_poll(struct thread *thread, struct pollfd *requests, nfds_t count, int64_t timeout_ms)
{
    struct scheduler *scheduler = thread->vm->scheduler;
    struct task *task = thread->task;
    int64_t left_ns = timeout_ms < 0 ? NO_TIMEOUT : clock_ns_of_ms(timeout_ms);
    int64_t end_real_ns = timeout_ms < 0 ? NO_TIMEOUT : (int64_t)vm_now_ns() + left_ns;
    task->is_poll_interrupted = false;
    for (;;) {
        int ready = (int)TEMP_FAILURE_RETRY(poll(requests, count, 0));
        if (ready != 0 || left_ns <= 0)
            return ready;
        bool is_watched = watch_all(scheduler, requests, count, task->id);
        task_block(task, TASK_READING, &scheduler->reading, is_watched || left_ns < NAP_NS ? left_ns : NAP_NS);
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

static void wake_waiters(struct scheduler *scheduler, struct watched_file *file)
{
    for (const uint32_t *id = NULL; (id = utarray_next(&file->task_ids, id)) != NULL;) {
        struct task *task = task_with_id(scheduler, *id);
        if (task != NULL && task->queue == &scheduler->reading)
            task_wake(task);
    }
    utarray_clear(&file->task_ids);
    file->events = 0;
}

void files_poll(struct scheduler *scheduler, int64_t timeout_ns)
{
    scheduler->poll_due_in_ns = POLL_EVERY_NS;
    struct pollfd set = {.fd = scheduler->files == NULL ? -1 : scheduler->files->set, .events = POLLIN};
    /* The timeout of epoll_wait is in whole milliseconds. */
    if (timeout_ns > 0)
        ppoll(&set, 1, &(struct timespec){timeout_ns / NS_PER_SECOND, timeout_ns % NS_PER_SECOND}, NULL);
    if (scheduler->files == NULL)
        return;
    struct epoll_event events[EVENTS_PER_POLL];
    int count = epoll_wait(set.fd, events, EVENTS_PER_POLL, 0);
    for (int i = 0; i < count; i++)
        wake_waiters(scheduler, file_at(scheduler->files, events[i].data.fd));
}
