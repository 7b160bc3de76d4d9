/* The blind spots that concern promises not to capture a pointer. */
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/calls.h"
#include "oracle/predicates.h"

/* A parameter that promises not to capture an address, and the pointers that are derived from it. */
typedef struct {
    const IrFunction *function;
    const IrAttributes *promised;
    bool may_test_null;
    bool may_store; /* tags show whether it is left in memory, and nothing can read it back */
    bool *is_seen;
} Secret;

static bool call_keeps_secret(const Secret *secret, const IrValue *call, unsigned operand) {
    const IrFunction *function = secret->function;
    unsigned marks = call_operand_marks(function, call, operand);
    if (!operand &&
        (calls_by_prefix(function, call, IR_ATOMIC) || calls_by_prefix(function, call, IR_INDIRECT)))
        return calls_by_prefix(function, call, IR_ATOMIC);
    return marks & IR_BYVAL || (marks & IR_NO_ADDRESS_CAPTURE && !(marks & IR_CAPTURE_BY_RETURN) &&
                                (secret->may_test_null || !(marks & IR_MAY_TEST_NULL)));
}

/* This is an allow-list of the uses that tell nothing of an address. */
static bool use_keeps_secret(const Secret *secret, const IrValue *user, unsigned operand) {
    switch (user->op) {
    case OP_CALL:
        return call_keeps_secret(secret, user, operand);
    case OP_ICMP:
        return secret->may_test_null && is_null_test(secret->function, user) && !user->flags;
    case OP_RET:
        return secret->promised->marks & IR_CAPTURE_BY_RETURN;
    default:
        return user->op == OP_ASSUME || (ir_op_accesses_memory(user->op) && !(user->flags & IR_VOLATILE) &&
                                         (user->op != OP_STORE || operand || secret->may_store));
    }
}

static bool is_kept(const Secret *secret, IrRef pointer) {
    const IrFunction *function = secret->function;
    bool keeps = true;
    secret->is_seen[pointer] = true;
    for (IrRef ref = 0; ref < function->values.count && keeps; ref++) {
        const IrValue *user = ir_value(function, ref);
        bool derives = user->op != OP_LOAD && user->op != OP_CALL && ir_type_contains(user->type, IR_POINTER);
        for (unsigned i = 0; i < user->operand_count; i++)
            if (user->operands[i] == pointer)
                keeps &= derives ? secret->is_seen[ref] || is_kept(secret, ref)
                                 : use_keeps_secret(secret, user, i);
    }
    return keeps;
}

/* A pointer that has been moved without inbounds, or in an object that lies at null, is null for some other
 * address than 0. `state` is the pair. */
static bool may_move_to_null(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function;
    return value->op == OP_GEP && (!(value->flags & IR_INBOUNDS) || ((const Pair *)state)->null_object);
}

static bool may_read_memory(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->op == OP_LOAD || value->op == OP_CALL || value->ordering ||
           ir_ops[value->op].shape == SHAPE_TRANSFER;
}

/* Tags show that such a promise is broken, but do not see every way to break it. `state` is the pair. */
static bool may_tell_secret(const IrFunction *function, const IrValue *value, const void *state) {
    const Pair *pair = state;
    const IrAttributes *promised = ir_attributes(value);
    if (value->op != OP_ARGUMENT || !ir_is_users_definition(function) ||
        !(promised->marks & IR_NO_ADDRESS_CAPTURE))
        return false;
    bool may_test_null = (promised->marks & IR_MAY_TEST_NULL || pair_knows_nullness(pair, promised)) &&
                         !any_value(function->owner, may_move_to_null, pair);
    IrRef ref = (IrRef)(value - function->values.items);
    bool may_store = !runs_as_callee(function) && pair_secrecy_tags(pair, TARGET, ref) & TAG_SECRET_ADDRESS &&
                     !any_value(function->owner, may_read_memory, NULL);
    Arena arena = {0};
    bool may = !is_kept(&(Secret){function, promised, may_test_null, may_store,
                                  ARENA_NEW(&arena, bool, function->values.count)},
                        ref);
    arena_free(&arena);
    return may;
}

static bool target_may_tell_secret(const Pair *pair) {
    return any_value(pair->given[TARGET], may_tell_secret, pair);
}

static bool hides_what_builtin_returns(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    bool hides = false;
    for (unsigned i = 0; call->op == OP_CALL && ir_is_builtin(ir_callee(function, call)) &&
                         ir_type_contains(call->type, IR_POINTER) && i < call->operand_count;
         i++)
        hides |= (ir_operand_attributes(call, i)->marks & IR_NO_ADDRESS_CAPTURE) &&
                 secrecy_tags(ir_operand_attributes(call, i)->marks);
    return hides;
}

static bool may_hide_returned_address(const Pair *pair) {
    return any_value(pair->given[TARGET], hides_what_builtin_returns, NULL);
}

/* `state` is a test of the marks on an operand. */
static bool promises_of_helper(const IrFunction *function, const IrValue *call, const void *state) {
    bool (*const *holds)(unsigned marks) = state;
    for (unsigned i = 0; calls_helper(function, call) && i < call->operand_count; i++)
        if ((*holds)(call_operand_marks(function, call, i)))
            return true;
    return false;
}

static bool any_helper_promises(const IrCase *subject, bool (*holds)(unsigned marks)) {
    return any_value(subject, promises_of_helper, (const void *)&holds);
}

