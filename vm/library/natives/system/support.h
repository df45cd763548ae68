/* What the family's files share. */
#ifndef VM_LIBRARY_NATIVES_SYSTEM_SUPPORT_H
#define VM_LIBRARY_NATIVES_SYSTEM_SUPPORT_H

#include <errno.h>
#include <stdlib.h>

#include "vm/execution/thread/work.h"
#include "vm/library/natives/native.h"

struct system_natives {
    struct zip_stream *zip_streams; /* those not yet ended */
    struct descriptor_use *descriptor_uses;
    struct memory_beans *memory_beans;
    int dead_end; /* a socket whose peer has gone, or 0; see closing_begin */
    bool has_chosen_protocols, uses_ipv6;
    int64_t started_wall_ns;
    bool is_verbose_about_collections, is_verbose_about_classes; /* as the program has told the beans */
};

struct system_natives *system_state(struct vm *vm);
void zip_streams_free(struct system_natives *state);

/* The number in a java.io.FileDescriptor; -1 once closed. */
int system_descriptor(const struct object *file_descriptor);

static inline int arg_descriptor(struct arguments args, unsigned index)
{
    return system_descriptor(arg_object(args, index));
}

bool system_is_regular(int descriptor);

/* How many bytes can be read without waiting. May throw IOException. */
int32_t system_available(struct thread *thread, int descriptor);

/* A C pointer that Java keeps in a long. */
static inline void *arg_address(struct arguments args, unsigned index)
{
    return (void *)(intptr_t)arg_long(args, index); // NOLINT(performance-no-int-to-ptr)
}

static inline union value value_address(const void *address)
{
    return value_long((intptr_t)address);
}

/* These may collect, and return NULL with an exception pending. */
struct object *system_new_bytes(struct thread *thread, const void *bytes, size_t length);
struct object *system_new_text_bytes(struct thread *thread, const char *text);

/* Throws IOException with errno's text. */
void system_throw_io(struct thread *thread);

/* Throws IOException if a system call's result is negative, and returns the result. */
int64_t system_checked(struct thread *thread, int64_t result);

#endif
