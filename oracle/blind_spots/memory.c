/* The blind spots that concern objects, and accesses to them. */
#include "ir/aliasing.h"
#include "ir/attachments.h"
#include "ir/cfg.h"
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/calls.h"
#include "oracle/predicates.h"

/* The local or the global that a load or a store accesses; NULL if that is not plain. */
static const IrValue *object_accessed(const IrFunction *function, const IrValue *access) {
    if (access->op != OP_LOAD && access->op != OP_STORE)
        return NULL;
    const IrValue *pointer = ir_operand(function, access, access->op == OP_STORE);
    for (size_t steps = 0; pointer->op == OP_GEP && steps < function->values.count; steps++)
        pointer = ir_operand(function, pointer, 0);
    return pointer->op == OP_ALLOCA || pointer->op == OP_GLOBAL ? pointer : NULL;
}

/* `state` is the result of object_accessed for another access. */
static bool may_be_volatile_there(const IrFunction *function, const IrValue *access, const void *state) {
    const IrValue *other = state;
    const IrValue *object = access->flags & IR_VOLATILE ? object_accessed(function, access) : NULL;
    bool is_apart =
        object && other && object != other &&
        (object->op == OP_ALLOCA || other->op == OP_ALLOCA || object->immediate != other->immediate);
    return access->flags & IR_VOLATILE && !is_apart;
}

static bool is_plain_beside_volatile(const IrFunction *function, const IrValue *access, const void *state) {
    (void)state;
    return is_access(function, access) && !(access->flags & IR_VOLATILE) &&
           any_value(function->owner, may_be_volatile_there, object_accessed(function, access));
}

static bool mixes_plain_and_volatile(const Pair *pair) {
    return any_value(pair->given[SOURCE], may_be_volatile_there, NULL) &&
           either_has_value(pair->given, is_plain_beside_volatile, NULL);
}

static bool is_volatile_load(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->op == OP_LOAD && value->flags & IR_VOLATILE;
}

static bool branches(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->link_count > 1 && ir_op_has(value->op, TRAIT_TERMINATOR);
}

/* A volatile load gives any value, and leaves memory as it was. LLVM takes that value to be what memory
 * holds. Straight code makes the same accesses whatever it is. */
static bool may_forward_volatile_load(const Pair *pair, const Verdict *verdict) {
    const IrCase *source = pair->given[SOURCE];
    return any_value(source, is_volatile_load, NULL) && mixes_plain_and_volatile(pair) &&
           (verdict->witness.mismatch.place != AT_CALL || any_value(source, branches, NULL));
}

static bool is_not_to_be_captured(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    unsigned marks = value->op == OP_ARGUMENT && function->blocks.count && !ir_is_builtin(function)
                         ? ir_attributes(value)->marks
                         : 0;
    for (unsigned i = 0;
         value->op == OP_CALL && !calls_declaration(function, value) && i < value->operand_count; i++)
        marks |= ir_operand_attributes(value, i)->marks;
    return marks & (IR_CAPTURE_MARKS | IR_READ_CAPTURE);
}

static bool may_capture_by_volatile(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return any_value(pair->given[SOURCE], may_be_volatile_there, NULL) &&
           any_value(pair->given[SOURCE], is_not_to_be_captured, NULL);
}

static bool sets_argument_memory_apart(unsigned forbidden) {
    return (forbidden & (IR_READS_ARGUMENTS | IR_WRITES_ARGUMENTS)) !=
           (forbidden & (IR_READS_OTHER | IR_WRITES_OTHER)) / IR_READS_OTHER;
}

static bool hides_pointer_in_argument(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_ARGUMENT && ir_is_aggregate(value->type) &&
           ir_type_contains(value->type, IR_POINTER) && function->blocks.count &&
           sets_argument_memory_apart(function->effects.forbidden);
}

