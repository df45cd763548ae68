#include "tests/unit/escape/world.h"

/* Makes the class live. Returns the one proof that this voids, or NULL. */
static struct summary *voided_by(const char *class)
{
    escape_make_live(escape, world_class(class));
    struct summary *proof = escape_take_voided(escape);
    assert_null(escape_take_voided(escape));
    return proof;
}

static enum escapade_placement renewed(struct summary *proof)
{
    escape_renew(escape, proof);
    return escape_placement(proof);
}

TEST(a_late_class_voids_only_the_proofs_that_it_changes)
{
    assert_null(voided_by("Subjects$Quiet"));
    struct summary *proof = world_prove("sunk"), *bystander = world_prove("boxed");
    assert_int_equal(escape_placement(proof), ESCAPADE_PLACE_STACK);
    assert_null(voided_by("Subjects$Comparing"));
    assert_ptr_equal(voided_by("Subjects$Keeping"), proof);
    assert_int_equal(renewed(proof), ESCAPADE_PLACE_HEAP);
    assert_int_equal(escape_placement(bystander), ESCAPADE_PLACE_STACK);
}

TEST(a_proof_that_was_solved_alone_goes_stale)
{
    struct summary *proof = world_prove("unpacked");
    assert_ptr_not_equal(proof_answer(proof), proof);
    assert_int_equal(escape_placement(proof), ESCAPADE_PLACE_STACK);
    assert_null(voided_by("Subjects$Wide"));
    assert_ptr_equal(voided_by("Subjects$Keeping"), proof);
    assert_int_equal(renewed(proof), ESCAPADE_PLACE_HEAP);
    assert_false(escape_met_limit(proof));
}

TEST(once_renewed_it_waits_for_later_classes_again)
{
    struct summary *proof = world_prove("unpacked");
    assert_ptr_equal(voided_by("Subjects$Quiet"), proof);
    assert_int_equal(renewed(proof), ESCAPADE_PLACE_STACK);
    assert_null(voided_by("Subjects$Wide"));
    assert_ptr_equal(voided_by("Subjects$Comparing"), proof);
    assert_int_equal(renewed(proof), ESCAPADE_PLACE_STACK);
    assert_ptr_equal(voided_by("Subjects$Keeping"), proof);
    assert_int_equal(renewed(proof), ESCAPADE_PLACE_HEAP);
}

TEST(dropped_proofs_wait_for_nothing)
{
    world_prove("sunk");
    world_prove("unpacked");
    escape_drop_summaries(escape);
    assert_int_equal(HASH_COUNT(escape->solver->summaries), 0);
    assert_null(voided_by("Subjects$Keeping"));
    assert_int_equal(escape_placement(world_prove("sunk")), ESCAPADE_PLACE_HEAP);
    assert_int_equal(escape_placement(world_prove("unpacked")), ESCAPADE_PLACE_HEAP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_late_class_voids_only_the_proofs_that_it_changes),
        WORLD_TEST(a_proof_that_was_solved_alone_goes_stale),
        WORLD_TEST(once_renewed_it_waits_for_later_classes_again),
        WORLD_TEST(dropped_proofs_wait_for_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
