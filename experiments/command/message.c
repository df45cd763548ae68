#include "experiments/command/message.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "analysis/support/memory.h"
#include "experiments/command/scratch.h"

static const char *current_place;

void message_set_place(const char *place)
{
    current_place = place;
}

static void print_line(const char *format, va_list arguments)
{
    fflush(stdout);
    fputs("escapade: ", stderr);
    if (current_place != NULL)
        fprintf(stderr, "%s: ", current_place);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void message_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void message_exit(enum status status)
{
    fflush(stdout);
    scratch_remove_all();
    _exit(status);
}

void message_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    message_exit(STATUS_USAGE);
}

void message_on_interrupt(void (*handler)(int signal_number))
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = handler != NULL ? handler : message_interrupted};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction inherited;
        sigaction(signals[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(signals[i], &action, NULL);
    }
}

void message_interrupted(int signal_number)
{
    static const char text[] = "escapade: interrupted\n";
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
    scratch_remove_all();
    /* A shell stops its loop only if the command died of the signal. */
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal_number);
    signal(signal_number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    raise(signal_number);
    _exit(128 + signal_number);
}
