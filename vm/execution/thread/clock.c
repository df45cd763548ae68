#include "vm/execution/thread/clock.h"

#include <time.h>

#include "vm/ground/vm.h"

/* A shorter sleep than this would last longer than it was meant to. */
#define LEAST_SLEEP_NS INT64_C(50000)

/* The library splits a timeout into several waits by reading the clock, so what the clock gains on real time between
 * readings is made up at the next timer. Only this much is, or a long computation would be paid for twice. */
#define MOST_GAIN_NS (10 * NS_PER_MS)

/* A longer gap between readings is a pause of the machine's own, as for analysis. It counts for no more than this, so
 * that it makes no timeout expire in one mode that would not in another. */
#define LONGEST_STEP_NS (20 * NS_PER_MS)

int64_t clock_real_wait_ns(const struct clock *clock, int64_t time_ns)
{
    return time_ns + clock->lag_ns - (int64_t)vm_now_ns();
}

int64_t clock_read(struct clock *clock)
{
    int64_t gain_ns = clock_real_wait_ns(clock, clock->now_ns);
    if (gain_ns < 0) {
        int64_t step_ns = !clock->follows_real_time ? 0 : -gain_ns < LONGEST_STEP_NS ? -gain_ns : LONGEST_STEP_NS;
        clock->now_ns += step_ns;
        clock->lag_ns -= gain_ns + step_ns;
    } else if (gain_ns > MOST_GAIN_NS) {
        clock->lag_ns -= gain_ns - MOST_GAIN_NS;
    }
    return clock->now_ns;
}

void clock_count_work(struct clock *clock, int64_t work_ns)
{
    if (!clock->follows_real_time)
        clock->now_ns += work_ns;
}

void clock_follow_real_time(struct clock *clock)
{
    if (!clock->follows_real_time)
        clock_read(clock);
    clock->follows_real_time = true;
    int64_t gain_ns = clock_real_wait_ns(clock, clock->now_ns);
    if (gain_ns < 0)
        clock->now_ns -= gain_ns;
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

static int64_t system_time_ns(clockid_t kind)
{
    struct timespec now;
    clock_gettime(kind, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

int64_t clock_busy_ns(const struct clock *clock)
{
    return system_time_ns(CLOCK_THREAD_CPUTIME_ID) + clock->held_ns;
}

int64_t clock_wall_ns(void)
{
    return system_time_ns(CLOCK_REALTIME);
}

int64_t clock_ns_until(int64_t wall_ms)
{
    int64_t now_ns = clock_wall_ns(), now_ms = now_ns / NS_PER_MS;
    return wall_ms <= now_ms ? 0 : clock_ns_of_ms(wall_ms - now_ms) - now_ns % NS_PER_MS;
}