static bool helper_stores_pointer(const IrFunction *function, const IrValue *store, const void *state) {
    (void)state;
    return store->op == OP_STORE && function != ir_entry(function->owner) && !ir_is_builtin(function) &&
           ir_type_contains(ir_operand(function, store, 0)->type, IR_POINTER);
}

static bool calls_helper_by_argument_memory(const IrFunction *function, const IrValue *call,
                                            const void *state) {
    (void)state;
    return call->op == OP_CALL && !calls_declaration(function, call) &&
           !ir_is_builtin(ir_callee(function, call)) &&
           sets_argument_memory_apart(call_promises(function, call).forbidden);
}

/* A pointer in an aggregate is taken for an argument, and one that a helper has stored still passes for one
 * in the next. */
static bool mistakes_argument_memory(const Pair *pair) {
    for (Side side = SOURCE; side < SIDES; side++)
        if (any_value(pair->given[side], hides_pointer_in_argument, NULL) ||
            (any_value(pair->given[side], helper_stores_pointer, NULL) &&
             any_value(pair->given[side], calls_helper_by_argument_memory, NULL)))
            return true;
    return false;
}

static bool may_break_argument_memory(const Pair *pair, const Verdict *verdict) {
    Mismatch mismatch = verdict->witness.mismatch;
    return (mismatch.reason == REASON_UB || mismatch.target.state == LANE_POISON) &&
           mistakes_argument_memory(pair);
}

static bool declares_scope(const IrFunction *function, const IrValue *value, const void *state) {
    return value->op == OP_SCOPE && ir_declared_scope(function->owner, value) == *(const uint32_t *)state;
}

static bool has_tangled_scope(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    if (value->op == OP_SCOPE)
        return count_values(function->owner, declares_scope,
                            &(uint32_t){ir_declared_scope(function->owner, value)}) > 1;
    return value->nodes[IR_IN_SCOPES] && ir_scopes_keep_apart(function->owner, value, value, (IrScopes){0});
}

static bool has_tangled_scopes(const Pair *pair) {
    return any_value(pair->given[TARGET], has_tangled_scope, NULL);
}

static bool is_volatile_with_nosync(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->flags & IR_VOLATILE && value->effects && value->effects->marks & IR_NOSYNC;
}

static bool denies_that_volatile_synchronizes(const Pair *pair) {
    return any_value(pair->given[TARGET], is_volatile_with_nosync, NULL);
}

static bool may_move_made_pointer(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    if (value->op != OP_GEP || value->flags & IR_NUW)
        return false;
    for (size_t steps = 0; value->op == OP_GEP && steps < function->values.count; steps++)
        value = ir_operand(function, value, 0);
    return value->op != OP_GLOBAL && value->op != OP_ALLOCA &&
           (value->op != OP_ARGUMENT || function != ir_entry(function->owner));
}

/* The end of one object may be the start of the next, and an inttoptr is given only one of them. */
static bool may_step_back_into_object(const Pair *pair) {
    const IrCase *source = pair->sides[SOURCE];
    return ir_contains(source, OP_INTTOPTR) && any_value(source, may_move_made_pointer, NULL) &&
           (ir_contains(source, OP_LOAD) || ir_contains(source, OP_STORE) || ir_contains(source, OP_MEMSET) ||
            pair->moves_pointers);
}

static bool looks_at_address(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    unsigned marks = ir_attributes(value)->marks | function->result_attributes.marks;
    for (unsigned i = 0; i < value->operand_count; i++)
        marks |= call_operand_marks(function, value, i);
    return marks & IR_NONNULL || ((value->op == OP_ICMP || value->op == OP_PTRTOINT) &&
                                  ir_operand(function, value, 0)->type.kind == IR_POINTER);
}

static bool may_have_local_at_null(const Pair *pair) {
    return pair->null_object &&
           (ir_contains(pair->given[SOURCE], OP_ALLOCA) || ir_contains(pair->given[TARGET], OP_ALLOCA)) &&
           either_has_value(pair->given, looks_at_address, NULL);
}

