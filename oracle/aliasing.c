/* The rules of aliasing, as far as they do not depend on the values of a run. */
#include "oracle/aliasing.h"

#include "oracle/calls.h"

const Invocation *invocation_begin(const Invocation *caller, const IrFunction *function, const IrValue *call,
                                   unsigned *taken, Arena *arena) {
    Invocation *invocation = ARENA_NEW(arena, Invocation, 1);
    *invocation = (Invocation){.caller = caller,
                               .function = function,
                               .call = call,
                               .depth = caller ? caller->depth + 1 : 0,
                               .identities = ARENA_NEW(arena, Provenance, function->argument_count),
                               .noalias = caller ? caller->noalias : 0};
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        const IrAttributes *promised = ir_attributes(ir_value(function, ref));
        unsigned marks = caller ? call_operand_marks(caller->function, call, ref) : promised->marks;
        if (!(marks & IDENTIFYING_MARKS) && !promised->initialized_count)
            continue;
        invocation->lacks_identities |= *taken == IDENTITY_BITS;
        if (invocation->lacks_identities)
            break;
        invocation->identities[ref] = (Provenance)1 << (FIRST_IDENTITY_BIT + (*taken)++);
        invocation->noalias |= marks & IR_NOALIAS ? invocation->identities[ref] : 0;
        invocation->dead_on_return |= marks & IR_DEAD_ON_RETURN ? invocation->identities[ref] : 0;
        invocation->dead_on_unwind |=
            marks & (IR_DEAD_ON_RETURN | IR_DEAD_ON_UNWIND) ? invocation->identities[ref] : 0;
    }
    return invocation;
}

bool invocation_has_alias_metadata(const Invocation *invocation, const IrValue *instruction) {
    for (; invocation; instruction = invocation->call, invocation = invocation->caller)
        if (ir_has_alias_metadata(instruction))
            return true;
    return false;
}

AccessSites access_sites(const Invocation *invocation, const IrValue *instruction, bool writes,
                         Arena *arena) {
    AccessSite whole = {.invocation = invocation,
                        .instruction = instruction,
                        .writes = writes,
                        .tag = instruction->nodes[IR_TBAA]};
    for (const Invocation *outer = invocation; !whole.tag && outer->call; outer = outer->caller)
        whole.tag = outer->call->nodes[IR_TBAA];
    AccessSites sites = {0};
    VEC_PUSH(arena, &sites, whole);
    uint32_t number =
        ir_ops[instruction->op].shape == SHAPE_TRANSFER ? instruction->nodes[IR_TBAA_STRUCT] : 0;
    IrNode fields = number ? invocation->function->owner->nodes.items[number - 1] : (IrNode){0};
    for (size_t i = 0; i + 2 < fields.count; i += 3)
        if (fields.items[i + 1].number)
            VEC_PUSH(arena, &sites,
                     (AccessSite){invocation, instruction, writes, fields.items[i + 2].node,
                                  fields.items[i].number, fields.items[i + 1].number});
    return sites;
}

/* Takes an access to be part of the call that it runs within. */
static void step_out(AccessSite *site) {
    site->instruction = site->invocation->call;
    site->invocation = site->invocation->caller;
}

/* The copy of a byval argument is made by the caller, before the promises of the other arguments hold. */
static bool is_copy_on_entry(AccessSite site) {
    return site.instruction->flags & IR_IMPLICIT && site.instruction->op == OP_MEMMOVE &&
           !is_write_back(site.instruction);
}

Exclusion exclusion_between(const Pair *pair, Side side, AccessSite earlier, AccessSite later,
                            IrScopes renewed) {
    const IrCase *subject = pair->sides[side];
    if (!earlier.writes && !later.writes)
        return (Exclusion){0};
    while (earlier.invocation != later.invocation)
        step_out(earlier.invocation->depth > later.invocation->depth ? &earlier : &later);
    bool may_be_speculated =
        side == TARGET && pair->release < IR_SINCE_UNSPECULATED_ALIASING && !(earlier.writes && later.writes);
    bool kept_apart = !ir_tags_may_alias(subject, earlier.tag, later.tag) ||
                      ir_scopes_keep_apart(subject, earlier.instruction, later.instruction, renewed);
    const Invocation *binding =
        is_copy_on_entry(earlier) || is_copy_on_entry(later) ? later.invocation->caller : later.invocation;
    return (Exclusion){kept_apart && !may_be_speculated && earlier.instruction != later.instruction,
                       binding ? binding->noalias : 0};
}
