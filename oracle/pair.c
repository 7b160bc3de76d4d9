/* Surveying a pair. */
#include "oracle/pair.h"

#include "ir/aliasing.h"
#include "ir/cfg.h"
#include "oracle/aliasing.h"
#include "oracle/lower/lower.h"
#include "oracle/objects.h"
#include "oracle/predicates.h"
#include "oracle/repeated_undef.h"
#include "oracle/support.h"

enum { MAX_INPUT_LANES = 4096 };

/* Padding is undef too. */
static bool starts_with_undef(const IrLayout *layout, const IrGlobal *global) {
    if (!global->initializer || !(global->constant || global->internal))
        return false;
    uint64_t defined_bits = 0;
    for (unsigned lane = 0, count = ir_lane_count(global->type); lane < count; lane++)
        defined_bits +=
            global->initializer[lane].state == LANE_UNDEF ? 0 : ir_lane_type(global->type, lane).width;
    return defined_bits < 8 * ir_allocation_size(layout, global->type);
}

static bool case_has_undef(const IrCase *subject, unsigned release) {
    for (size_t i = 0; i < subject->globals.count; i++)
        if (starts_with_undef(&subject->layout, &subject->globals.items[i]))
            return true;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            if (ir_has_lane(value, LANE_UNDEF) || value->op == OP_ALLOCA ||
                ir_has_undef_mask(function, value, release))
                return true;
        }
    }
    return false;
}

static bool has_lanes_within_bytes(IrType type, Arena *arena) {
    IrPieces pieces = ir_pieces(&ir_default_layout, type, arena);
    for (size_t i = 0; i < pieces.count; i++)
        if (pieces.items[i].type.count && pieces.items[i].type.width % 8)
            return true;
    return false;
}

static bool survey_access(Pair *pair, const IrFunction *function, const IrValue *access, Error *error) {
    IrType type = access->op == OP_LOAD ? access->type : ir_operand(function, access, 0)->type;
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        bool is_pointer = ir_lane_type(type, lane).kind == IR_POINTER;
        pair->moves_pointers |= is_pointer;
        pair->outside_pointers += is_pointer && access->op == OP_LOAD;
    }
    return !has_lanes_within_bytes(type, error->arena) ||
           FAIL(error, "a vector in memory whose lanes are not whole bytes");
}

/* The more that a call promises, the higher this is. */
static unsigned purity_of(const IrFunction *caller, const IrValue *call) {
    return (unsigned)call_is_pure(caller, call) +
           ((call_promises(caller, call).forbidden & IR_WRITES) == IR_WRITES);
}

/* The least and the greatest, among the calls of that function. */
static IrRange purities_in(const IrCase *subject, const char *name) {
    IrRange purities = {.low = UINT8_MAX};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *call = function->values.items;
             call < function->values.items + function->values.count; call++) {
            if (call->op != OP_CALL || strcmp(ir_callee(function, call)->name, name) != 0)
                continue;
            unsigned purity = purity_of(function, call);
            purities = (IrRange){purity < purities.low ? purity : purities.low,
                                 purity > purities.high ? purity : purities.high};
        }
    }
    return purities;
}

static void survey_purity(Pair *pair) {
    const IrCase *target = pair->sides[TARGET];
    for (size_t f = 1; f < target->functions.count; f++) {
        const IrFunction *callee = target->functions.items[f];
        if (callee->blocks.count)
            continue;
        IrRange before = purities_in(pair->sides[SOURCE], callee->name);
        IrRange after = purities_in(target, callee->name);
        pair->weakens_calls |= after.low < before.high;
        pair->strengthens_calls |= after.high > before.low;
    }
    pair->movable_calls |= pair->weakens_calls;
}

static bool survey_call(Pair *pair, const IrFunction *function, const IrValue *call, Error *error) {
    if (ir_callee(function, call)->blocks.count)
        return true;
    pair->has_unknown_calls = true;
    pair->may_see_growth |= !(call_promises(function, call).forbidden & IR_WRITES_OTHER);
    pair->hands_out_pointers |= ir_type_contains(call->type, IR_POINTER);
    pair->movable_calls |=
        call_promises(function, call).forbidden && !call_is_pure(function, call) &&
        !(call->flags & (IR_VOLATILE | IR_SYNCHRONIZES | IR_ALLOCATES | IR_FREES | IR_ROUGH)) &&
        !string_in_list(ir_callee(function, call)->name, LOWER_FIXED_INTRINSICS);
    for (unsigned lane = 0; lane < ir_lane_count(call->type); lane++)
        pair->outside_pointers += ir_lane_type(call->type, lane).kind == IR_POINTER;
    for (unsigned i = 0; i < call->operand_count; i++) {
        IrType type = ir_operand(function, call, i)->type;
        pair->hands_out_pointers |=
            type.kind == IR_POINTER && !(call_operand_marks(function, call, i) & IR_NO_CAPTURE);
        if (ir_type_contains(type, IR_POINTER) && (type.count || i >= BEHAVIOUR_OPERANDS))
            return FAIL(error,
                        "an unknown function that takes many pointers, or a vector or an aggregate of them");
    }
    return true;
}

