/* Control flow. A loop is a span of the block order, which is encoded again while a jump leads back to its
 * start. */
#include "oracle/smt/encoder.h"

#include "base/clock.h"
#include "ir/cfg.h"
#include "oracle/smt/obligations.h"

/* The rounds of a loop that is certain to go on do not count against the bound, up to this many. */
enum { MAX_FREE_ROUNDS = 300 };

/* The control flow of one call. */
typedef struct {
    SmtFrame frame;
    IrCfg cfg;
    Term *waiting, *reached; /* for each place in the order: edges not yet followed, and those that were */
    Lane **incoming;         /* for each phi, what the waiting edges bring */
    Term returned;
    Term thrown; /* by the call of the invoke in hand; or NULL */
    Lane *result;
} Run;

static Lane *encode_call(Encoder *encoder, const IrValue *call, Lane *const *arguments);

void encode_undefined_if(Encoder *encoder, Term condition) {
    encoder->undefined =
        term_or(encoder->smt, encoder->undefined, term_and(encoder->smt, encoder->reached, condition));
}

/* The first use may have the original, but only a copy can have a route of its own. */
static Lane *use(Encoder *encoder, IrRef ref, const IrValue *user, uint64_t position) {
    const IrValue *value = ir_value(encoder->frame->function, ref);
    Slot *slot = &encoder->frame->slots[ref];
    if (value->op == OP_CONSTANT || value->op == OP_GLOBAL)
        return encode_leaf(encoder, value);
    unsigned count = ir_lane_count(value->type);
    if (!slot->used && encoder->smt->pick_count > SMT_MAX_ROUTED_PICKS) {
        slot->used = true;
        return ARENA_COPY(encoder->smt->arena, Lane, slot->lanes, count);
    }
    Lane *lanes = lanes_copy(encoder->smt, slot->lanes, count, COPY_FOR_USE);
    lanes_note_use(encoder->smt, lanes, count,
                   hash_combine(user->name ? hash_string(user->name) : user->op, position));
    return lanes;
}

/* `*lanes` becomes `more` where the condition holds. */
static void merge(const Smt *smt, Lane **lanes, IrType type, Term condition, const Lane *more) {
    Lane *merged = ARENA_COPY(smt->arena, Lane, more, ir_lane_count(type));
    for (unsigned lane = 0; *lanes && lane < ir_lane_count(type); lane++)
        merged[lane] = lane_if(smt, condition, more[lane], (*lanes)[lane]);
    *lanes = merged;
}

static void follow_edge(Encoder *encoder, Run *run, uint32_t from, uint32_t to, Term condition) {
    const Smt *smt = encoder->smt;
    const IrFunction *function = run->frame.function;
    Term taken = term_and(smt, encoder->reached, condition);
    if (taken == smt->no)
        return;
    for (const IrRef *ref = function->blocks.items[to].instructions.items;
         ir_value(function, *ref)->op == OP_PHI; ref++) {
        const IrValue *phi = ir_value(function, *ref);
        merge(smt, &run->incoming[*ref], phi->type, taken, use(encoder, ir_incoming(phi, from), phi, from));
    }
    Term *waiting = &run->waiting[run->cfg.position[to]];
    *waiting = *waiting ? term_or(smt, *waiting, taken) : taken;
}

static void branch(Encoder *encoder, Run *run, uint32_t block, const IrValue *jump, Lane *const *in) {
    const Smt *smt = encoder->smt;
    Term condition = jump->operand_count ? encode_defined(encoder, in[0], 1)->value : NULL;
    Term rest = smt->yes;
    for (unsigned i = 1; i < jump->link_count; i++) {
        Term taken = jump->op == OP_SWITCH ? term_equal(smt, condition, in[i]->value)
                                           : term_not(smt, bv_bit(smt, condition, 0));
        follow_edge(encoder, run, block, jump->links[i], taken);
        rest = term_and(smt, rest, term_not(smt, taken));
    }
    follow_edge(encoder, run, block, jump->links[0], rest);
}