/* Lowering drops such a block, and then the local is alive from the start. */
static bool has_unreachable_lifetime(const IrCase *subject) {
    Arena arena = {0};
    bool has = false;
    for (size_t f = 0; f < subject->functions.count && ir_contains(subject, OP_LIFETIME_START); f++) {
        const IrFunction *function = subject->functions.items[f];
        const uint32_t *position = function->blocks.count ? ir_cfg(function, &arena).position : NULL;
        for (uint32_t block = 0; block < function->blocks.count; block++) {
            IrRefs list = function->blocks.items[block].instructions;
            for (size_t i = 0; position[block] == IR_NONE && i < list.count; i++)
                has |= ir_value(function, list.items[i])->op == OP_LIFETIME_START;
        }
    }
    arena_free(&arena);
    return has;
}

static bool target_has_unreachable_lifetime(const Pair *pair) {
    return has_unreachable_lifetime(pair->given[TARGET]);
}

static bool source_has_unreachable_lifetime(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return has_unreachable_lifetime(pair->given[SOURCE]);
}

static bool restricts_helper(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return call->op == OP_CALL && !calls_declaration(function, call) &&
           call_promises(function, call).forbidden;
}

/* The evaluator lets every function access what the run has allocated. */
static bool may_forbid_allocation(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return pair->has_allocations && any_value(pair->sides[SOURCE], restricts_helper, NULL);
}

static bool may_read(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_LOAD || ir_ops[value->op].shape == SHAPE_TRANSFER ||
           (calls_declaration(function, value) && !call_is_pure(function, value));
}

/* A byte in which its copies differ is poison. */
static bool may_trust_replaceable_constant(const Pair *pair) {
    const IrCase *target = pair->given[TARGET];
    bool has_one = false;
    for (size_t i = 0; i < target->globals.count; i++)
        has_one |= target->globals.items[i].linkage && target->globals.items[i].constant;
    return has_one && any_value(pair->sides[TARGET], may_read, NULL);
}

static bool stores_spare_bits(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    IrType type = value->op == OP_STORE ? ir_operand(function, value, 0)->type : (IrType){0};
    if (!ir_is_aggregate(type))
        return type.kind == IR_INTEGER && (type.width * ir_lane_count(type)) % 8;
    bool has_them = false;
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++)
        has_them |= ir_lane_type(type, lane).width % 8 != 0;
    return has_them;
}

static bool stores_many_spare_bits(const IrFunction *function, const IrValue *value, const void *state) {
    return stores_spare_bits(function, value, state) &&
           (function != ir_entry(function->owner) || ir_is_aggregate(ir_operand(function, value, 0)->type));
}

static bool may_read_spare_bits(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return is_access(function, value) && value->op != OP_STORE &&
           (value->op != OP_LOAD || (value->type.width * ir_lane_count(value->type)) % 8 == 0);
}

/* The solver gives all stores of one value the same spare bits. */
static bool multiplies_spare_bits(const Pair *pair) {
    size_t after = count_values(pair->given[TARGET], stores_spare_bits, NULL);
    if ((any_value(pair->given[TARGET], stores_many_spare_bits, NULL) || (after && pair->has_loops)) &&
        any_value(pair->given[SOURCE], may_read_spare_bits, NULL))
        return true;
    return after > 1 && (after > count_values(pair->given[SOURCE], stores_spare_bits, NULL) ||
                         any_value(pair->given[SOURCE], may_read_spare_bits, NULL));
}

static bool may_see_empty_local(const Pair *pair) {
    for (size_t i = 0; pair->observes_addresses && i < pair->locals[TARGET].count; i++)
        if (!pair->locals[TARGET].items[i].size)
            return true;
    return false;
}

/* One that synchronizes may have another thread do it. */
static bool may_free(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    return calls_declaration(function, call) &&
           ~call_promises(function, call).marks & (IR_NOFREE | IR_NOSYNC);
}

