/* The rules on subroutines (JVMS 4.10.2.5) that a flow does not need, since it gives each call a copy: all calls have
 * one depth, none is recursive, and every path to a `ret` is inside the subroutine that it leaves. Facts are kept by
 * offset, so copies share them. The sets only shrink, so the iteration ends. */
#include "analysis/support/bits.h"
#include "analysis/verify/verifier.h"

struct offset_facts {
    const struct flow_insn *first;  /* of the copies */
    const struct flow_insn *caller; /* the jsr that returns here */
    uint32_t subroutine;            /* the number of the one that starts here, from 1 */
    uint64_t *inside;               /* the subroutines that every path has entered and not left; NULL until reached */
};

struct nesting {
    struct verifier *verifier;
    struct offset_facts *at;
    uint64_t *current;
    size_t words;
    bool changed;
};

static struct offset_facts *facts_of(const struct nesting *nesting, uint32_t index)
{
    return &nesting->at[nesting->verifier->draft.insns[index].bci];
}

static void reach(struct nesting *nesting, uint32_t index)
{
    struct offset_facts *facts = facts_of(nesting, index);
    if (facts->inside == NULL) {
        facts->inside = POOL_NEW(nesting->verifier->draft.scratch, uint64_t, nesting->words);
        memset(facts->inside, 0xff, nesting->words * sizeof(uint64_t));
    }
    for (size_t word = 0; word < nesting->words; word++) {
        nesting->changed |= (facts->inside[word] & ~nesting->current[word]) != 0;
        facts->inside[word] &= nesting->current[word];
    }
    nesting->verifier->draft.steps += nesting->words;
}

static bool leave(struct nesting *nesting, const struct flow_insn *insn)
{
    const struct flow_insn *call = facts_of(nesting, insn->target)->caller;
    if (!bits_test(nesting->current, facts_of(nesting, call->target)->subroutine))
        return verifier_refuse(nesting->verifier, "a path arrives at this ret from outside its subroutine");
    const uint64_t *outer = nesting->at[call->bci].inside;
    for (size_t word = 0; outer != NULL && word < nesting->words; word++)
        nesting->current[word] &= outer[word];
    return true;
}

static bool follow(struct nesting *nesting, uint32_t index)
{
    struct verifier *verifier = nesting->verifier;
    const struct flow_insn *insn = verifier->insn = &verifier->draft.insns[index];
    memcpy(nesting->current, facts_of(nesting, index)->inside, nesting->words * sizeof(uint64_t));
    for (uint32_t i = 0; insn->handlers != NULL && i < insn->handlers->count; i++)
        reach(nesting, insn->handlers->items[i].target);
    if (insn->opcode == OP_JSR) {
        uint32_t subroutine = facts_of(nesting, insn->target)->subroutine;
        if (bits_test(nesting->current, subroutine))
            return verifier_refuse(verifier, "a subroutine calls itself");
        bits_set(nesting->current, subroutine);
    } else if (insn->opcode == OP_RET && !leave(nesting, insn)) {
        return false;
    }
    for (uint32_t i = 0; insn->cases != NULL && i < insn->cases->count; i++)
        reach(nesting, insn->cases->targets[i]);
    if (flow_has_target(insn) || insn->opcode == OP_RET)
        reach(nesting, insn->target);
    if (flow_falls_through(insn))
        reach(nesting, index + 1);
    return flow_spend(&verifier->draft, nesting->words);
}

static bool survey(struct nesting *nesting)
{
    struct verifier *verifier = nesting->verifier;
    uint32_t count = 0;
    for (uint32_t index = 0; index < verifier->draft.insn_count; index++) {
        const struct flow_insn *insn = verifier->insn = &verifier->draft.insns[index];
        struct offset_facts *facts = facts_of(nesting, index);
        if (facts->first == NULL)
            facts->first = insn;
        if (facts->first->depth != insn->depth)
            return verifier_refuse(verifier, "a subroutine is called with different operand stack depths");
        if (insn->opcode != OP_JSR)
            continue;
        nesting->at[insn->operand].caller = insn;
        if (facts_of(nesting, insn->target)->subroutine == 0)
            facts_of(nesting, insn->target)->subroutine = ++count;
    }
    nesting->words = bits_words(count + 1);
    return true;
}

bool subroutines_check(struct verifier *verifier)
{
    struct flow_draft *draft = &verifier->draft;
    size_t length = draft->method->code->bytecode.length;
    struct nesting nesting = {.verifier = verifier, .at = POOL_NEW(draft->scratch, struct offset_facts, length + 1)};
    if (!survey(&nesting))
        return false;
    nesting.current = POOL_NEW(draft->scratch, uint64_t, nesting.words);
    reach(&nesting, 0);
    while (nesting.changed) {
        nesting.changed = false;
        for (uint32_t index = 0; index < draft->insn_count; index++)
            if (facts_of(&nesting, index)->inside != NULL && !follow(&nesting, index))
                return false;
        draft->steps += draft->insn_count;
    }
    return true;
}