static void catch_thrown(Encoder *encoder, Run *run, uint32_t block, const IrValue *invoke) {
    follow_edge(encoder, run, block, invoke->links[0], encoder->smt->yes);
    encoder->reached = run->thrown ? run->thrown : encoder->smt->no;
    run->thrown = NULL;
    follow_edge(encoder, run, block, invoke->links[1], encoder->smt->yes);
}

void encode_unwinding(Encoder *encoder, Term unwinds) {
    for (const SmtFrame *frame = encoder->frame; frame && !(frame->current->flags & IR_INVOKED);
         frame = frame->caller)
        if (frame->promises.marks & IR_NOUNWIND)
            encode_undefined_if(encoder, unwinds);
    encoder->unwound =
        term_or(encoder->smt, encoder->unwound, term_and(encoder->smt, encoder->reached, unwinds));
}

static Term with_tags(const Encoder *encoder, Term pointer, Provenance set, Provenance cleared) {
    Smt *smt = encoder->smt;
    Term provenance = pointer_provenance(encoder->environment, pointer);
    provenance =
        BV(or, BV(and, provenance, bv_like(smt, provenance, ~cleared)), bv_like(smt, provenance, set));
    return bv_join(smt, term_simplify(smt, provenance), pointer_address(encoder->environment, pointer));
}

static void release_pointer(Encoder *encoder, Lane *pointer) {
    const SmtFrame *frame = encoder->frame;
    const Smt *smt = encoder->smt;
    encode_undefined_if(encoder,
                        term_and(smt, term_not(smt, pointer->poison),
                                 encode_has_tag(encoder, pointer->value, TAG_NO_RETURN, frame->depth)));
    if (!frame->depth)
        pointer->poison =
            term_or(smt, pointer->poison, encode_has_secret(encoder, pointer->value, TAG_SECRET_FROM_CALLER));
    pointer->value = with_tags(encoder, pointer->value, 0, tags_at_depth((1U << TAG_BITS) - 1, frame->depth));
}

static void end_lifetimes(Encoder *encoder, Term condition) {
    const IrFunction *function = encoder->frame->function;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        if (ir_value(function, ref)->op != OP_ALLOCA)
            continue;
        Term *alive =
            &encoder->alive[pair_local_at(encoder->pair, encoder->side, ir_value(function, ref))->object];
        *alive = term_and(encoder->smt, *alive, term_not(encoder->smt, condition));
    }
}

static void leave(Encoder *encoder, Run *run, const IrValue *ret, Lane *const *in) {
    const IrFunction *function = run->frame.function;
    encode_undefined_if(encoder, term_truth(encoder->smt, run->frame.promises.marks & IR_NORETURN));
    run->returned = term_or(encoder->smt, run->returned, encoder->reached);
    encode_is_initialized(encoder, NULL);
    if (!ret->operand_count)
        return;
    if (function->result_attributes.dereferenceable || function->result_attributes.dereferenceable_or_null)
        end_lifetimes(encoder, encoder->reached);
    encode_returned(encoder, ret, in[0]);
    Lane *result = encode_attributes(encoder, &function->result_attributes, function->result, in[0]);
    for (unsigned lane = 0; lane < ir_lane_count(function->result); lane++)
        if (ir_lane_type(function->result, lane).kind == IR_POINTER)
            release_pointer(encoder, &result[lane]);
    merge(encoder->smt, &run->result, function->result, encoder->reached, result);
}

static bool all_constant(const Encoder *encoder, const IrValue *user, Lane *const *in) {
    for (unsigned i = 0; i < user->operand_count; i++)
        for (unsigned lane = 0; lane < ir_lane_count(ir_operand(encoder->frame->function, user, i)->type);
             lane++)
            if (!term_is_constant(encoder->smt, in[i][lane].value))
                return false;
    return true;
}

static Lane *call_or_invoke(Encoder *encoder, Run *run, const IrValue *call, Lane *const *in) {
    Term unwound = encoder->unwound;
    encoder->unwound = call->flags & IR_INVOKED ? encoder->smt->no : unwound;
    Lane *out = ARENA_NEW(encoder->smt->arena, Lane, ir_lane_count(call->type));
    if (ir_callee(run->frame.function, call)->blocks.count)
        out = encode_call(encoder, call, in);
    else
        encode_unknown_call(encoder, call, in, out);
    if (call->flags & IR_INVOKED) {
        run->thrown = encoder->unwound;
        encoder->unwound = unwound;
    }
    return out;
}

