/* Calls and returns. Part of execute(). A call's b is its own frame's size, and its second unit names the target. */
/* clang-format off */

#define CALLEE ((struct frame *)(slots + pc->b))

#define COPY_1() (callee->slots[0] = WORD(c))
#define COPY_2() (COPY_1(), callee->slots[1] = WORD(d))
#define COPY_MORE(index) (callee->slots[index] = slots[pc[1].more_arguments[(index) - 2]])
#define COPY_3() (COPY_2(), COPY_MORE(2))
#define COPY_4() (COPY_3(), COPY_MORE(3))
#define COPY_6() (COPY_4(), COPY_MORE(4), COPY_MORE(5))
#define COPY_RANGE() copy_slots(callee->slots, &WORD(c), pc->d)

#define ENTER(target_method, copy_arguments)                         \
    do {                                                             \
        const struct method *entered = (target_method);              \
        struct frame *callee = CALLEE;                               \
        if (UNLIKELY((char *)callee > thread->stack_limit))          \
            goto stack_overflow;                                     \
        copy_arguments;                                              \
        callee->return_pc = pc;                                      \
        callee->caller = FRAME;                                      \
        callee->method_id_and_state = space_offset_of(entered);      \
        slots = callee->slots;                                       \
        pc = entered->entry;                                         \
        DISPATCH();                                                  \
    } while (0)

