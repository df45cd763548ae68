/* Escapade's own messages, which go to standard error, and the ways in which the command ends. */
#ifndef EXPERIMENTS_COMMAND_MESSAGE_H
#define EXPERIMENTS_COMMAND_MESSAGE_H

enum status {
    STATUS_OK = 0,
    STATUS_PROGRAM_FAILED = 1,
    STATUS_USAGE = 2, /* also unreadable input and unwritable output */
    STATUS_ASSERTION = 3,
    STATUS_VIOLATION = 70,
};

/* Prints "escapade: ...\n". */
__attribute__((format(printf, 1, 2))) void message_print(const char *format, ...);

/* Removes scratch files and exits at once. It may be called in the middle of a run, on any thread's stack. */
_Noreturn void message_exit(enum status status);

/* Prints, and exits likewise with STATUS_USAGE. */
__attribute__((format(printf, 1, 2))) _Noreturn void message_fail(const char *format, ...);

/* Makes later messages start with a place in a file. NULL ends that. */
void message_set_place(const char *place);

/* Sets the handler of SIGINT, SIGTERM and SIGHUP. NULL restores message_interrupted. */
void message_on_interrupt(void (*handler)(int signal_number));

/* Says so, removes scratch files and dies of the signal. Safe in a signal handler. */
_Noreturn void message_interrupted(int signal_number);

#endif
