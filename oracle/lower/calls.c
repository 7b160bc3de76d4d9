/* Lowering calls: indirect and variadic ones, arguments that are passed by value, and recursion. */
#include "ir/aliasing.h"
#include "oracle/lower/steps.h"

enum { RECURSION_DEPTH = 4, MOST_UNFOLDED_INSTRUCTIONS = 50000 };

static const IrAttributes *parameter_attributes(const IrFunction *callee, unsigned index) {
    return index < callee->argument_count ? ir_attributes(ir_value(callee, index)) : &ir_no_attributes;
}

/* The callee is given a copy, which may be one of its caller's locals. */
static void pass_copy(IrBuilder *builder, IrRef call, unsigned operand, const IrAttributes *byval) {
    IrFunction *function = builder->function;
    const IrLayout *layout = &function->owner->layout;
    IrRef copy = ir_build_local(builder, *byval->pointee,
                                byval->alignment ? byval->alignment : ir_alignment(layout, *byval->pointee));
    IR_BUILD(builder, OP_MEMCPY, (IrType){0}, copy, ir_value(function, call)->operands[operand],
             ir_add_number(function, ir_integer(layout->pointer_width),
                           ir_allocation_size(layout, *byval->pointee)));
    ir_value(function, call)->operands[operand] = copy;
}

static bool pass_by_value(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue call = *ir_value(builder->function, ref);
    const IrFunction *callee = ir_callee(builder->function, &call);
    for (unsigned i = 0; i < call.operand_count; i++) {
        const IrAttributes *declared = parameter_attributes(callee, i);
        if (!(call_operand_marks(builder->function, &call, i) & IR_BYVAL))
            continue;
        ir_value(builder->function, ref)->flags &= ~(IrFlags)IR_TAIL;
        if (!callee->blocks.count)
            pass_copy(builder, ref, i,
                      ir_operand_attributes(&call, i)->marks & IR_BYVAL ? ir_operand_attributes(&call, i)
                                                                        : declared);
        else if (!(declared->marks & IR_BYVAL) && i < callee->argument_count)
            return FAIL(lowering->error, "byval on a call of @%s, and not on its parameter", callee->name);
    }
    return true;
}

/* The declaration's parameters belong to the operands from `first` on. */
static void give_exact_declaration(IrFunction *caller, IrRef call, const char *name, unsigned first) {
    const IrFunction *general = ir_callee(caller, ir_value(caller, call));
    IrFunction *exact = lower_make_callee(caller, call, name);
    exact->is_library = general->is_library;
    exact->convention = general->convention;
    exact->effects = general->effects;
    exact->result_attributes = general->result_attributes;
    for (IrRef ref = 0; ref < general->argument_count; ref++)
        ir_value(exact, first + ref)->attributes = ir_value(general, ref)->attributes;
    if (strcmp(name, LOWER_INDIRECT) == 0) {
        ir_edit_attributes(exact, 0)->marks =
            IR_NOUNDEF | IR_NONNULL | IR_NO_READ | IR_NO_WRITE | IR_NO_CAPTURE | IR_NO_ADDRESS_CAPTURE;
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

/* Does LLVM know more of the call than the evaluator does? */
static bool has_hidden_promise(const Lowering *lowering, const IrFunction *caller, const IrValue *call) {
    const IrFunction *callee = ir_callee(caller, call);
    bool hides = (callee->result_attributes.marks | ir_attributes(call)->marks) & IR_NOALIAS;
    for (unsigned i = 0; i < call->operand_count; i++)
        hides |= ir_operand_attributes(call, i)->initialized_count ||
                 (!callee->blocks.count && parameter_attributes(callee, i)->initialized_count);
    if (callee->blocks.count)
        return hides && lowering->side == SOURCE;
    return hides || ir_find_trait(&callee->effects, " alloc") || ir_find_trait(call->effects, " alloc") ||
           ir_find_trait(&callee->effects, "errnomem") || ir_find_trait(call->effects, "errnomem");
}

static bool has_scoped_unknown_call(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++)
            if (value->op == OP_CALL && ir_has_alias_metadata(value) &&
                !ir_callee(function, value)->blocks.count && !ir_is_builtin(ir_callee(function, value)))
                return true;
    }
    return false;
}

