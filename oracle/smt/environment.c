/* Memory and callees are uninterpreted functions: of the address, and of the number of the call. */
#include "oracle/smt/environment.h"

Term pointer_address(const Environment *environment, Term pointer) {
    return bv_slice(environment->smt, pointer, 0, environment->pointer_width);
}

Term pointer_provenance(const Environment *environment, Term pointer) {
    return bv_slice(environment->smt, pointer, environment->pointer_width, PROVENANCE_BITS);
}

Term pointer_object_of(const Environment *environment, Term pointer) {
    return term_simplify(environment->smt,
                         bv_slice(environment->smt, pointer, environment->pointer_width, OBJECT_BITS));
}

Term pointer_to(const Environment *environment, Term object, Term address) {
    return bv_join(environment->smt, bv_resize(environment->smt, object, PROVENANCE_BITS), address);
}

static void assume(Environment *environment, Term fact) {
    environment->assumptions = term_and(environment->smt, environment->assumptions, fact);
}

void environment_keep_tame(Environment *environment, Term wild) {
    environment->tame = term_and(environment->smt, environment->tame, term_not(environment->smt, wild));
}

static Term aligned_variable(const Environment *environment, uint64_t alignment) {
    const Smt *smt = environment->smt;
    unsigned zeros = ir_bit_length(alignment) - 1;
    if (!zeros || zeros >= environment->pointer_width)
        return term_variable(smt, "base", environment->pointer_width);
    return bv_join(smt, term_variable(smt, "base", environment->pointer_width - zeros),
                   bv_number(smt, 0, zeros));
}

typedef VEC(SmtObject) SmtObjects;

/* An object does not hold null, or wrap around. It overlaps no other, but that matters only if addresses are
 * seen. */
static void place(Environment *environment, SmtObject object, SmtObjects *placed) {
    const Smt *smt = environment->smt;
    Term end = BV(add, object.base, object.size);
    assume(environment,
           term_not(smt, term_or(smt, bv_is(smt, object.base, 0), bv_is_negative(smt, object.size))));
    assume(environment, BV(ule, object.base, end));
    for (size_t i = 0; environment->pair->observes_addresses && i < placed->count; i++) {
        SmtObject other = placed->items[i];
        Term apart =
            term_or(smt, BV(ule, end, other.base), BV(ule, BV(add, other.base, other.size), object.base));
        assume(environment, term_implies(smt, term_and(smt, object.alive, other.alive), apart));
    }
    VEC_PUSH(smt->arena, placed, object);
}

static void make_objects(Environment *environment, SmtObjects *placed) {
    const Smt *smt = environment->smt;
    const Pair *pair = environment->pair;
    unsigned width = environment->pointer_width;
    unsigned outside =
        pair->outside_pointers < SMT_MAX_OUTSIDE_OBJECTS ? pair->outside_pointers : SMT_MAX_OUTSIDE_OBJECTS;
    environment->object_count = 1 + (unsigned)pair->globals.count + outside;
    environment->objects = ARENA_NEW(smt->arena, SmtObject, environment->object_count);
    environment->objects[0] = (SmtObject){bv_number(smt, 0, width), bv_number(smt, 0, width), smt->no,
                                          smt->no, bv_number(smt, 0, width)};
    for (unsigned i = 0; i + 1 < environment->object_count; i++) {
        const PairGlobal *global = i < pair->globals.count ? &pair->globals.items[i] : NULL;
        SmtObject *object = &environment->objects[i + 1];
        object->base = aligned_variable(environment, global ? global->alignment : 1);
        object->size = global && !global->may_be_larger ? bv_number(smt, global->size, width)
                                                        : term_variable(smt, "size", width);
        if (global && global->may_be_larger)
            assume(environment, BV(uge, object->size, bv_number(smt, global->size, width)));
        object->first_size =
            global || !pair->may_see_growth ? object->size : term_variable(smt, "size", width);
        if (object->first_size != object->size)
            assume(environment, BV(ule, object->first_size, object->size));
        environment_keep_tame(environment, term_differs(smt, object->first_size, object->size));
        object->alive = global ? smt->yes : term_variable(smt, "alive", 0);
        object->writable = global ? term_truth(smt, !global->constant) : term_variable(smt, "writable", 0);
        if (!global || !global->is_absolute)
            place(environment, *object, global && global->may_share_address ? &(SmtObjects){0} : placed);
        else if (global->addresses.low != global->addresses.high)
            assume(environment, BV(ult, BV(sub, object->base, bv_number(smt, global->addresses.low, width)),
                                   bv_number(smt, global->addresses.high - global->addresses.low, width)));
    }
}