/* What a running function promises of memory binds the unknown functions that it calls. */
static bool restricts_callees(const IrFunction *function) {
    unsigned forbidden = ir_is_users_definition(function) ? function->effects.forbidden : 0;
    for (const IrValue *value = function->values.items;
         function->blocks.count && value < function->values.items + function->values.count; value++) {
        if (value->op == OP_ARGUMENT)
            forbidden |= (ir_attributes(value)->marks & IR_NO_READ) | ir_attributes(value)->initialized_count;
        if (value->op != OP_CALL || !ir_callee(function, value)->blocks.count ||
            ir_is_builtin(ir_callee(function, value)))
            continue;
        forbidden |= call_promises(function, value).forbidden;
        for (unsigned i = 0; i < value->operand_count; i++)
            forbidden |= call_operand_marks(function, value, i) & IR_NO_READ;
    }
    return forbidden && !ir_is_builtin(function);
}

static bool observes_address(const IrFunction *function, const IrValue *value) {
    return value->op == OP_PTRTOINT || value->op == OP_INTTOPTR ||
           (value->op == OP_ICMP && ir_operand(function, value, 0)->type.kind == IR_POINTER &&
            (value->flags || !is_null_test(function, value)));
}

static bool masks_high_bits(const IrFunction *function, const IrValue *user) {
    const IrValue *mask = user->op == OP_AND && !user->type.count ? ir_operand(function, user, 1) : NULL;
    return mask && mask->op == OP_CONSTANT && mask->lanes->state == LANE_DEFINED &&
           !(mask->lanes->bits >> ALIGNMENT_BITS);
}

/* Do the function's addresses go only through arithmetic that carries upwards, until a mask keeps the lowest
 * bits? */
static bool sees_alignment_only(const IrFunction *function, Arena *arena) {
    bool *has_high_bits = ARENA_NEW(arena, bool, function->values.count);
    for (bool changed = true; changed;) {
        changed = false;
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *user = ir_value(function, ref);
            bool takes_high_bits = observes_address(function, user);
            for (unsigned i = 0; i < user->operand_count; i++)
                takes_high_bits |= has_high_bits[user->operands[i]];
            if (!takes_high_bits || has_high_bits[ref] || masks_high_bits(function, user))
                continue;
            if (user->flags || !string_in_list(ir_ops[user->op].name, "ptrtoint add sub mul xor trunc"))
                return false;
            has_high_bits[ref] = changed = true;
        }
    }
    return true;
}

/* Is it an argument that aliasing.h gives an identity, or a call that makes one of its callee's so? */
static bool needs_identity(const IrFunction *function, const IrValue *value) {
    unsigned marks = value->op == OP_ARGUMENT && function->blocks.count ? ir_attributes(value)->marks
                                                                        : marks_written_on_operands(value);
    return marks & IDENTIFYING_MARKS || ir_attributes(value)->initialized_count;
}

static bool survey_function(Pair *pair, const IrFunction *function, Arena *arena, Error *error) {
    pair->has_loops |= function->blocks.count > 1 && ir_cfg(function, arena).has_loops;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        pair->has_pointers |= ir_type_contains(value->type, IR_POINTER);
        pair->moves_pointers |= ir_ops[value->op].shape == SHAPE_TRANSFER && !is_write_back(value);
        pair->outside_pointers += value->op == OP_INTTOPTR ? ir_lane_count(value->type) : 0;
        pair->observes_addresses |= observes_address(function, value);
        pair->has_inttoptr |= value->op == OP_INTTOPTR;
        pair->has_aliasing |=
            ir_has_alias_metadata(value) || value->ordering || needs_identity(function, value) ||
            (value->op == OP_LOAD && !pair->is_only_tested && ir_attributes(value)->marks & IR_INVARIANT);
        pair->may_see_stray_null |= value->op == OP_GEP && !(value->flags & IR_INBOUNDS);
        pair->may_see_growth |= value->op == OP_GEP && value->flags & IR_INBOUNDS;
        pair->has_atomics |= value->ordering;
        pair->has_allocations |= value->flags & IR_ALLOCATES;
        pair->has_fences |=
            function->owner == pair->sides[TARGET] && value->flags & IR_SYNCHRONIZES && !value->operand_count;
        if ((value->op == OP_LOAD || value->op == OP_STORE) && !survey_access(pair, function, value, error))
            return false;
        if (value->op == OP_CALL && !survey_call(pair, function, value, error))
            return false;
    }
    return true;
}

