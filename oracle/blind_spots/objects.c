/* The blind spots that concern where objects lie, and how long they live. */
#include "oracle/blind_spots/blind_spots.h"
#include "oracle/calls.h"
#include "oracle/predicates.h"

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
    return (pair->observes_addresses || pair->null_object) &&
           any_value(pair->sides[SOURCE], may_free, NULL) &&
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
        bool is_function = global && global->is_function;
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

static bool demands_object(const IrAttributes *attributes) {
    return attributes->dereferenceable || attributes->dereferenceable_or_null || attributes->marks & IR_SRET;
}

/* Does it access memory, or promise that it could? */
static bool needs_object(const IrFunction *function, const IrValue *value, const void *state) {
    (void)state;
    bool needs = is_access(function, value) || demands_object(ir_attributes(value)) ||
                 demands_object(&function->result_attributes);
    for (unsigned i = 0; i < value->operand_count; i++)
        needs |= demands_object(ir_operand_attributes(value, i));
    return needs || (value->op == OP_CALL && demands_object(&ir_callee(function, value)->result_attributes));
}

/* That shows how large an object is, and not that it is alive. */
static bool moves_in_bounds(const IrFunction *function, const IrValue *gep, const void *state) {
    (void)state;
    for (unsigned i = 1; gep->op == OP_GEP && gep->flags & IR_INBOUNDS && i < gep->operand_count; i++) {
        const IrValue *index = ir_operand(function, gep, i);
        if (index->op != OP_CONSTANT || !ir_is_uniform(index) || index->lanes->bits)
            return true;
    }
    return false;
}

static bool may_see_null_object_change(const Pair *pair) {
    return pair->null_object &&
           (pair->has_unknown_calls || any_value(pair->given[SOURCE], moves_in_bounds, NULL)) &&
           any_value(pair->given[TARGET], needs_object, NULL);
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

/* The object of a function starts at its address, but prefix data may lie before that. */
static bool may_step_out_of_function(const Pair *pair) {
    const IrCase *subject = pair->given[SOURCE];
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

const BlindSpot blind_spots_of_objects[] = {
    {"the target has a local of no size, whose address may lie inside another object", may_see_empty_local,
     NULL},
    {"a callee may free an object, and make another at its address", may_see_address_reused, NULL},
    {"a pointer from inttoptr is moved, and may belong to either of two objects that touch",
     may_step_back_into_object, NULL},
    {"an alloca of constant size may be freed by llvm.stackrestore", target_may_pop_local,
     source_may_pop_local},
    {"the target has `writable`, and null is a valid address", may_write_back_at_null, NULL},
    {"they differ if two objects overlap, which they cannot", NULL, rests_on_overlap},
    {"a local may lie at null where that is a valid address", may_have_local_at_null, NULL},
    {"where null is a valid address, an object there may have been freed, or be made or freed by a callee",
     may_see_null_object_change, NULL},
    {"a pointer may step back from a function, to data that lies before it", may_step_out_of_function, NULL},
    {0},
};