/* Only the lowest bits of the address are seen, and the side chooses those. */
static Term place_by_alignment(Environment *environment, Side side, const PairLocal *local) {
    Smt *smt = environment->smt;
    Term chosen = pick_new(smt, (Pick){.side = side, .lasting = true, .origin = PICK_FREEZE}, ALIGNMENT_BITS);
    Term high = bv_number(smt, (IrBits)local->object << (LOCAL_SPACING_BITS - ALIGNMENT_BITS),
                          environment->pointer_width - ALIGNMENT_BITS);
    return bv_join(smt, high, BV(and, chosen, bv_like(smt, chosen, -(IrBits)local->alignment)));
}

/* The source may put its locals anywhere. We hold it to where the target's are, and keep the rest away from
 * the arguments. Unless addresses are seen, any one place is as good as another. */
static void place_local(Environment *environment, Side side, const PairLocal *local, SmtObjects *placed) {
    const Smt *smt = environment->smt;
    const Pair *pair = environment->pair;
    Term *base = &environment->local_bases[local->object];
    if (*base)
        return;
    if (!pair->observes_addresses) {
        *base = bv_number(smt, (IrBits)local->object << LOCAL_SPACING_BITS, environment->pointer_width);
        return;
    }
    if (pair->observes_alignment_only) {
        *base = place_by_alignment(environment, side, local);
        return;
    }
    *base = aligned_variable(environment, local->alignment);
    Term size = bv_like(smt, *base, local->size);
    place(environment, (SmtObject){*base, size, smt->yes, smt->yes, size}, placed);
    for (unsigned lane = 0; side == SOURCE && lane < pair->lane_count; lane++)
        if (pair->lane_types[lane].kind == IR_POINTER)
            assume(environment,
                   BV(ugt, BV(sub, pointer_address(environment, environment->arguments[lane].value), *base),
                      size));
}

static ArgumentLane make_argument(Environment *environment, IrType type, bool may_be_poison,
                                  bool may_be_undef, bool may_be_partly_undef) {
    const Smt *smt = environment->smt;
    ArgumentLane lane = {
        term_variable(smt, "argument", type.width), may_be_poison ? term_variable(smt, "poison", 0) : smt->no,
        may_be_undef ? term_variable(smt, "undef", 0) : smt->no,
        may_be_undef && may_be_partly_undef ? term_variable(smt, "undef bits", type.width) : NULL};
    if (type.kind == IR_POINTER) {
        Term object = term_variable(smt, "object", OBJECT_BITS - 1);
        assume(environment, BV(ult, object, bv_like(smt, object, environment->object_count)));
        /* A pointer may have been moved to address 0, but that shows only if it is moved on. */
        Term is_stray = term_and(smt, bv_is(smt, lane.value, 0),
                                 term_not(smt, bv_is(smt, object, environment->pair->null_object)));
        if (environment->pair->may_see_stray_null)
            environment_keep_tame(environment, is_stray);
        else
            assume(environment, term_not(smt, is_stray));
        lane.value = pointer_to(environment, object, lane.value);
    }
    return lane;
}

