/* The clock of sleeps and timeouts. It counts a nanosecond for each bytecode and jumps when no thread can run, so
 * threads wake at the same instruction on every run. A timer that is due waits for real time to catch up, so no sleep
 * is short. */
#ifndef VM_THREAD_CLOCK_H
#define VM_THREAD_CLOCK_H

#include <stdint.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

/* Two years. No run lasts this long, and small multiples of it do not overflow. */
#define LONGEST_TIMEOUT_NS (NS_PER_SECOND << 26)

struct clock {
    int64_t now_ns;
    int64_t lag_ns; /* how far real time must be ahead when a timer goes off */
};

int64_t clock_read(struct clock *clock);

/* Holds up the whole machine until vm_now_ns shows this time. */
void clock_await_real(int64_t real_ns);

/* The real time that must pass before the clock may show `time_ns`. */
int64_t clock_real_wait_ns(const struct clock *clock, int64_t time_ns);

/* Real time since the epoch. */
int64_t clock_wall_ns(void);

/* Saturates at LONGEST_TIMEOUT_NS. */
int64_t clock_ns_of_ms(int64_t milliseconds);

#endif