static bool may_bring_pointer(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return (calls_declaration(function, value) || value->op == OP_LOAD || value->op == OP_INTTOPTR) &&
           ir_type_contains(value->type, IR_POINTER);
}

/* The solver takes one address for one object, though a new one may lie where another was freed. */
static bool may_see_address_reused(const Pair *pair) {
    return pair->observes_addresses && any_value(pair->sides[SOURCE], may_free, NULL) &&
           (pair->has_aliasing || any_value(pair->sides[SOURCE], may_bring_pointer, NULL));
}

static bool allocates_after_stacksave(const IrFunction *function, const IrValue *local, const void *state) {
    (void)state;
    bool is_saved = false;
    for (size_t i = 0;
         local->op == OP_ALLOCA && !local->operand_count && i < function->blocks.items[0].instructions.count;
         i++) {
        const IrValue *value = ir_value(function, function->blocks.items[0].instructions.items[i]);
        if (value == local)
            return is_saved;
        is_saved |=
            value->op == OP_CALL && string_starts_with(ir_callee(function, value)->name, "llvm.stacksave");
    }
    return false;
}

static bool target_may_pop_local(const Pair *pair) {
    return any_value(pair->given[TARGET], allocates_after_stacksave, NULL);
}

static bool source_may_pop_local(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return any_value(pair->given[SOURCE], allocates_after_stacksave, NULL);
}

static bool is_initialized_by_helper(const IrFunction *function, const IrValue *call, const void *state) {
    (void)state;
    const IrFunction *callee = call->op == OP_CALL ? ir_callee(function, call) : NULL;
    for (unsigned i = 0;
         callee && callee->blocks.count && i < callee->argument_count && i < call->operand_count; i++)
        if ((ir_rows_on((IrHolder){.attributes = ir_attributes(ir_value(callee, i))}) |
             ir_rows_on((IrHolder){.attributes = ir_operand_attributes(call, i)})) &
            ROWS_OF(INITIALIZES))
            return true;
    return false;
}

/* The solver leaves such bytes as they were, which may be poison. */
static bool may_leave_range_unwritten(const Pair *pair) {
    return any_value(pair->given[SOURCE], is_initialized_by_helper, NULL);
}

static bool writes_back(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->op == OP_MEMMOVE && is_write_back(value);
}

static bool may_write_back_at_null(const Pair *pair) {
    return pair->null_object && any_value(pair->sides[TARGET], writes_back, NULL);
}

/* Equal constants may be merged. Any other global has an address of its own, even a function. */
static bool objects_overlap(const Pair *pair, const World *world, size_t first, size_t second) {
    const size_t numbers[] = {first, second};
    WorldObject objects[] = {world->objects[first], world->objects[second]};
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const PairGlobal *global =
            numbers[i] <= pair->globals.count ? &pair->globals.items[numbers[i] - 1] : NULL;
        bool is_function = global && ir_find_function(pair->given[SOURCE], global->name);
        objects[i].size += is_function;
        if (!objects[i].alive || !objects[i].size ||
            (global && global->may_share_address && !global->is_absolute && !is_function))
            return false;
    }
    return objects[0].base - objects[1].base < objects[1].size ||
           objects[1].base - objects[0].base < objects[0].size;
}

static bool may_stray(const IrFunction *function, const IrValue *value, const void *state) {
    (void)function, (void)state;
    return value->op == OP_GEP && !(value->flags & IR_INBOUNDS);
}

/* The solver keeps objects apart only where it knows that their addresses are seen. */
static bool rests_on_overlap(const Pair *pair, const Verdict *verdict) {
    const World *world = &verdict->witness.input.world;
    bool overlaps = false;
    for (size_t i = 1; i < world->object_count; i++)
        for (size_t k = 1; k < i; k++)
            overlaps |= objects_overlap(pair, world, i, k);
    return overlaps && either_has_value(pair->given, looks_at_address, NULL) &&
           (pair->observes_addresses || either_has_value(pair->given, may_stray, NULL));
}

