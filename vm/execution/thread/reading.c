/* What a native that reads the time gives, and what the reading means, both of which depend on who asks. */
#include "vm/execution/thread/scheduler.h"
#include "vm/ground/frame.h"

enum time_reader {
    READER_PROGRAM,    /* or library code that acts on the time for it */
    READER_TIMEOUT,    /* library code that works out how long to wait */
    READER_INCIDENTAL, /* the library's seeds, statistics and caches */
};

static const struct {
    const char *prefix;
    enum time_reader reader;
} library_readers[] = {
    {"java/util/concurrent/", READER_TIMEOUT}, {"java/lang/ref/", READER_TIMEOUT},
    {"java/lang/Thread", READER_TIMEOUT},      {"java/lang/VirtualThread", READER_TIMEOUT},
    {"java/time/Clock", READER_PROGRAM},       {"java/util/Date", READER_PROGRAM},
    {"java/util/Timer", READER_PROGRAM},       {"sun/management/VMManagementImpl", READER_PROGRAM},
    {"java/lang/invoke/", READER_PROGRAM},     {"jdk/internal/reflect/", READER_PROGRAM},
};

static enum time_reader reader_of(const struct thread *thread)
{
    struct frame_cursor caller = frames_top(thread);
    if (caller.method != NULL)
        frames_next(&caller);
    if (caller.method == NULL)
        return READER_INCIDENTAL;
    const struct class *class = caller.method->class;
    if (!class_in_library(class))
        return READER_PROGRAM;
    for (size_t i = 0; i < COUNT_OF(library_readers); i++)
        if (strncmp(class->name, library_readers[i].prefix, strlen(library_readers[i].prefix)) == 0)
            return library_readers[i].reader;
    return READER_INCIDENTAL;
}

int64_t thread_read_monotonic_ns(struct thread *thread)
{
    enum time_reader reader = reader_of(thread);
    if (reader == READER_TIMEOUT) {
        scheduler_count_bytecodes(thread->task);
        return clock_read(&thread->vm->scheduler->clock);
    }
    if (reader == READER_PROGRAM)
        scheduler_show_real_time(thread->vm->scheduler);
    return (int64_t)vm_now_ns();
}

int64_t thread_read_wall_ns(struct thread *thread)
{
    if (reader_of(thread) == READER_PROGRAM)
        scheduler_show_real_time(thread->vm->scheduler);
    return clock_wall_ns();
}
