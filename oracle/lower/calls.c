/* Lowering calls: indirect and variadic ones, arguments that are passed by value, and recursion. */
#include "oracle/lower/steps.h"

enum { RECURSION_DEPTH = 4, MOST_UNFOLDED_INSTRUCTIONS = 50000 };

static const IrAttributes *parameter_attributes(const IrFunction *callee, unsigned index) {
    return index < callee->argument_count ? ir_attributes(ir_value(callee, index)) : &ir_no_attributes;
}

/* The callee is given a copy. That is a local which even a tail call may access. */
static void pass_copy(IrBuilder *builder, IrRef call, unsigned operand, const IrAttributes *byval) {
    IrFunction *function = builder->function;
    const IrLayout *layout = &function->owner->layout;
    IrRef original = ir_value(function, call)->operands[operand];
    IrRef copy = ir_build_local(builder, *byval->pointee,
                                byval->alignment ? byval->alignment : ir_alignment(layout, *byval->pointee));
    ir_value(function, copy)->flags = IR_IMPLICIT;
    IR_BUILD(builder, OP_MEMCPY, (IrType){0}, copy,
             lower_build_checked(builder, original, &(IrAttributes){.alignment = byval->alignment}),
             ir_add_number(function, ir_integer(layout->pointer_width),
                           ir_allocation_size(layout, *byval->pointee)));
    ir_value(function, call)->operands[operand] = copy;
}

/* How many bytes the call says are dereferenceable is taken to speak of the operand, and not of the copy. */
static void check_original(Lowering *lowering, IrBuilder *builder, IrRef ref, unsigned operand) {
    const IrRows rows = ROWS_OF(DEREFERENCEABLE) | ROWS_OF(OR_NULL);
    IrValue call = *ir_value(builder->function, ref);
    const IrAttributes *given = ir_operand_attributes(&call, operand);
    if (!given->dereferenceable && !given->dereferenceable_or_null)
        return;
    call.operands[operand] =
        lower_build_checked(builder, call.operands[operand],
                            &(IrAttributes){.dereferenceable = given->dereferenceable,
                                            .dereferenceable_or_null = given->dereferenceable_or_null});
    ir_drop_attributes(&call.operand_attributes[operand], rows);
    ledger_discharge(lowering->ledger, call.origin, SLOT_FIRST_OPERAND + operand, rows);
}

static bool pass_by_value(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue call = *ir_value(builder->function, ref);
    const IrFunction *callee = ir_callee(builder->function, &call);
    for (unsigned i = 0; i < call.operand_count; i++) {
        const IrAttributes *declared = parameter_attributes(callee, i);
        if (!(call_operand_marks(builder->function, &call, i) & IR_BYVAL))
            continue;
        if (callee->blocks.count && !(declared->marks & IR_BYVAL) && i < callee->argument_count)
            return FAIL(lowering->error, "byval on a call of @%s, and not on its parameter", callee->name);
        check_original(lowering, builder, ref, i);
        if (!callee->blocks.count || call.flags & IR_TAIL) /* a definition makes a copy too */
            pass_copy(builder, ref, i,
                      ir_operand_attributes(&call, i)->marks & IR_BYVAL ? ir_operand_attributes(&call, i)
                                                                        : declared);
    }
    return true;
}

/* The caller answers for the room that an unknown callee returns its result in. */
static void check_room_for_result(IrBuilder *builder, IrRef ref) {
    IrValue call = *ir_value(builder->function, ref);
    const IrFunction *callee = ir_callee(builder->function, &call);
    const IrLayout *layout = &builder->function->owner->layout;
    for (unsigned i = 0; !callee->blocks.count && i < call.operand_count; i++) {
        const IrAttributes *room = ir_operand_attributes(&call, i)->marks & IR_SRET
                                       ? ir_operand_attributes(&call, i)
                                       : parameter_attributes(callee, i);
        if (room->marks & IR_SRET)
            call.operands[i] = lower_build_checked(
                builder, call.operands[i],
                &(IrAttributes){.alignment =
                                    room->alignment ? room->alignment : ir_alignment(layout, *room->pointee),
                                .dereferenceable = ir_store_size(layout, *room->pointee)});
    }
}

/* The declaration's parameters belong to the operands from `first` on. */
static void give_exact_declaration(IrFunction *caller, IrRef call, const char *name, unsigned first) {
    IrFunction *exact = lower_copy_callee(caller, call, name, first);
    if (strcmp(name, LOWER_INDIRECT) == 0) {
        ir_edit_attributes(exact, 0)->marks =
            IR_NOUNDEF | IR_NO_READ | IR_NO_WRITE | IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE |
            (ir_find_global(caller->owner, LOWER_NULL_OBJECT) ? 0 : IR_NONNULL);
        ir_value(caller, call)->flags |= IR_FOLDABLE;
    }
}

/* Where the source makes indirect calls, the target may have resolved some. So a call of a declaration whose
 * address is known becomes an indirect call of that address. */
static bool may_be_called_indirectly(const Pair *pair, const IrFunction *callee) {
    return ir_find_function(pair->given[SOURCE], IR_INDIRECT) && !ir_is_builtin(callee) &&
           (ir_find_global(pair->given[SOURCE], callee->name) ||
            ir_find_global(pair->given[TARGET], callee->name));
}