static bool promises_nonnull(const IrValue *value) {
    unsigned marks = ir_attributes(value)->marks;
    for (unsigned i = 0; value->operand_attributes && i < value->operand_count; i++)
        marks |= value->operand_attributes[i].marks;
    return marks & IR_NONNULL;
}

/* Whether a pointer that has left its local is null, or has wrapped, hangs on where the local lies. */
static bool may_test_stray_pointer(const IrCase *subject) {
    bool strays = false;
    bool tests = false;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        tests |= function->result_attributes.marks & IR_NONNULL;
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            bool is_unbounded = value->op == OP_GEP && !(value->flags & IR_INBOUNDS);
            strays |= is_unbounded;
            tests |= (is_unbounded && value->flags) || promises_nonnull(value) ||
                     (value->op == OP_ICMP && ir_operand(function, value, 0)->type.kind == IR_POINTER);
        }
    }
    return strays && tests;
}

static bool may_see_address_zero(const IrCase *subject) {
    bool sees = false;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        sees |= ir_type_contains(function->result, IR_POINTER);
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            bool is_plain = value->op == OP_ARGUMENT || value->op == OP_GLOBAL || value->op == OP_ALLOCA ||
                            (value->op == OP_GEP && !value->flags);
            sees |= promises_nonnull(value) || ir_attributes(value)->dereferenceable_or_null ||
                    (ir_type_contains(value->type, IR_POINTER) && !is_plain);
            for (unsigned i = 0; i < value->operand_count; i++)
                sees |= ir_type_contains(ir_operand(function, value, i)->type, IR_POINTER) &&
                        value->op != OP_GEP &&
                        (!ir_op_accesses_memory(value->op) || (value->op == OP_STORE && !i) ||
                         ir_operand_attributes(value, i)->dereferenceable_or_null);
        }
    }
    return sees;
}

static bool list_input_lanes(Pair *pair, Arena *arena, Error *error) {
    const IrFunction *entry = ir_entry(pair->sides[SOURCE]);
    VEC(IrType) types = {0};
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        IrType type = ir_value(entry, ref)->type;
        for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
            VEC_PUSH(arena, &types, ir_lane_type(type, lane));
            pair->outside_pointers += ir_lane_type(type, lane).kind == IR_POINTER;
        }
    }
    pair->lane_types = types.items;
    pair->lane_count = (unsigned)types.count;
    pair->may_be_undef = ARENA_NEW(arena, bool, types.count);
    return types.count <= MAX_INPUT_LANES || FAIL(error, "arguments of more than %d lanes", MAX_INPUT_LANES);
}

static size_t count_observations(const IrCase *subject) {
    size_t count = 0;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            count += value->op == OP_PTRTOINT ||
                     (value->op == OP_ICMP && ir_operand(function, value, 0)->type.kind == IR_POINTER);
        }
    }
    return count;
}

static void survey_placement(Pair *pair, Arena *arena) {
    bool adds_observations =
        count_observations(pair->sides[TARGET]) > count_observations(pair->sides[SOURCE]);
    pair->may_add_observations = pair->has_loops || adds_observations;
    pair->may_see_stray_null &=
        may_see_address_zero(pair->sides[SOURCE]) || may_see_address_zero(pair->sides[TARGET]);
    pair->observes_alignment_only = pair->observes_addresses;
    for (Side side = SOURCE; side < SIDES; side++) {
        const IrCase *subject = pair->sides[side];
        for (size_t f = 0; pair->observes_alignment_only && f < subject->functions.count; f++)
            pair->observes_alignment_only = sees_alignment_only(subject->functions.items[f], arena);
        if (ir_contains(subject, OP_ALLOCA) && may_test_stray_pointer(subject)) {
            pair->observes_addresses = true;
            pair->observes_alignment_only = false;
        }
    }
}

/* A counter is a phi that starts from a constant, or a variable that is still in memory. It may have been
 * stepped or resized. */