static Lane *define(Encoder *encoder, Run *run, IrRef ref, Lane *const *in) {
    Smt *smt = encoder->smt;
    const IrValue *value = ir_value(run->frame.function, ref);
    unsigned count = ir_lane_count(value->type);
    Lane *out = ARENA_NEW(smt->arena, Lane, count);
    Term has_excluded_operand =
        value->op == OP_CALL ? encode_call_operand_flags(encoder, value, in) : smt->no;
    if (value->op == OP_PHI) {
        out = run->incoming[ref];
        run->incoming[ref] = NULL;
    } else if (value->op == OP_CALL) {
        out = call_or_invoke(encoder, run, value, in);
    } else if (ir_op_accesses_memory(value->op)) {
        encode_memory_access(encoder, value, in, out);
    } else {
        encode_computation(encoder, value, in, out);
    }
    /* Folding as we go is what shows that a loop's counter, and so its next round, is certain. */
    bool folds = value->op != OP_PHI && all_constant(encoder, value, in);
    for (unsigned lane = 0; lane < count; lane++) {
        if (folds)
            out[lane] = (Lane){term_simplify(smt, out[lane].value), term_simplify(smt, out[lane].poison),
                               out[lane].number};
        if (value->op == OP_PHI || value->op == OP_SELECT || value->op == OP_CALL)
            out[lane] = encode_math_flags(encoder, value->flags, out[lane]);
        out[lane].poison = term_or(smt, out[lane].poison, has_excluded_operand);
    }
    return encode_attributes(encoder, ir_attributes(value), value->type, out);
}

static void encode_block(Encoder *encoder, Run *run, uint32_t place) {
    const IrFunction *function = run->frame.function;
    uint32_t block = run->cfg.order[place];
    const IrRefs *instructions = &function->blocks.items[block].instructions;
    encoder->reached = run->reached[place] = run->waiting[place];
    run->waiting[place] = NULL;
    for (size_t index = 0; encoder->reached && index < instructions->count; index++) {
        encoder->too_large |= ++encoder->work > SMT_MAX_WORK || encoder->smt->pick_count > SMT_MAX_PICKS ||
                              clock_now() > encoder->smt->deadline;
        if (encoder->too_large)
            return;
        IrRef ref = instructions->items[index];
        const IrValue *value = run->frame.current = ir_value(function, ref);
        Lane **in = ARENA_NEW(encoder->smt->arena, Lane *, value->operand_count + 1);
        for (unsigned i = 0; value->op != OP_PHI && i < value->operand_count; i++)
            in[i] = encode_attributes(encoder, ir_operand_attributes(value, i),
                                      ir_operand(function, value, i)->type,
                                      use(encoder, value->operands[i], value, i));
        obligations_note(encoder, value, in);
        encode_errs_against_target(encoder, value->flags & (IR_ROUGH | IR_SYNCHRONIZES | IR_FOLDABLE |
                                                            IR_VOLATILE | IR_ALLOCATES | IR_FREES));
        if (value->op == OP_RET)
            leave(encoder, run, value, in);
        else if (value->op == OP_UNREACHABLE)
            encode_undefined_if(encoder, encoder->smt->yes);
        else if (value->op == OP_INVOKE)
            catch_thrown(encoder, run, block, value);
        else if (value->op == OP_RESUME)
            encode_unwinding(encoder, encoder->smt->yes);
        else if (ir_op_has(value->op, TRAIT_TERMINATOR))
            branch(encoder, run, block, value, in);
        else
            run->frame.slots[ref] = (Slot){.lanes = define(encoder, run, ref, in)};
    }
}

static void encode_span(Encoder *encoder, Run *run, uint32_t first, uint32_t last);

