/* Holding accesses to what is promised of aliasing, and arguments to their `initializes`. What unknown
 * callees access is not in the log, which gives the source less freedom than it has. */
#include "oracle/smt/encoder.h"

static Term overlap(Encoder *encoder, const SmtAccess *one, const SmtAccess *other) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    Term same_object = term_simplify(smt, term_equal(smt, pointer_object_of(environment, one->pointer),
                                                     pointer_object_of(environment, other->pointer)));
    if (same_object == smt->no || access_starts_life(one->site))
        return same_object;
    Term distance =
        BV(sub, pointer_address(environment, other->pointer), pointer_address(environment, one->pointer));
    return term_and(smt, same_object,
                    term_simplify(smt, term_or(smt, BV(ult, distance, one->size),
                                               BV(ult, BV(neg, distance), other->size))));
}

/* A pointer that came back from a callee or from a number has lost the identities that it may have had. */
static Term differ_in_identity(Encoder *encoder, Term one, Term other, Provenance identities) {
    Smt *smt = encoder->smt;
    if (!identities)
        return smt->no;
    Term different = BV(xor, pointer_provenance(encoder->environment, one),
                        pointer_provenance(encoder->environment, other));
    if (encoder->escaped_identities)
        different = term_if(smt, encode_unsettled(encoder, "an escaped pointer comes back", NULL, 0, 0),
                            BV(and, different, BV(not, encoder->escaped_identities)), different);
    return term_simplify(smt, bv_has(smt, different, identities));
}

static void forbid_conflicts(Encoder *encoder, size_t count, const SmtAccess *later) {
    enum { PAIRS_PER_UNIT_OF_WORK = 4 };
    Smt *smt = encoder->smt;
    IrScopes renewed = {0};
    Term none_renewed = smt->yes;
    Term same_life = smt->yes;
    while (count-- && same_life != smt->no && !encoder->too_large) {
        const SmtAccess *earlier = &encoder->accesses.items[count];
        Term happens = earlier->happens == encoder->reached ? smt->yes : earlier->happens;
        encoder->work += count % PAIRS_PER_UNIT_OF_WORK == 0;
        encoder->too_large |= encoder->work > SMT_MAX_WORK;
        if (earlier->site.instruction->op == OP_SCOPE) {
            VEC_PUSH(smt->arena, &renewed,
                     ir_declared_scope(encoder->pair->sides[encoder->side], earlier->site.instruction));
            none_renewed = term_and(smt, none_renewed, term_not(smt, happens));
            continue;
        }
        if (access_starts_life(earlier->site)) {
            same_life = term_and(smt, same_life,
                                 term_not(smt, term_and(smt, happens, overlap(encoder, earlier, later))));
            continue;
        }
        Exclusion exclusion =
            exclusion_between(encoder->pair, encoder->side, earlier->site, later->site, renewed);
        Term excluded = exclusion.always ? smt->yes
                                         : differ_in_identity(encoder, earlier->pointer, later->pointer,
                                                              exclusion.identities);
        if (renewed.count &&
            exclusion_between(encoder->pair, encoder->side, earlier->site, later->site, (IrScopes){0}).always)
            excluded = term_or(smt, excluded, none_renewed);
        if (excluded != smt->no)
            encode_undefined_if(encoder, term_and(smt, term_and(smt, happens, same_life),
                                                  term_and(smt, excluded, overlap(encoder, earlier, later))));
    }
}

void encode_log_access(Encoder *encoder, Term pointer, Term size, bool writes) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    Term is_public =
        writes && size && encoder->pair->has_unknown_calls
            ? encode_is_public(encoder, &encoder->memory, pointer_object_of(environment, pointer))
            : smt->yes;
    if (!encoder->frame->invocation) {
        /* obligations.c asks between which calls each store lies. */
        if (writes && size && encoder->pair->has_unknown_calls)
            VEC_PUSH(smt->arena, &encoder->accesses,
                     (SmtAccess){{.instruction = encoder->frame->current, .writes = true},
                                 encoder->reached,
                                 pointer,
                                 bv_resize(smt, size, environment->pointer_width),
                                 encoder->event_count,
                                 is_public});
        return;
    }
    size_t before = encoder->accesses.count;
    AccessSites sites = access_sites(encoder->frame->invocation, encoder->frame->current, writes, smt->arena);
    for (size_t i = 0; i < sites.count; i++) {
        AccessSite site = sites.items[i];
        SmtAccess access = {site,
                            encoder->reached,
                            pointer,
                            size ? bv_resize(smt, size, environment->pointer_width) : NULL,
                            encoder->event_count,
                            is_public};
        if (site.size && (!term_is_constant(smt, size) || site.offset + site.size > term_bits(smt, size)))
            continue;
        if (site.size) {
            Term address = pointer_address(environment, pointer);
            access.pointer = bv_join(smt, pointer_provenance(environment, pointer),
                                     BV(add, address, bv_like(smt, address, site.offset)));
            access.size = bv_like(smt, address, site.size);
        }
        if (size)
            forbid_conflicts(encoder, before, &access);
        VEC_PUSH(smt->arena, &encoder->accesses, access);
    }
}

