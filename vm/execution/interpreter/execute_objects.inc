/* Fields, arrays, type tests, allocation and monitors. Part of execute(). */
/* clang-format off */

#define NEED_ELEMENT()                                                    \
    do {                                                                  \
        NEED_OBJECT(b);                                                   \
        if (UNLIKELY(WORD(c) >= (uint32_t)array_length(OBJECT(b))))       \
            goto index_out_of_bounds;                                     \
    } while (0)
#define ELEMENT(type) ARRAY_ELEMENTS(type, OBJECT(b))[WORD(c)]
#define FIELD(type) OBJECT_FIELD(type, OBJECT(b), pc->id)
#define STATIC(type) OBJECT_FIELD(type, base + SPACE_GLOBAL_REFS, pc->id)

#define GET_ELEMENT(type, slot) NEED_ELEMENT(); slot(a) = +ELEMENT(type)
#define GET_FIELD(type, slot) NEED_OBJECT(b); slot(a) = +FIELD(type)
#define PUT_FIELD(type, slot) NEED_OBJECT(b); FIELD(type) = (type)slot(a)
#define IS_INSTANCE() (WORD(b) != 0 && class_is_subtype(CLASS_OF(OBJECT(b)), METADATA(class, pc->id)))

#define ACCESSES(width, type, slot)                                                 \
    COMPUTE(GET_ELEMENT_##width, GET_ELEMENT(type, slot))                           \
    COMPUTE(PUT_ELEMENT_##width, NEED_ELEMENT(); ELEMENT(type) = (type)slot(a))     \
    COMPUTE(GET_FIELD_##width, GET_FIELD(type, slot))                               \
    COMPUTE(PUT_FIELD_##width, PUT_FIELD(type, slot))                               \
    COMPUTE(GET_STATIC_##width, slot(a) = +STATIC(type))                            \
    COMPUTE(PUT_STATIC_##width, STATIC(type) = (type)slot(a))
ACCESSES(BYTE, int8_t, INT)
ACCESSES(CHAR, uint16_t, INT)
ACCESSES(SHORT, int16_t, INT)
ACCESSES(WORD, uint32_t, WORD)
ACCESSES(WIDE, uint64_t, WIDE)

COMPUTE(PUT_FIELD_BOOLEAN, NEED_OBJECT(b); FIELD(uint8_t) = WORD(a) & 1)
COMPUTE(PUT_STATIC_BOOLEAN, STATIC(uint8_t) = WORD(a) & 1)

/* bastore serves both byte[] and boolean[]. */
OPERATION(PUT_ELEMENT_BOOLEAN) {
    NEED_ELEMENT();
    if (WORD(a) > 1 && CLASS_OF(OBJECT(b))->element_type == TYPE_BOOLEAN)
        ELEMENT(uint8_t) = WORD(a) & 1;
    else
        ELEMENT(uint8_t) = (uint8_t)WORD(a);
    NEXT();
}

#define STORE_THROUGH_BARRIER(holder, place)                                              \
    do {                                                                                  \
        jref *slot = &(place);                                                            \
        if (LIKELY(ref_in_region(holder) && thread->quick_region != NULL) &&              \
            barrier_store_in_region(thread->quick_region, base, (holder), slot, WORD(a))) \
            NEXT();                                                                       \
        SAVE_POSITION();                                                                  \
        if (UNLIKELY(!barrier_store(thread, object_at(base, (holder)), slot, WORD(a))))   \
            store_after_eviction(thread, object_at(base, (holder)), slot, WORD(a));       \
        NEXT();                                                                           \
    } while (0)

#define STORE_REFERENCE(holder, place)                                   \
    do {                                                                 \
        if (UNLIKELY(barrier_is_needed(vm, (holder), (place), WORD(a)))) \
            STORE_THROUGH_BARRIER(holder, place);                        \
        (place) = WORD(a);                                               \
        NEXT();                                                          \
    } while (0)

#define PUT_REFERENCE_FIELD()                                           \
    NEED_OBJECT(b);                                                     \
    if (UNLIKELY(barrier_is_needed(vm, WORD(b), FIELD(jref), WORD(a)))) \
        goto put_field_through_barrier;                                 \
    FIELD(jref) = WORD(a)

COMPUTE(PUT_FIELD_REF, PUT_REFERENCE_FIELD())

put_field_through_barrier:
    STORE_THROUGH_BARRIER(WORD(b), FIELD(jref));

OPERATION(PUT_STATIC_REF) {
    STORE_REFERENCE((jref)(SPACE_GLOBAL_REFS >> REF_SHIFT), STATIC(jref));
}

OPERATION(PUT_ELEMENT_REF) {
    NEED_ELEMENT();
    if (WORD(a) != 0 && UNLIKELY(!class_is_subtype(CLASS_OF(OBJECT(a)), CLASS_OF(OBJECT(b))->component))) {
        SAVE();
        throw_new(thread, "java/lang/ArrayStoreException", "%s", class_java_name(CLASS_OF(OBJECT(a))));
        goto unwind;
    }
    STORE_REFERENCE(WORD(b), ELEMENT(jref));
}

COMPUTE(ARRAY_LENGTH, NEED_OBJECT(b); INT(a) = array_length(OBJECT(b)))
COMPUTE(INSTANCE_OF, WORD(a) = IS_INSTANCE())

OPERATION(CHECK_CAST) {
    if (WORD(b) != 0 && OBJECT(b)->class_id != pc->id &&
        UNLIKELY(!class_is_subtype(CLASS_OF(OBJECT(b)), METADATA(class, pc->id)))) {
        SAVE();
        throw_class_cast(thread, CLASS_OF(OBJECT(b)), METADATA(class, pc->id));
        goto unwind;
    }
    WORD(a) = WORD(b);
    NEXT();
}

#define ALLOCATE_SLOWLY(call, units)             \
    do {                                         \
        SAVE();                                  \
        const struct object *made = (call);      \
        if (UNLIKELY(made == NULL))              \
            goto unwind;                         \
        RESTORE();                               \
        WORD(a) = object_ref(made);              \
        SKIP(units);                             \
    } while (0)
#define HERE ((struct position){FRAME, pc})

/* Declares `object` and allocates it, or else leaves the instruction to the placer. */
#define ALLOCATE(site, size_bytes, length)                                                  \
    struct object *object;                                                                  \
    if (UNLIKELY(!allocate_quickly(thread, vm, base, (site), (size_bytes), HERE, &object))) \
        ALLOCATE_SLOWLY(                                                                    \
            allocated_or_throw(thread, placer_allocate_slowly(thread, (site), (size_bytes), (length), HERE)), 1);

OPERATION(NEW) {
    struct site *site = METADATA(site, pc->id);
    size_t size_bytes = site->size_bytes;
    ALLOCATE(site, size_bytes, 0)
    WORD(a) = object_ref(object);
    NEXT();
}

OPERATION(NEW_ARRAY) {
    struct site *site = METADATA(site, pc->id);
    if (UNLIKELY(WORD(b) > WORK_FREE_LENGTH)) {
        if (WORD(b) > LONGEST_ARRAY)
            ALLOCATE_SLOWLY(array_new_at(thread, site, INT(b), HERE), 1);
        CHARGE(work_of_block((size_t)WORD(b) << site->element_shift));
    }
    size_t element_bytes = (size_t)WORD(b) << site->element_shift;
    size_t size_bytes = (sizeof(struct array) + element_bytes + OBJECT_ALIGNMENT - 1) & -(size_t)OBJECT_ALIGNMENT;
    ALLOCATE(site, size_bytes, INT(b))
    ((struct array *)object)->length = INT(b);
    WORD(a) = object_ref(object);
    NEXT();
}

OPERATION(NEW_DIMENSIONS) {
    const struct code *code = frame_method(vm, FRAME)->code;
    unsigned count = code_origin_at(code, pc)->pops;
    ALLOCATE_SLOWLY(array_new_dimensions_at(thread, METADATA(class, pc->id), &INT(b), count, HERE), 1);
}

OPERATION(NEW_LAMBDA) {
    ALLOCATE_SLOWLY(new_lambda(thread), CALL_UNITS);
}

OPERATION(MONITOR_ENTER) {
    NEED_OBJECT(a);
    vm->monitor_enters[ref_in_region(WORD(a))]++;
    if (UNLIKELY(!monitor_enter_quickly(thread, OBJECT(a)))) {
        SAVE();
        monitor_enter_for_instruction(thread, (struct handle){&WORD(a), base});
        RESTORE();
    }
    NEXT();
}

OPERATION(MONITOR_EXIT) {
    NEED_OBJECT(a);
    if (UNLIKELY(!monitor_exit_quickly(thread, OBJECT(a)))) {
        SAVE();
        if (!monitor_exit(thread, OBJECT(a))) {
            throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
            goto unwind;
        }
        RESTORE();
    }
    NEXT();
}