/* After the loop, each value is that of the last round that reached its block. */
static void note_round(const Smt *smt, const Run *run, uint32_t head, Lane **finals, Term *ever_reached) {
    const IrFunction *function = run->frame.function;
    for (uint32_t place = head; place <= run->cfg.loop_end[head]; place++) {
        const IrRefs *instructions = &function->blocks.items[run->cfg.order[place]].instructions;
        if (!run->reached[place])
            continue;
        ever_reached[place] = ever_reached[place] ? term_or(smt, ever_reached[place], run->reached[place])
                                                  : run->reached[place];
        for (size_t i = 0; i + 1 < instructions->count; i++) {
            IrRef ref = instructions->items[i];
            merge(smt, &finals[ref], ir_value(function, ref)->type, run->reached[place],
                  run->frame.slots[ref].lanes);
        }
    }
}

static void encode_loop(Encoder *encoder, Run *run, uint32_t head) {
    const Smt *smt = encoder->smt;
    const IrFunction *function = run->frame.function;
    Lane **finals = ARENA_NEW(smt->arena, Lane *, function->values.count);
    Term *ever_reached = ARENA_NEW(smt->arena, Term, run->cfg.count);
    unsigned free_rounds = 0;
    for (unsigned round = 0; round == 0 || (run->waiting[head] && round <= encoder->unroll + free_rounds);
         round++) {
        Term entered = run->waiting[head];
        encode_block(encoder, run, head);
        encode_span(encoder, run, head + 1, run->cfg.loop_end[head]);
        if (encoder->too_large)
            return;
        note_round(smt, run, head, finals, ever_reached);
        free_rounds += run->waiting[head] == entered && free_rounds < MAX_FREE_ROUNDS;
    }
    if (run->waiting[head])
        encoder->exceeded = term_or(smt, encoder->exceeded, run->waiting[head]);
    run->waiting[head] = NULL;
    for (const IrRef *ref = function->blocks.items[run->cfg.order[head]].instructions.items;
         ir_value(function, *ref)->op == OP_PHI; ref++)
        run->incoming[*ref] = NULL;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (finals[ref])
            run->frame.slots[ref] = (Slot){finals[ref], true};
    for (uint32_t place = head; place <= run->cfg.loop_end[head]; place++)
        run->reached[place] = ever_reached[place];
}

static void encode_span(Encoder *encoder, Run *run, uint32_t first, uint32_t last) {
    for (uint32_t place = first; place <= last && !encoder->too_large; place++) {
        if (run->cfg.loop_end[place] == IR_NONE) {
            encode_block(encoder, run, place);
        } else {
            encode_loop(encoder, run, place);
            place = run->cfg.loop_end[place];
        }
    }
}

static void bind_arguments(Encoder *encoder, const IrValue *call, Lane *const *arguments) {
    const SmtFrame *frame = encoder->frame;
    for (IrRef ref = 0; ref < frame->function->argument_count; ref++) {
        const IrValue *argument = ir_value(frame->function, ref);
        unsigned marks =
            call ? call_operand_marks(frame->caller->function, call, ref) : ir_attributes(argument)->marks;
        Provenance tags =
            (frame->invocation ? frame->invocation->identities[ref] : 0) |
            tags_at_depth(argument_tags(marks), frame->depth) |
            (call || encoder->side == SOURCE ? 0 : pair_secrecy_tags(encoder->pair, TARGET, ref));
        for (unsigned lane = 0; lane < ir_lane_count(argument->type); lane++)
            if (ir_lane_type(argument->type, lane).kind == IR_POINTER)
                arguments[ref][lane].value = with_tags(encoder, arguments[ref][lane].value, tags, 0);
        frame->slots[ref].lanes =
            encode_attributes(encoder, ir_attributes(argument), argument->type, arguments[ref]);
    }
}

