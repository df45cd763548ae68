/* A sample has the frames, but not which of them ran as one piece of code. The log tells: from the outermost frame in,
 * a frame belongs to its caller's unit if it was inlined there, and otherwise begins a unit of its own. */
#include "experiments/hotspot/obstacle.h"

#include "analysis/classfile/descriptor.h"
#include "experiments/hotspot/advice.h"
#include "experiments/hotspot/samples.h"
#include "experiments/hotspot/wording.h"
#include "experiments/results/document.h"

enum { ARRAY_HEADER_BYTES = 16, ALIGNMENT_BYTES = 8 };

struct replayed {
    const struct log_unit *unit;
    const struct allocations *objects[PATHS_COUNT];
    UT_hash_handle hh;
};

/* A sampled stack, innermost frame first. */
struct trail {
    struct log_method methods[SAMPLE_EXACT_FRAMES];
    long bcis[SAMPLE_EXACT_FRAMES];
    size_t count;
    const char *call_advice; /* NULL if the user's own code allocates */
};

static const json_t *place_at(const struct evidence *evidence, const json_t *frames, size_t index)
{
    return json_array_get(evidence->places, (size_t)json_integer_value(json_array_get(frames, index)));
}

static struct log_method method_of(const json_t *place)
{
    return (struct log_method){document_text(place, "class"), document_text(place, "method"),
                               document_text(place, "descriptor"), 0};
}

static const char *advise_on_library_call(const struct evidence *evidence, const json_t *frames)
{
    struct log_method callee = {0};
    for (size_t i = 0; i < json_array_size(frames); i++) {
        if (evidence_is_plumbing(place_at(evidence, frames, i)))
            continue;
        struct log_method method = method_of(place_at(evidence, frames, i));
        if (evidence_is_users(evidence, method.class_name, method.name))
            break;
        callee = method;
    }
    return callee.name != NULL ? advice_on_call(&callee) : NULL;
}

static struct trail read_trail(const struct evidence *evidence, const json_t *stack)
{
    const json_t *frames = json_object_get(stack, "frames");
    struct trail trail = {.call_advice = advise_on_library_call(evidence, frames)};
    for (; trail.count < json_array_size(frames) && trail.count < SAMPLE_EXACT_FRAMES; trail.count++) {
        const json_t *place = place_at(evidence, frames, trail.count);
        trail.methods[trail.count] = method_of(place);
        trail.bcis[trail.count] = (long)document_number(place, "bci");
    }
    return trail;
}

/* Takes the frame `*index` as the unit's root, and moves to the innermost one that is inlined there. */
static struct place descend(const struct trail *trail, const struct log_unit *unit, size_t *index)
{
    const struct log_frame *frame = unit->root, *inner;
    while (*index > 0 && (inner = log_spot_inlined(log_frame_spot(frame, trail->bcis[*index]),
                                                   &trail->methods[*index - 1])) != NULL) {
        frame = inner;
        --*index;
    }
    return (struct place){frame, trail->bcis[*index]};
}

static const struct allocations *allocations_of(struct evidence *evidence, const struct log_unit *unit,
                                                enum replay_paths paths)
{
    struct replayed *replayed;
    HASH_FIND_PTR(evidence->replays, &unit, replayed);
    if (replayed == NULL) {
        replayed = POOL_NEW(text_pool(), struct replayed, 1);
        replayed->unit = unit;
        HASH_ADD_PTR(evidence->replays, unit, replayed);
    }
    if (replayed->objects[paths] == NULL)
        replayed->objects[paths] = replay_unit(text_pool(), evidence->bytecode, unit, paths);
    return replayed->objects[paths];
}

void obstacle_forget(struct evidence *evidence)
{
    HASH_CLEAR(hh, evidence->replays);
}

/* Where a sample was allocated, as far as C2's code goes. */
struct scene {
    const struct log_unit *unit; /* NULL if no code of C2's allocates it */
    struct place at;             /* the allocation */
    size_t root;                 /* the index of the unit's frame in the trail */
    struct place call;           /* of that frame, in its caller's unit, if the caller has one */
    bool is_removed;             /* by some code of C2's */
    bool is_unreadable;          /* some code of C2's could not be followed to the place */
};

