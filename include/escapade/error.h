/* How libescapade reports failure. It never prints and never exits. */
#ifndef ESCAPADE_ERROR_H
#define ESCAPADE_ERROR_H

enum escapade_error_kind {
    ESCAPADE_OK,
    ESCAPADE_ERROR_NOT_FOUND, /* no such class, file or module */
    ESCAPADE_ERROR_IO,        /* the system refused, or a jar or image is damaged */
    ESCAPADE_ERROR_FORMAT,    /* ClassFormatError in a JVM */
    ESCAPADE_ERROR_VERSION,   /* an unsupported class file version or JDK */
    ESCAPADE_ERROR_VERIFY,    /* VerifyError in a JVM */
    ESCAPADE_ERROR_LIMIT,     /* past one of the limits in docs/limits.md */
    ESCAPADE_ERROR_OPTION,    /* an impossible setting */
    ESCAPADE_ERROR_PROGRAM,   /* the Java program could not start or go on */
};

struct escapade_error {
    enum escapade_error_kind kind;
    char message[1024]; /* names the cause; no trailing newline */
};

/* Names the function that ends the process when malloc fails. It must not return. The default is abort. */
void escapade_on_out_of_memory(void (*handler)(void));

#endif