#define CALLS_WITH(count)                                                                                  \
    OPERATION(CALL_STATIC_##count) {                                                                       \
        ENTER(METADATA(method, pc[1].target), COPY_##count());                                             \
    }                                                                                                      \
    OPERATION(CALL_SPECIAL_##count) {                                                                      \
        NEED_OBJECT(c);                                                                                    \
        ENTER(METADATA(method, pc[1].target), COPY_##count());                                             \
    }                                                                                                      \
    OPERATION(CALL_VIRTUAL_##count) {                                                                      \
        NEED_OBJECT(c);                                                                                    \
        ENTER(CLASS_OF(OBJECT(c))->vtable[pc[1].target], COPY_##count());                                  \
    }                                                                                                      \
    OPERATION(CALL_INTERFACE_##count) {                                                                    \
        NEED_OBJECT(c);                                                                                    \
        const struct selection *selection = selection_for(vm->interpreter, OBJECT(c)->class_id, pc[1].target); \
        if (UNLIKELY(selection->class_id != OBJECT(c)->class_id || selection->resolved_id != pc[1].target)) \
            goto select_method;                                                                            \
        ENTER(selection->method, COPY_##count());                                                          \
    }
CALLS_WITH(1)
CALLS_WITH(2)
CALLS_WITH(3)
CALLS_WITH(4)
CALLS_WITH(6)
CALLS_WITH(RANGE)

select_method:
    SAVE();
    if (!quicken_selection(thread, CLASS_OF(OBJECT(c)), METADATA(method, pc[1].target)))
        goto unwind;
    RESTORE();
    DISPATCH();

/* `extra` is the offset of a global. */
#define APPENDIX OBJECT_FIELD(jref, base + SPACE_GLOBAL_REFS, pc[1].extra)

OPERATION(CALL_WITH_APPENDIX) {
    const struct method *method = METADATA(method, pc[1].target);
    ENTER(method, copy_with_appendix(callee->slots, slots, pc, method->argument_slots - 1U, APPENDIX));
}

OPERATION(CALL_CONSTANT) {
    WORD(a) = APPENDIX;
    SKIP(CALL_UNITS);
}

/* `id` is the return's charge. */
#define LEAVE(result_slot, store_result)                                                    \
    do {                                                                                    \
        struct frame *frame = FRAME;                                                        \
        if (UNLIKELY(frame->state != 0)) {                                                  \
            if (frame->returns_to_compiled)                                                 \
                goto return_to_compiled;                                                    \
            if (!frame_finish_quickly(thread, frame, (result_slot))) {                      \
                SAVE_POSITION();                                                            \
                frame_finish(thread);                                                       \
                DISPATCH();                                                                 \
            }                                                                               \
        }                                                                                   \
        budget -= pc->id;                                                                   \
        pc = frame->return_pc;                                                              \
        slots = frame->caller->slots;                                                       \
        store_result;                                                                       \
        SKIP(CALL_UNITS);                                                                   \
    } while (0)

OPERATION(RETURN_VOID) { LEAVE(0, (void)0); }
OPERATION(RETURN_WORD) { uint32_t result = WORD(a); LEAVE(result, WORD(a) = result); }
OPERATION(RETURN_BOOLEAN) { uint32_t result = WORD(a) & 1; LEAVE(0, WORD(a) = result); }
OPERATION(RETURN_CONST) { uint32_t result = pc->a; LEAVE(0, WORD(a) = result); }
OPERATION(RETURN_WIDE) { uint64_t result = WIDE(a); LEAVE(0, WIDE(a) = result); }

/* Its a and id are those of a return. */
#define INTRINSIC_FOR(result)                                        \
    OPERATION(INTRINSIC_##result) {                                  \
        int64_t work_ns = pc[1].intrinsic(vm, (union word *)slots);  \
        if (LIKELY(work_ns == INTRINSIC_DONE))                       \
            goto do_RETURN_##result;                                 \
        if (work_ns == INTRINSIC_DECLINED) {                         \
            frame_method(vm, FRAME)->code->has_declined = true;      \
            SKIP(2);                                                 \
        }                                                            \
        CHARGE(work_ns);                                             \
        goto do_RETURN_##result;                                     \
    }
INTRINSIC_FOR(VOID)
INTRINSIC_FOR(WORD)
INTRINSIC_FOR(WIDE)

OPERATION(THROW) {
    NEED_OBJECT(a);
    SAVE();
    thread->exception = WORD(a);
    goto unwind;
}

OPERATION(RESOLVE) {
    SAVE();
    enum operation operation = quicken(thread);
    if (operation == DO_RESOLVE)
        goto unwind;
    RESTORE();
    goto *handlers[operation];
}

OPERATION(PREPARE) {
    struct method *method = frame_method(vm, FRAME);
    translate(vm, method);
    pc = method->entry;
    DISPATCH();
}

OPERATION(NATIVE) {
    SAVE();
    if (!run_native(thread, &WORD(a)))
        goto unwind;
    RESTORE();
    NEXT();
}

OPERATION(LINK_TO) {
    SAVE();
    const struct method *target = linker_target(thread);
    if (target == NULL)
        goto unwind;
    RESTORE();
    FRAME->method_id = space_offset_of(target);
    pc = target->entry;
    DISPATCH();
}

OPERATION(UNRUNNABLE) {
    SAVE();
    throw_unrunnable(thread);
    goto unwind;
}

OPERATION(EXIT) {
    SAVE();
    return NULL;
}

#define COUNT_DOWN()                                     \
    if (UNLIKELY(--((struct insn *)pc)->countdown <= 0)) \
        goto counted_down
COMPUTE(COUNT, COUNT_DOWN())

counted_down:
    SAVE();
    if (!vm->interpreter->compiler.notice(thread))
        NEXT();
    goto do_COMPILED;

OPERATION(COMPILED) {
    SAVE();
    vm->interpreter->compiler.enter(thread);
    goto left_compiled;
}

return_to_compiled:
    SAVE();
    vm->interpreter->compiler.return_to(thread);
left_compiled:
    if (UNLIKELY(exception_pending(thread)))
        goto unwind;
    goto resume;

OPERATION(PROFILE) {
    const struct code *code = frame_method(vm, FRAME)->code;
    struct insn_profile *profile = &code->profile[pc - code->insns];
    profile->count++;
    if (profile->watches == WATCHES_RECEIVER && WORD(c) != 0)
        profile_note_receiver(profile, code, pc, OBJECT(c));
    else if (profile->watches == WATCHES_BOXED)
        *(INT(c) == (int8_t)INT(c) ? &profile->has_cached_box : &profile->has_new_box) = true;
    goto *profile->handler;
}

OPERATION(OBSERVE_ENTRY) {
    SAVE();
    FRAME->is_observed = true;
    vm->frame_observer->push(thread);
    NEXT();
}

OPERATION(OBSERVE_STEP) {
    SAVE();
    vm->frame_observer->step(thread, pc->id);
    NEXT();
}

OPERATION(OBSERVE_LOAD) {
    if (WORD(a) != 0)
        vm->object_observer->load(thread, OBJECT(a));
    NEXT();
}

OPERATION(OBSERVE_LOCK) {
    if (WORD(a) != 0)
        vm->object_observer->lock(thread, OBJECT(a));
    NEXT();
}