/* An access of one kind, and of a pointer or of anything else. */
typedef struct {
    IrOp op;
    bool is_of_pointer;
} AccessKind;

static bool is_access_of_kind(const IrFunction *function, const IrValue *value, const void *state) {
    const AccessKind *kind = state;
    if (value->op != kind->op)
        return false;
    IrType type = (value->op == OP_LOAD ? value : ir_operand(function, value, 0))->type;
    return kind->is_of_pointer ? ir_type_contains(type, IR_POINTER) : type.kind != IR_POINTER;
}

static bool bears_pointer_promise(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return value->op == OP_ARGUMENT && function->blocks.count && ir_type_contains(value->type, IR_POINTER) &&
           (function->effects.forbidden || ir_attributes(value)->initialized_count ||
            ir_attributes(value)->marks & ~(uint32_t)(IR_NOUNDEF | IR_NONNULL));
}

/* Such a copy has the pointer's object, but not the tags by which promises follow it. */
static bool may_copy_pointer_as_number(const Pair *pair) {
    static const AccessKind steps[] = {
        {OP_STORE, true}, {OP_LOAD, false}, {OP_STORE, false}, {OP_LOAD, true}};
    for (Side side = SOURCE; side < SIDES; side++) {
        bool has_all = any_value(pair->sides[side], bears_pointer_promise, NULL);
        for (size_t i = 0; has_all && i < COUNT_OF(steps); i++)
            has_all = any_value(pair->sides[side], is_access_of_kind, &steps[i]);
        if (has_all)
            return true;
    }
    return false;
}

static bool is_any_access(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    return is_access(function, value);
}

static bool may_see_null_object_change(const Pair *pair) {
    return pair->null_object && pair->has_unknown_calls &&
           any_value(pair->given[TARGET], is_any_access, NULL);
}

static bool copies_for_callee_that_reads_nothing(const IrFunction *function, const IrValue *call,
                                                 const void *state) {
    (void)state;
    for (unsigned i = 0; calls_declaration(function, call) && i < call->operand_count; i++)
        if ((ir_rows_on((IrHolder){.attributes = ir_operand_attributes(call, i)}) & ROWS_OF(BYVAL)) &&
            (call_promises(function, call).forbidden & IR_READS_ARGUMENTS ||
             call_operand_marks(function, call, i) & IR_NO_READ))
            return true;
    return false;
}

static bool may_hide_byval_contents(const Pair *pair) {
    return either_has_value(pair->given, copies_for_callee_that_reads_nothing, NULL);
}

static bool initializes_past_addresses(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    for (unsigned slot = 0; slot <= (value->op == OP_CALL ? value->operand_count : 0); slot++) {
        const IrAttributes *promised = slot ? ir_operand_attributes(value, slot - 1) : ir_attributes(value);
        unsigned width = (slot ? ir_operand(function, value, slot - 1) : value)->type.width;
        for (const IrRange *range = promised->initialized;
             range < promised->initialized + promised->initialized_count; range++)
            if ((int64_t)range->low != ir_signed(range->low & ir_all_ones(width), width) ||
                (int64_t)range->high != ir_signed(range->high & ir_all_ones(width), width))
                return true;
    }
    return false;
}

static bool has_huge_initialized_range(const Pair *pair) {
    return either_has_value(pair->given, initializes_past_addresses, NULL);
}

static bool treats_function_as_data(const IrFunction *function, const IrValue *user, const void *state) {
    (void)state;
    for (unsigned i = 0; i < user->operand_count; i++) {
        const IrValue *operand = ir_operand(function, user, i);
        bool is_address =
            user->op == OP_GEP ||
            (ir_op_accesses_memory(user->op) && user->op != OP_CALL && (user->op != OP_STORE || i)) ||
            ir_operand_attributes(user, i)->dereferenceable;
        if (is_address && operand->op == OP_GLOBAL &&
            function->owner->globals.items[operand->immediate].function)
            return true;
    }
    return false;
}