static void make_arguments(Environment *environment, const Input *fixed) {
    const Smt *smt = environment->smt;
    const Pair *pair = environment->pair;
    const IrFunction *source = ir_entry(pair->sides[SOURCE]);
    environment->arguments = ARENA_NEW(smt->arena, ArgumentLane, pair->lane_count);
    unsigned lane = 0;
    for (IrRef ref = 0; ref < source->argument_count; ref++) {
        bool may_be_poison =
            pair->poison_inputs && !ir_attributes_demand_defined(ir_attributes(ir_value(source, ref)));
        for (unsigned end = lane + ir_lane_count(ir_value(source, ref)->type); lane < end; lane++) {
            IrType type = pair->lane_types[lane];
            IrLane given = fixed ? fixed->arguments[lane] : (IrLane){0};
            if (fixed && type.kind != IR_POINTER)
                environment->arguments[lane] = (ArgumentLane){
                    bv_number(smt, given.bits, type.width), term_truth(smt, given.state == LANE_POISON),
                    term_truth(smt, given.state == LANE_UNDEF), NULL};
            else
                environment->arguments[lane] = make_argument(
                    environment, type, may_be_poison,
                    fixed ? given.state == LANE_UNDEF : pair->may_be_undef[lane],
                    pair->has_undef_world && pair->has_undef_inputs && pair->may_be_partly_undef[lane]);
        }
    }
}

void environment_init(Environment *environment, Smt *smt, const Pair *pair, const Input *fixed) {
    *environment = (Environment){.smt = smt,
                                 .pair = pair,
                                 .pointer_width = pair->sides[SOURCE]->layout.pointer_width,
                                 .assumptions = smt->yes,
                                 .tame = smt->yes};
    SmtObjects placed = {0};
    if (pair->has_pointers)
        make_objects(environment, &placed);
    make_arguments(environment, fixed);
    /* The target's first, since it may have raised the alignment of one that they share. */
    for (Side side = SIDES; side--;)
        for (size_t i = 0; i < pair->locals[side].count; i++)
            place_local(environment, side, &pair->locals[side].items[i], &placed);
}

ByteQuestion environment_byte(Environment *environment, Term event, Term object, Term address) {
    Smt *smt = environment->smt;
    const Pair *pair = environment->pair;
    ByteQuestion question = {.epoch = bv_number(smt, 0, EVENT_NUMBER_BITS),
                             .object = object,
                             .address = address,
                             .present = smt->yes};
    /* One function gives the whole answer: the byte in its lowest bits, and these above them. */
    enum { POISON_BIT = 8, PRESENT_BIT, UNDEF_BIT, FIRST_POINTEE_BIT };
    /* Only a callee can know of a local, whose number has the highest bit set. */
    unsigned pointee_bits = pair->moves_pointers ? OBJECT_BITS - !event : 0U;
    Term key[] = {object, address, event};
    Term packed =
        term_apply(smt, event ? "written" : "initial", key, event ? 3 : 2, FIRST_POINTEE_BIT + pointee_bits);
    if (event) {
        question.epoch = BV(add, event, bv_like(smt, event, 1));
        question.present = bv_bit(smt, packed, PRESENT_BIT);
    }
    question.byte = (Byte){
        bv_slice(smt, packed, 0, 8),
        pair->poison_inputs ? bv_bit(smt, packed, POISON_BIT) : smt->no,
        pointee_bits ? bv_resize(smt, bv_slice(smt, packed, FIRST_POINTEE_BIT, pointee_bits), PROVENANCE_BITS)
                     : bv_number(smt, 0, PROVENANCE_BITS),
        smt->no,
        pair->has_undef_world ? bv_bit(smt, packed, UNDEF_BIT) : smt->no,
        pair->has_undef_world
            ? term_apply(smt, event ? "undef bits written" : "undef bits", key, event ? 3 : 2, 8)
            : NULL};
    VEC_PUSH(smt->arena, &environment->byte_questions, question);
    return question;
}
