#include "vm/thread/clock.h"

#include <time.h>

#include "vm/interpreter/frames.h"
#include "vm/thread/scheduler.h"

/* A shorter sleep than this would last longer than it was meant to. */
#define LEAST_SLEEP_NS INT64_C(50000)

/* The library splits a timeout into several waits by reading the clock, so what the clock gains on real time between
 * readings is made up at the next timer. Only this much is, or a long computation would be paid for twice. */
#define MOST_GAIN_NS (10 * NS_PER_MS)

int64_t clock_real_wait_ns(const struct clock *clock, int64_t time_ns)
{
    return time_ns + clock->lag_ns - (int64_t)vm_now_ns();
}

int64_t clock_read(struct clock *clock)
{
    int64_t gain_ns = clock_real_wait_ns(clock, clock->now_ns);
    if (gain_ns < 0)
        clock->lag_ns -= gain_ns;
    else if (gain_ns > MOST_GAIN_NS)
        clock->lag_ns -= gain_ns - MOST_GAIN_NS;
    return clock->now_ns;
}

void clock_await_real(int64_t real_ns)
{
    int64_t wait_ns;
    while ((wait_ns = real_ns - (int64_t)vm_now_ns()) > 0)
        if (wait_ns >= LEAST_SLEEP_NS)
            nanosleep(&(struct timespec){wait_ns / NS_PER_SECOND, wait_ns % NS_PER_SECOND}, NULL);
}

int64_t clock_ns_of_ms(int64_t milliseconds)
{
    return milliseconds > LONGEST_TIMEOUT_NS / NS_PER_MS ? LONGEST_TIMEOUT_NS : milliseconds * NS_PER_MS;
}

static bool is_in_package(const struct class *class, const char *prefix)
{
    return strncmp(class->name, prefix, strlen(prefix)) == 0;
}

/* Whether the running native was called by library code that reads the time to work out a timeout. */
static bool is_timing_a_wait(const struct thread *thread)
{
    struct frame_cursor caller = frames_top(thread);
    if (caller.method != NULL)
        frames_next(&caller);
    if (caller.method == NULL)
        return false;
    const struct class *class = caller.method->class;
    return is_in_package(class, "java/util/concurrent/") || is_in_package(class, "java/lang/ref/") ||
           class == thread->vm->known.thread;
}

int64_t scheduler_monotonic_ns(struct vm *vm)
{
    struct scheduler *scheduler = vm->scheduler;
    if (!is_timing_a_wait(&scheduler->running->thread))
        return (int64_t)vm_now_ns();
    scheduler_count_bytecodes(scheduler->running);
    return clock_read(&scheduler->clock);
}

int64_t clock_wall_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}
