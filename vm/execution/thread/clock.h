/* The clock of sleeps and timeouts. It counts a nanosecond for each bytecode, adds the costs in work.h, and jumps when
 * no thread can run, so threads wake at the same instruction on every run. A timer that is due waits for real time to
 * catch up, so no sleep is short.
 *
 * A program that reads real time can tell how late a timer is, and does not repeat anyway. From its first reading the
 * clock follows real time instead. */
#ifndef VM_EXECUTION_THREAD_CLOCK_H
#define VM_EXECUTION_THREAD_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

/* Two years. No run lasts this long, and small multiples of it do not overflow. */
#define LONGEST_TIMEOUT_NS (NS_PER_SECOND << 26)

struct clock {
    int64_t now_ns;
    int64_t lag_ns;  /* how far real time must be ahead when a timer goes off */
    int64_t held_ns; /* real time for which natives have held up all threads */
    bool follows_real_time;
};

int64_t clock_read(struct clock *clock);
void clock_count_work(struct clock *clock, int64_t work_ns);

/* Makes the clock follow real time, and brings it up to date however long ago it was last read. */
void clock_follow_real_time(struct clock *clock);

/* Holds up the whole machine until vm_now_ns shows this time. */
void clock_await_real(int64_t real_ns);

/* The real time that must pass before the clock may show `time_ns`. */
int64_t clock_real_wait_ns(const struct clock *clock, int64_t time_ns);

/* Real time without what other processes have taken of it. */
int64_t clock_busy_ns(const struct clock *clock);

/* Real time since the epoch. */
int64_t clock_wall_ns(void);

/* Saturates at LONGEST_TIMEOUT_NS. */
int64_t clock_ns_of_ms(int64_t milliseconds);

/* The real time left until a moment in milliseconds of the epoch, or 0 if it has passed. Saturates likewise. */
int64_t clock_ns_until(int64_t wall_ms);

#endif