/* A range of bytes that a running function must initialize. It `applies` if the pointer is based on that
 * argument. */
typedef struct {
    WriteOnly bytes;
    Term object;
} InitializedRange;
typedef VEC(InitializedRange) InitializedRanges;

static InitializedRanges initialized_ranges(Encoder *encoder, const SmtFrame *frame, Term pointer) {
    Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    InitializedRanges ranges = {0};
    for (IrRef ref = 0; frame->invocation && ref < frame->function->argument_count; ref++) {
        const IrAttributes *promised = ir_attributes(ir_value(frame->function, ref));
        if (!promised->initialized_count)
            continue;
        Term applies = pointer ? term_simplify(smt, bv_has(smt, pointer_provenance(environment, pointer),
                                                           frame->invocation->identities[ref]))
                               : smt->yes;
        Term argument = lanes_copy(smt, frame->slots[ref].lanes, 1, COPY_SETTLED)->value;
        Term address = pointer_address(environment, argument);
        for (unsigned i = 0; applies != smt->no && i < promised->initialized_count; i++) {
            IrRange range = promised->initialized[i];
            VEC_PUSH(smt->arena, &ranges,
                     (InitializedRange){
                         {applies, frame->before_call, BV(add, address, bv_like(smt, address, range.low)),
                          bv_like(smt, address, range.high - range.low), frame->invocation->identities[ref]},
                         pointer_object_of(environment, argument)});
        }
    }
    return ranges;
}

void encode_uninitialized_reads(Encoder *encoder, Term pointer, ReadOrigin *origin) {
    for (const SmtFrame *frame = promising_frame(encoder); frame; frame = frame->caller) {
        InitializedRanges ranges = initialized_ranges(encoder, frame, pointer);
        for (size_t i = 0; i < ranges.count; i++)
            VEC_PUSH(encoder->smt->arena, &origin->write_only, ranges.items[i].bytes);
    }
}

/* A byte that is not written by then is undef or poison. To call that undefined errs against the target. */
void encode_is_initialized(Encoder *encoder, Term pointer) {
    Smt *smt = encoder->smt;
    for (const SmtFrame *frame = encoder->frame; frame && encoder->side == TARGET;
         frame = pointer ? frame->caller : NULL) {
        InitializedRanges ranges = initialized_ranges(encoder, frame, pointer);
        for (size_t i = 0; i < ranges.count; i++) {
            WriteOnly bytes = ranges.items[i].bytes;
            Term offset =
                encode_pick(encoder, PICK_PROBE, NULL, 0, ir_integer(encoder->environment->pointer_width));
            Term written = encode_is_written(encoder, encoder->memory.latest, bytes, ranges.items[i].object,
                                             BV(add, bytes.start, offset), 0);
            encode_undefined_if(encoder,
                                term_and(smt, term_and(smt, bytes.applies, BV(ult, offset, bytes.length)),
                                         term_not(smt, written)));
        }
    }
}

void encode_discard_writes(Encoder *encoder, Provenance identities) {
    Smt *smt = encoder->smt;
    Term reached = encoder->reached;
    Byte poison = encode_plain_byte(smt, bv_number(smt, 0, 8), smt->yes);
    for (const Write *write = encoder->memory.latest; identities && reached != smt->no && write;
         write = write->earlier) {
        Term is_through =
            write->provenance ? term_simplify(smt, bv_has(smt, write->provenance, identities)) : smt->no;
        encoder->reached = term_and(smt, reached, term_and(smt, write->happens, is_through));
        if (encoder->reached != smt->no)
            encode_write(encoder, (Write){.kind = WRITE_FILL,
                                          .object = write->object,
                                          .address = write->address,
                                          .length = write->length,
                                          .bytes = ARENA_COPY(smt->arena, Byte, &poison, 1)});
    }
    encoder->reached = reached;
}