static void call_by_address(IrFunction *caller, IrRef ref) {
    IrCase *subject = caller->owner;
    uint32_t callee = ir_value(caller, ref)->immediate;
    const char *name = subject->functions.items[callee]->name;
    if (!ir_find_global(subject, name))
        VEC_PUSH(subject->arena, &subject->globals,
                 (IrGlobal){name, callee + 1, ir_integer(8), .constant = true});
    IrRef address = ir_add_value(
        caller, (IrValue){.op = OP_GLOBAL,
                          .type = ir_pointer(&subject->layout),
                          .immediate = (uint32_t)(ir_find_global(subject, name) - subject->globals.items)});
    IrValue *call = ir_value(caller, ref);
    IrRef *operands = ARENA_NEW(subject->arena, IrRef, call->operand_count + 1);
    IrAttributes *attributes = ARENA_NEW(subject->arena, IrAttributes, call->operand_count + 1);
    operands[0] = address;
    for (unsigned i = 0; i < call->operand_count; i++) {
        operands[i + 1] = call->operands[i];
        attributes[i + 1] = *ir_operand_attributes(call, i);
    }
    call->operands = operands;
    call->operand_attributes = attributes;
    call->operand_count++;
    give_exact_declaration(caller, ref, LOWER_INDIRECT, 1);
}

static bool lower_call(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    if (ir_value(function, ref)->op != OP_CALL)
        return true;
    if (!pass_by_value(lowering, builder, ref))
        return false;
    const IrFunction *callee = ir_callee(function, ir_value(function, ref));
    if (strcmp(callee->name, IR_INDIRECT) == 0)
        give_exact_declaration(function, ref, LOWER_INDIRECT, 0);
    else if (!callee->blocks.count && may_be_called_indirectly(lowering->pair, callee))
        call_by_address(function, ref);
    else if (!callee->blocks.count && callee->is_variadic)
        give_exact_declaration(function, ref, callee->name, 0);
    check_room_for_result(builder, ref);
    return true;
}

bool lower_calls(Lowering *lowering) {
    return lower_each_instruction(lowering, lower_call);
}

/* A search of the call graph. A call that leads back to a function that is open gets an immediate past the
 * case's functions, as if there were a second set of them. */
typedef struct {
    IrCase *subject;
    uint32_t count;
    enum { UNSEEN, OPEN, CLOSED } * visits;
} CallSearch;

/* Returns whether a call within it leads back to a function that is open. */
static bool mark_back_calls(CallSearch *search, uint32_t index) {
    const IrFunction *function = search->subject->functions.items[index];
    bool leads_back = false;
    search->visits[index] = OPEN;
    for (IrValue *call = function->values.items; call < function->values.items + function->values.count;
         call++) {
        if (call->op != OP_CALL || search->visits[call->immediate] == CLOSED)
            continue;
        if (search->visits[call->immediate] == UNSEEN) {
            leads_back |= mark_back_calls(search, call->immediate);
            continue;
        }
        call->immediate += search->count;
        leads_back = true;
    }
    search->visits[index] = CLOSED;
    return leads_back;
}

/* Does a chain of calls lead from that function to the goal? */
static bool leads_to(const IrCase *subject, uint32_t from, uint32_t goal, bool *is_seen) {
    const IrFunction *function = subject->functions.items[from];
    for (const IrValue *call = function->values.items; call < function->values.items + function->values.count;
         call++) {
        if (call->op != OP_CALL || is_seen[call->immediate])
            continue;
        is_seen[call->immediate] = true;
        if (call->immediate == goal || leads_to(subject, call->immediate, goal, is_seen))
            return true;
    }
    return false;
}

static bool calls_with_norecurse(const IrFunction *function) {
    for (const IrValue *call = function->values.items; call < function->values.items + function->values.count;
         call++)
        if (call->op == OP_CALL && call->effects && call->effects->marks & IR_NORECURSE &&
            ir_callee(function, call)->blocks.count)
            return true;
    return false;
}

/* The copies for each depth would hide that such a function is entered again. */
static const IrFunction *find_broken_norecurse(const IrCase *subject) {
    for (uint32_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        if (function->blocks.count &&
            (function->effects.marks & IR_NORECURSE || calls_with_norecurse(function)) &&
            leads_to(subject, f, f, ARENA_NEW(subject->arena, bool, subject->functions.count)))
            return function;
    }
    return NULL;
}

static void cut_call(IrFunction *function, IrRef ref) {
    IrType type = ir_value(function, ref)->type;
    lower_build_bound(&(IrBuilder){function, ir_places(function, function->owner->arena)[ref]},
                      ir_add_number(function, ir_integer(1), 0));
    ir_forward(function, ref,
               type.kind == IR_VOID ? IR_NONE
                                    : ir_add_uniform(function, type, (IrLane){.state = LANE_POISON}));
}

/* Every function is copied for each depth, and a call that leads back goes to the copy for the next. */
bool lower_recursion(Lowering *lowering) {
    IrCase *subject = lowering->subject;
    ir_tidy(subject, IR_KEEP_UNUSED);
    uint32_t count = (uint32_t)subject->functions.count;
    CallSearch search = {subject, count, arena_alloc(subject->arena, count, sizeof *search.visits)};
    const IrFunction *breaker = find_broken_norecurse(subject);
    if (breaker)
        return FAIL(lowering->error, "norecurse on a function that recurses through @%s", breaker->name);
    if (!mark_back_calls(&search, 0))
        return true;
    uint32_t depth =
        RECURSION_DEPTH * ir_instruction_count(subject) > MOST_UNFOLDED_INSTRUCTIONS ? 1 : RECURSION_DEPTH;
    if (depth < RECURSION_DEPTH)
        lowering->pair->doubt = "a recursive function is too large to be followed into itself";
    for (uint32_t f = count; f < depth * count; f++)
        ir_copy_function(subject->functions.items[f % count], subject);
    for (uint32_t f = 0; f < depth * count; f++) {
        IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            IrValue *call = ir_value(function, ref);
            if (call->op == OP_CALL && (call->immediate += f - (f % count)) >= depth * count)
                cut_call(function, ref);
        }
        ir_apply_forwards(function);
    }
    return true;
}
