/* The clock of sleeps and timeouts. It counts a nanosecond for each bytecode and jumps when no thread can run, so
 * threads wake at the same instruction on every run. Between two readings it never gains on real time: a reading waits
 * until real time has caught up, and so no sleep is short. */
#ifndef VM_THREAD_CLOCK_H
#define VM_THREAD_CLOCK_H

#include <stdint.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)

/* Two years. No run lasts this long, and small multiples of it do not overflow. */
#define LONGEST_TIMEOUT_NS (NS_PER_SECOND << 26)

struct clock {
    int64_t now_ns;
    int64_t lag_ns; /* how far real time was ahead at the last reading */
};

int64_t clock_read(struct clock *clock);

/* The real time that must pass before the clock may show `time_ns`. */
int64_t clock_real_wait_ns(const struct clock *clock, int64_t time_ns);

/* Saturates at LONGEST_TIMEOUT_NS. */
int64_t clock_ns_of_ms(int64_t milliseconds);

#endif