/* As one that is available_externally does, once the optimizer has looked at it and let it go. */
static bool has_body_on_one_side(const Pair *pair, const char *name) {
    const IrFunction *before = ir_find_function(pair->given[SOURCE], name);
    const IrFunction *after = ir_find_function(pair->given[TARGET], name);
    return before && after && !before->blocks.count != !after->blocks.count;
}

/* Only an unknown callee is given the operands that have no parameter. */
static bool reads_variable_arguments(const Lowering *lowering, const IrFunction *callee) {
    const IrFunction *given =
        callee->is_variadic ? ir_find_function(lowering->pair->given[lowering->side], callee->name) : NULL;
    for (IrRef ref = 0; given && ref < given->values.count; ref++)
        if (ir_value(given, ref)->op == OP_CALL &&
            string_starts_with(ir_callee(given, ir_value(given, ref))->name, "llvm.va_start"))
            return true;
    return false;
}

static bool lower_call(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    IrValue *call = ir_value(function, ref);
    if (call->op != OP_CALL)
        return true;
    IrFunction *callee = ir_callee(function, call);
    if (call->immediate &&
        (has_body_on_one_side(lowering->pair, callee->name) || reads_variable_arguments(lowering, callee))) {
        callee->blocks.count = 0;
        callee->values.count = callee->argument_count;
        call->flags |= IR_ROUGH;
    }
    if (!(call->flags & (IR_ALLOCATES | IR_FREES | IR_FOLDABLE)) &&
        has_hidden_promise(lowering, function, call))
        call->flags |= IR_ROUGH;
    if (!call->immediate && reads_variable_arguments(lowering, callee))
        return FAIL(lowering->error, "recursion into a function that reads variable arguments");
    if (strcmp(callee->name, IR_INDIRECT) == 0)
        give_exact_declaration(function, ref, LOWER_INDIRECT, 0);
    else if (!callee->blocks.count && may_be_called_indirectly(lowering->pair, callee))
        call_by_address(function, ref);
    else if (!callee->blocks.count && callee->is_variadic)
        give_exact_declaration(function, ref, callee->name, 0);
    return pass_by_value(lowering, builder, ref);
}

bool lower_calls(Lowering *lowering) {
    if (lowering->side == TARGET && has_scoped_unknown_call(lowering->subject))
        lowering->pair->doubt =
            "a call of an unknown function has metadata on aliasing, which it is not held to";
    return lower_each_instruction(lowering, lower_call);
}

/* A search of the call graph. A call that leads back to a function that is open gets an immediate past the
 * case's functions, as if there were a second set of them. */
typedef struct {
    IrCase *subject;
    uint32_t count;
    enum { UNSEEN, OPEN, CLOSED } * visits;
    const char *breaker; /* a function that may recurse, though it is norecurse */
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
        if ((function->effects.marks | ir_callee(function, call)->effects.marks) & IR_NORECURSE)
            search->breaker = function->name;
        call->immediate += search->count;
        leads_back = true;
    }
    search->visits[index] = CLOSED;
    return leads_back;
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
    CallSearch search = {subject, count, arena_alloc(subject->arena, count, sizeof *search.visits), NULL};
    if (!mark_back_calls(&search, 0))
        return true;
    if (search.breaker)
        return FAIL(lowering->error, "norecurse on a function that recurses through @%s", search.breaker);
    uint32_t depth =
        RECURSION_DEPTH * ir_instruction_count(subject) > MOST_UNFOLDED_INSTRUCTIONS ? 1 : RECURSION_DEPTH;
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