static bool is_counter(const IrFunction *function, const IrValue *value) {
    if (ir_ops[value->op].shape == SHAPE_CAST ||
        (ir_ops[value->op].shape == SHAPE_BINARY && ir_operand(function, value, 1)->op == OP_CONSTANT))
        value = ir_operand(function, value, 0);
    for (unsigned i = 0; value->op == OP_PHI && i < value->operand_count; i++)
        if (ir_operand(function, value, i)->op == OP_CONSTANT)
            return true;
    return value->op == OP_LOAD && ir_operand(function, value, 0)->op == OP_ALLOCA;
}

bool pair_has_counted_loop(const Pair *pair) {
    for (size_t f = 0; pair->has_loops && f < pair->sides[SOURCE]->functions.count; f++) {
        const IrFunction *function = pair->sides[SOURCE]->functions.items[f];
        for (uint32_t block = 0; !ir_is_builtin(function) && block < function->blocks.count; block++) {
            const IrValue *jump = ir_terminator(function, block);
            const IrValue *test =
                jump->op == OP_BR && jump->operand_count ? ir_operand(function, jump, 0) : jump;
            for (unsigned i = 0; test->op == OP_ICMP && i < 2; i++)
                if (ir_operand(function, test, i)->op == OP_CONSTANT &&
                    is_counter(function, ir_operand(function, test, !i)))
                    return true;
        }
    }
    return false;
}

/* Before `captures`, LLVM did not count the test for a pointer that is dereferenceable_or_null either. */
bool pair_knows_nullness(const Pair *pair, const IrAttributes *promised) {
    return promised->marks & IR_NONNULL ||
           (!pair->null_object &&
            (promised->dereferenceable ||
             (promised->dereferenceable_or_null && pair->release < IR_SINCE_CAPTURES_ATTRIBUTE)));
}

Provenance pair_secrecy_tags(const Pair *pair, Side side, IrRef argument) {
    const IrAttributes *promised = ir_attributes(ir_value(ir_entry(pair->sides[side]), argument));
    Provenance tags = secrecy_tags(promised->marks);
    if (side == TARGET)
        tags &= ~secrecy_tags(ir_attributes(ir_value(ir_entry(pair->sides[SOURCE]), argument))->marks);
    return pair_knows_nullness(pair, promised) ? tags & ~TAG_SECRET_NULLNESS : tags;
}

bool pair_has_other_nans(const Pair *pair) {
    const char *triple = pair->given[SOURCE]->triple;
    return triple && (string_starts_with(triple, "wasm") || string_starts_with(triple, "sparc") ||
                      string_starts_with(triple, "mips"));
}

bool pair_analyse(Pair *pair, Arena *arena, Error *error) {
    if (!pair->given[SOURCE] && !pair_admit(pair, arena, error))
        return false;
    if (!ir_same_signature(ir_entry(pair->sides[SOURCE]), ir_entry(pair->sides[TARGET])))
        return FAIL(error, "source and target have different signatures");
    pair->allows_any_nan = pair->release < IR_SINCE_NAN_RULES || pair_has_other_nans(pair);
    for (Side side = SOURCE; side < SIDES; side++) {
        const IrCase *subject = pair->sides[side];
        pair->has_undef[side] = case_has_undef(subject, pair->release);
        for (size_t f = 0; f < subject->functions.count; f++)
            if (!survey_function(pair, subject->functions.items[f], arena, error))
                return false;
        pair->repeats_operand |= may_repeat_undef(subject);
    }
    for (size_t f = 0; pair->has_unknown_calls && f < pair->sides[SOURCE]->functions.count; f++)
        pair->restricts_callees |= restricts_callees(pair->sides[SOURCE]->functions.items[f]);
    pair->movable_calls |= pair->restricts_callees;
    if (pair->has_unknown_calls && pair->sides[SOURCE] != pair->sides[TARGET])
        survey_purity(pair);
    pair->hands_out_pointers |= pair->moves_pointers || pair->observes_addresses;
    if (pair->has_pointers)
        survey_placement(pair, arena);
    const IrLayout *source = &pair->sides[SOURCE]->layout;
    const IrLayout *target = &pair->sides[TARGET]->layout;
    if (pair->has_pointers ? !ir_layout_equal(source, target) : source->big_endian != target->big_endian)
        return FAIL(error, "source and target have different data layouts");
    return list_input_lanes(pair, arena, error) &&
           (!pair->has_pointers || pair_number_objects(pair, arena, error));
}