/* Whether the unit, rooted at the frame `root`, has the allocation or the call that leads on to it. */
static bool enter_unit(struct evidence *evidence, const struct trail *trail, const char *type,
                       const struct log_unit *unit, struct scene *scene)
{
    size_t index = scene->root;
    struct place at = descend(trail, unit, &index);
    const struct log_spot *spot = log_frame_spot(at.frame, at.bci);
    bool is_in_native = index == 1 && trail->bcis[0] < 0 && spot != NULL && spot->intrinsic != NULL;
    if (index > 0 && !is_in_native) {
        if (spot == NULL || !spot->is_call)
            return false;
        scene->call = at;
        scene->root = index - 1;
        return true;
    }
    if (spot != NULL && spot->eliminated_type != NULL && strcmp(spot->eliminated_type, type) == 0) {
        scene->is_removed = true;
        return false;
    }
    if (allocations_find(allocations_of(evidence, unit, PATHS_NOT_CUT), at) == NULL &&
        !(spot != NULL && spot->builds_string)) {
        scene->is_unreadable |= unit->osr_bci < 0;
        return false;
    }
    scene->unit = unit;
    scene->at = at;
    return true;
}

static struct scene find_scene(struct evidence *evidence, const struct trail *trail, const char *type)
{
    struct scene scene = {.root = trail->count - 1};
    while (scene.unit == NULL) {
        const struct log_unit *unit = compile_log_units(evidence->log, &trail->methods[scene.root]);
        while (unit != NULL && !enter_unit(evidence, trail, type, unit, &scene))
            unit = unit->next;
        if (unit != NULL)
            continue;
        if (scene.root == 0)
            break;
        scene.root--;
        scene.call = (struct place){0};
    }
    return scene;
}

/* The fewest elements that an array of this size can have, or 0 for an instance. */
static double least_length(const char *type, double size_bytes)
{
    if (type[0] != '[')
        return 0;
    return (size_bytes - ARRAY_HEADER_BYTES - ALIGNMENT_BYTES) / type_size_bytes(descriptor_type(type + 1)) + 1;
}

static struct obstacle explain_hazards(struct evidence *evidence, const struct trail *trail, const struct scene *scene,
                                       const char *type)
{
    for (enum replay_paths paths = 0; paths < PATHS_COUNT; paths++) {
        const struct allocations *objects = allocations_of(evidence, scene->unit, paths);
        const struct allocation *object = allocations_find(objects, scene->at), *subject;
        enum hazard hazard = object != NULL ? allocations_first_hazard(objects, object, &subject) : HAZARD_COUNT;
        if (hazard != HAZARD_COUNT)
            return wording_of_hazard(&(struct finding){
                .evidence = evidence,
                .hazard = hazard,
                .at = subject->hazards[hazard],
                .type = type,
                .holder = subject != object ? subject : NULL,
                .root = scene->unit->root->method,
                .caller = scene->root + 1 < trail->count ? &trail->methods[scene->root + 1] : NULL,
                .call = scene->call,
                .call_advice = trail->call_advice,
                .is_on_unused_path = paths != PATHS_THAT_RAN,
            });
    }
    return wording_of_unknown();
}

/* For an obstacle that lies where the object is allocated. */
static struct obstacle at_allocation(const struct trail *trail, struct obstacle obstacle)
{
    if (trail->call_advice != NULL)
        obstacle.advice = trail->call_advice;
    return obstacle;
}

struct obstacle obstacle_find(struct evidence *evidence, const json_t *stack)
{
    const char *type = document_text(stack, "type");
    double least_size = document_number(stack, "least_size");
    struct trail trail = read_trail(evidence, stack);
    if (trail.count == 0)
        return wording_of_unknown();
    if (trail.bcis[0] < 0 && strcmp(trail.methods[0].name, "fillInStackTrace") == 0)
        return wording_of_stack_trace();
    if (type[0] == '[' && document_number(stack, "most_size") > least_size)
        return at_allocation(&trail, wording_of_sizes(least_size, document_number(stack, "most_size")));
    if (least_length(type, least_size) > LONGEST_REMOVED_ARRAY)
        return at_allocation(&trail, wording_of_long_array(least_size));
    struct scene scene = find_scene(evidence, &trail, type);
    if (scene.unit == NULL && trail.bcis[0] < 0)
        return at_allocation(&trail, wording_of_native(&trail.methods[0]));
    if (scene.unit == NULL && scene.is_unreadable)
        return wording_of_unknown();
    if (scene.unit == NULL)
        return at_allocation(&trail, wording_of_uncompiled(&trail.methods[0], scene.is_removed));
    const struct log_spot *spot = log_frame_spot(scene.at.frame, scene.at.bci);
    if (spot != NULL && spot->builds_string)
        return type[0] == '[' ? wording_of_built_string() : wording_of_unknown();
    if (scene.unit->gave_up_analysis)
        return wording_of_bailout(scene.unit->root->method);
    return explain_hazards(evidence, &trail, &scene, type);
}