static bool steps_backwards(const IrFunction *function, const IrValue *gep, const void *state) {
    (void)state;
    for (unsigned i = 1; gep->op == OP_GEP && i < gep->operand_count; i++) {
        const IrValue *index = ir_operand(function, gep, i);
        if (index->op != OP_CONSTANT || ir_signed(index->lanes->bits, index->type.width) < 0)
            return true;
    }
    return false;
}

static bool may_step_out_of_function(const IrCase *subject) {
    bool has_function = false;
    for (const IrGlobal *global = subject->globals.items;
         global < subject->globals.items + subject->globals.count; global++) {
        has_function |= global->function != 0;
        for (size_t i = 0; global->initializer && i < global->relocations.count; i++) {
            IrRelocation address = global->relocations.items[i];
            if (subject->globals.items[address.global].function && !address.minus &&
                global->initializer[address.lane].bits)
                return true;
        }
    }
    return has_function && any_value(subject, steps_backwards, NULL);
}

/* A function is taken for a constant of one byte. But it need not be readable, and data may lie before it. */
static bool may_read_function(const Pair *pair) {
    return either_has_value(pair->given, treats_function_as_data, NULL) ||
           may_step_out_of_function(pair->given[SOURCE]);
}

static bool may_rest_on_reading_function(const Pair *pair, const Verdict *verdict) {
    (void)verdict;
    return either_has_value(pair->given, treats_function_as_data, NULL);
}

const BlindSpot blind_spots_of_memory[] = {
    {"a volatile access may change the memory at its address, and a plain access may go there too",
     mixes_plain_and_volatile, may_forward_volatile_load},
    {"the target has a local of no size, whose address may lie inside another object", may_see_empty_local,
     NULL},
    {"a callee may free an object, and make another at its address", may_see_address_reused, NULL},
    {"which pointers count as arguments for memory(argmem) is modelled only roughly here",
     mistakes_argument_memory, may_break_argument_memory},
    {"the target has nosync on a volatile operation", denies_that_volatile_synchronizes, NULL},
    {"a pointer from inttoptr is moved, and may belong to either of two objects that touch",
     may_step_back_into_object, NULL},
    {"the target declares an alias scope twice, or keeps an access apart from itself", has_tangled_scopes,
     NULL},
    {"an alloca of constant size may be freed by llvm.stackrestore", target_may_pop_local,
     source_may_pop_local},
    {"the bytes that a defined callee fails to write, in spite of `initializes`, become undef",
     may_leave_range_unwritten, NULL},
    {"the target has `writable`, and null is a valid address", may_write_back_at_null, NULL},
    {"they differ if two objects overlap, which they cannot", NULL, rests_on_overlap},
    {"a local may lie at null where that is a valid address", may_have_local_at_null, NULL},
    {"a llvm.lifetime.start that cannot be reached still makes its local dead at first",
     target_has_unreachable_lifetime, source_has_unreachable_lifetime},
    {"a defined callee may break its memory(...) on what its caller has allocated", NULL,
     may_forbid_allocation},
    {"the target may take a constant to be free of poison, though another module may provide it",
     may_trust_replaceable_constant, NULL},
    {"the target has several stores that do not fill their last byte, and each may leave other bits there",
     multiplies_spare_bits, NULL},
    {"a pointer with a promise may be copied through memory as a number", may_copy_pointer_as_number, NULL},
    {"a callee may make or free an object at null, where that is a valid address", may_see_null_object_change,
     NULL},
    {"a callee gets the contents of a byval argument, even if it promises not to read them",
     may_hide_byval_contents, NULL},
    {"`initializes` has a range that a pointer is too narrow for", has_huge_initialized_range, NULL},
    {"the address of a function is used as that of data", may_read_function, may_rest_on_reading_function},
    {"a volatile access captures its address, which the source may have promised not to", NULL,
     may_capture_by_volatile},
    {0},
};