/* With no `call`, the entry. */
static Lane *encode_call(Encoder *encoder, const IrValue *call, Lane *const *arguments) {
    const Smt *smt = encoder->smt;
    SmtFrame *caller = encoder->frame;
    const IrFunction *function =
        call ? ir_callee(caller->function, call) : ir_entry(encoder->pair->sides[encoder->side]);
    Run run = {.frame = {.caller = caller,
                         .function = function,
                         .depth = call ? caller->depth + 1 : 0,
                         .call = call,
                         .before_call = encoder->memory.latest,
                         .promises = call ? call_promises(caller->function, call) : function->effects,
                         .slots = ARENA_NEW(smt->arena, Slot, function->values.count)},
               .cfg = ir_cfg(function, smt->arena),
               .returned = smt->no,
               .incoming = ARENA_NEW(smt->arena, Lane *, function->values.count)};
    run.waiting = ARENA_NEW(smt->arena, Term, run.cfg.count);
    run.reached = ARENA_NEW(smt->arena, Term, run.cfg.count);
    run.waiting[0] = encoder->reached;
    if (encoder->pair->has_aliasing && encoder->pair->has_pointers) {
        run.frame.invocation = invocation_begin(call ? caller->invocation : NULL, function, call,
                                                &encoder->identities_taken, smt->arena);
        encoder->too_large |= run.frame.invocation->lacks_identities;
    }
    encoder->frame = &run.frame;
    bind_arguments(encoder, call, arguments);
    encode_span(encoder, &run, 0, run.cfg.count - 1);
    end_lifetimes(encoder, smt->yes);
    if (run.frame.invocation) {
        encoder->reached = encoder->unwound;
        encode_discard_writes(encoder, run.frame.invocation->dead_on_unwind);
        encoder->reached = run.returned;
        encode_discard_writes(encoder, run.frame.invocation->dead_on_return);
    }
    encoder->frame = caller;
    encoder->reached = run.returned;
    if (run.result)
        return run.result;
    Lane *nothing = ARENA_NEW(smt->arena, Lane, ir_lane_count(function->result));
    for (unsigned lane = 0; lane < ir_lane_count(function->result); lane++)
        nothing[lane] =
            (Lane){bv_number(smt, 0, term_width_of(ir_lane_type(function->result, lane))), smt->yes, NULL};
    return nothing;
}

static Lane argument_lane(Encoder *encoder, const IrValue *argument, unsigned own, unsigned lane) {
    Smt *smt = encoder->smt;
    ArgumentLane given = encoder->environment->arguments[lane];
    IrType type = encoder->pair->lane_types[lane];
    if (given.undef == smt->no)
        return (Lane){given.value, given.poison, NULL};
    Pick pattern = {.side = encoder->side,
                    .origin = PICK_ARGUMENT + lane,
                    .matters = given.undef,
                    .usual = bv_slice(smt, given.value, 0, type.width),
                    .site = argument,
                    .lane = own};
    Term pick = bv_resize(
        smt, encode_with_bits_of(smt, pattern.usual, pick_new(smt, pattern, type.width), given.undef_bits),
        term_width_of(type));
    return (Lane){term_if(smt, given.undef, pick, given.value), given.poison, NULL};
}

void encode_side(Encoder *encoder) {
    const Smt *smt = encoder->smt;
    const Environment *environment = encoder->environment;
    const IrFunction *entry = ir_entry(encoder->pair->sides[encoder->side]);
    encoder->reached = smt->yes;
    encoder->undefined = encoder->exceeded = encoder->unwound = encoder->has_grown = smt->no;
    encoder->event_count = bv_number(smt, 0, EVENT_NUMBER_BITS);
    for (unsigned object = 0; object < OBJECT_LIMIT; object++)
        encoder->alive[object] =
            object < environment->object_count ? environment->objects[object].alive : smt->no;
    Lane **arguments = ARENA_NEW(smt->arena, Lane *, entry->argument_count);
    unsigned lane = 0;
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        unsigned count = ir_lane_count(ir_value(entry, ref)->type);
        arguments[ref] = ARENA_NEW(smt->arena, Lane, count);
        for (unsigned own = 0; own < count; own++)
            arguments[ref][own] = argument_lane(encoder, ir_value(entry, ref), own, lane++);
    }
    encoder->result = encode_call(encoder, NULL, arguments);
    encoder->returned = encoder->reached;
    encode_no_pointer_is_left(encoder);

    encoder->too_large |= smt->pick_count > SMT_MAX_PICKS || clock_now() > smt->deadline;
}