static bool keeps_address_secret(unsigned marks) {
    return secrecy_tags(marks);
}

/* Does a helper use a pointer in any way but to access memory, or to compute another pointer? */
static bool helper_shows_pointer(const IrFunction *function, const IrValue *user, const void *state) {
    (void)state;
    if (!ir_is_users_definition(function) || user->op == OP_GEP || user->op == OP_PHI ||
        user->op == OP_SELECT)
        return false;
    for (unsigned i = 0; i < user->operand_count; i++) {
        bool is_accessed =
            user->op != OP_CALL && ir_op_accesses_memory(user->op) && (user->op != OP_STORE || i);
        if (!is_accessed && ir_type_contains(ir_operand(function, user, i)->type, IR_POINTER))
            return runs_as_callee(function);
    }
    return false;
}

static bool returns_secret_operand(const IrFunction *function, const IrValue *call, const void *state) {
    for (unsigned i = 0; call->op == OP_CALL && i < call->operand_count; i++) {
        unsigned marks = call_operand_marks(function, call, i);
        if (marks & IR_RETURNED && secrecy_tags(marks) & TAG_SECRET_FROM_CALLER)
            return true;
    }
    return hides_what_builtin_returns(function, call, state);
}

/* The evaluator follows a secret address only from a parameter of the entry. */
static bool source_may_tell_secret(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    const IrCase *source = pair->given[SOURCE];
    return any_value(source, returns_secret_operand, NULL) ||
           (any_helper_promises(source, keeps_address_secret) &&
            any_value(source, helper_shows_pointer, NULL));
}

/* To let out such a pointer need not break the promise: its address may be told, or it may be null. */
static bool gives_only_address(unsigned marks) {
    return marks & IR_NO_CAPTURE && (!(marks & IR_NO_ADDRESS_CAPTURE) || marks & IR_MAY_TEST_NULL);
}

static bool may_capture_only_address(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    for (unsigned i = 0; value->op == OP_CALL && i < value->operand_count; i++)
        if (gives_only_address(call_operand_marks(function, value, i)))
            return true;
    return value->op == OP_ARGUMENT && ir_is_users_definition(function) &&
           gives_only_address(ir_attributes(value)->marks);
}

static bool returns_pointer(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_RET && ir_type_contains(function->result, IR_POINTER);
}

/* Both tiers take a function to be undefined if such a pointer outlasts it. The LangRef makes only a later
 * access through the pointer undefined. */
static bool source_may_keep_address(const Pair *pair) {
    const IrCase *source = pair->given[SOURCE];
    return any_value(source, may_capture_only_address, NULL) &&
           (pair->moves_pointers || pair->hands_out_pointers || any_value(source, returns_pointer, NULL));
}

/* Once it is lowered, a function of the library is a helper too. */
static bool may_get_address_back(const IrFunction *function, const IrValue *call, const void *state) {
    return call->op == OP_CALL && !calls_declaration(function, call) &&
           ir_type_contains(call->type, IR_POINTER) && may_capture_only_address(function, call, state);
}

/* The entry's caller may access what the entry lets out, unless that is null. A helper's caller may not. */
static bool target_may_keep_address(const Pair *pair, const Verdict *verdict) {
    const IrFunction *entry = ir_entry(pair->given[TARGET]);
    const IrLane *lanes = verdict->witness.input.arguments;
    bool may = any_helper_promises(pair->given[TARGET], gives_only_address) ||
               any_value(pair->sides[TARGET], may_get_address_back, NULL);
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        const IrValue *argument = ir_value(ir_entry(pair->sides[TARGET]), ref);
        for (unsigned lane = 0; lane < ir_lane_count(argument->type); lane++, lanes++)
            may |= gives_only_address(ir_attributes(ir_value(entry, ref))->marks) && !(uint64_t)lanes->bits;
    }
    return may && verdict->witness.mismatch.reason == REASON_UB;
}

static bool keeps_no_provenance(unsigned marks) {
    return marks & IR_NO_CAPTURE;
}

static bool exposes_in_callee(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return ((value->op == OP_PTRTOINT && !(value->flags & IR_ADDRESS_ONLY)) ||
            may_number_pointer(function, value)) &&
           !ir_is_builtin(function) && runs_as_callee(function);
}

/* A number does not have the tags of the pointer that it was made from. */
static bool helper_may_expose(const IrCase *subject) {
    return any_helper_promises(subject, keeps_no_provenance) && any_value(subject, exposes_in_callee, NULL);
}

static bool target_may_expose(const Pair *pair) {
    return helper_may_expose(pair->given[TARGET]);
}

static bool source_may_expose(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return helper_may_expose(pair->given[SOURCE]);
}

const BlindSpot blind_spots_of_captures[] = {
    {"a function of the target promises not to capture an address, and may let it out",
     target_may_tell_secret, NULL},
    {"the target says that the library does not capture an address, which it may return",
     may_hide_returned_address, NULL},
    {"a callee in the source may break its promise not to capture an address", NULL, source_may_tell_secret},
    {"a pointer that has captures(address) or captures(address_is_null) may be kept, which is undefined only if it is accessed later",
     source_may_keep_address, target_may_keep_address},
    {"a defined callee promises not to capture a pointer, and may make a number of it", target_may_expose,
     source_may_expose},
    {0},
};
