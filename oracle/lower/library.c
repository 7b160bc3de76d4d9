/* Calls of the C library. LLVM folds them by what they do, so none can stand for just any function. */
#include "compiler/module.h"
#include "oracle/lower/library_facts.h"
#include "oracle/lower/steps.h"
#include "oracle/predicates.h"

extern const char library_definitions[]; /* library.ll */

/* Those that are one of our operations. Each also comes with the suffix f. */
static const struct {
    const char *name;
    IrOp op;
    bool sets_errno;
} operations[] = {
    {"fabs", OP_FABS, false},
    {"copysign", OP_COPYSIGN, false},
    {"floor", OP_FLOOR, false},
    {"ceil", OP_CEIL, false},
    {"trunc", OP_FTRUNC, false},
    {"round", OP_ROUND, false},
    {"roundeven", OP_ROUNDEVEN, false},
    {"rint", OP_RINT, false},
    {"nearbyint", OP_NEARBYINT, false},
    {"fmin", OP_MINNUM, false},
    {"fmax", OP_MAXNUM, false},
    {"sqrt", OP_SQRT, true},
    {"fmod", OP_FREM, true},
};

/* Those that the evaluator can follow as calls. Any other is rough. */
static const struct {
    const char *names;
    IrFlags flags;
    unsigned strings; /* a bit for each parameter that must point to something */
} calls[] = {
    {"malloc calloc _Znwm _Znam _Znwj _Znaj", IR_ALLOCATES, 0},
    {"free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj", IR_FREES, 0},
    {"printf puts", IR_FOLDABLE, 1},
    {"fputs", IR_FOLDABLE, 1},
    {"fprintf", IR_FOLDABLE, 2},
    {"putchar putc fputc fflush perror getchar exit _Exit abort __assert_fail __stack_chk_fail", IR_FOLDABLE,
     0},
};

static bool has_operation(const IrCase *subject, IrOp op, IrFlags flags) {
    for (size_t f = 0; f < subject->functions.count; f++)
        for (IrRef ref = 0; ref < subject->functions.items[f]->values.count; ref++)
            if (ir_value(subject->functions.items[f], ref)->op == op &&
                ir_value(subject->functions.items[f], ref)->flags & flags)
                return true;
    return false;
}

/* Of two zeros, fmin and fmax may give either. LLVM turns them into an intrinsic with nsz, which allows more,
 * but it is not known to make use of that. */
static IrRef allow_either_zero(Lowering *lowering, IrBuilder *builder, IrRef result) {
    IrValue *operation = ir_value(builder->function, result);
    IrType type = operation->type;
    if (operation->flags & IR_NSZ)
        return result;
    if (lowering->side == SOURCE && has_operation(lowering->other, operation->op, IR_NSZ)) {
        operation->flags |= IR_NSZ;
        lowering->pair->doubt =
            "fmin or fmax has become an intrinsic with nsz, which may change the sign of any zero";
        return result;
    }
    lowering->pair->repeats_operand = true;
    IrRef are_equal =
        ir_with_immediate(builder, IR_BUILD(builder, OP_FCMP, ir_integer(1), 0, 1), IR_IF_EQUAL);
    ir_value(builder->function, are_equal)->flags =
        ir_value(builder->function, result)->flags & (IR_NNAN | IR_NINF);
    IrRef either = IR_BUILD(builder, OP_SELECT, type, ir_build_choice(builder, ir_integer(1)), 0, 1);
    return IR_BUILD(builder, OP_SELECT, type, are_equal, either, result);
}

/* The call gets a body of its own, which takes over its fast-math flags. */
static void define_as(Lowering *lowering, IrFunction *caller, IrRef ref, IrOp op) {
    IrValue *call = ir_value(caller, ref);
    IrFunction *callee = lower_copy_callee(caller, ref, ir_callee(caller, call)->name, 0);
    IrBuilder builder = {callee, {ir_add_block(callee), 0}};
    IrRef result = ir_build_list(&builder, op, call->type, (IrRef[]){0, 1}, call->operand_count);
    ir_value(callee, result)->flags = call->flags & IR_MATH_FLAGS;
    call->flags &= ~(IrFlags)IR_MATH_FLAGS;
    /* On an operation that only sets a sign, these speak of the operations around it. */
    IrRows of_rewriting = ROWS_OF(REASSOC) | ROWS_OF(ARCP) | ROWS_OF(CONTRACT) | ROWS_OF(AFN);
    ledger_discharge(lowering->ledger, call->origin, SLOT_WHOLE,
                     ROWS_OF(NSZ) | (op == OP_FABS || op == OP_COPYSIGN ? 0 : of_rewriting));
    if (op == OP_MINNUM || op == OP_MAXNUM)
        result = allow_either_zero(lowering, &builder, result);
    IR_BUILD(&builder, OP_RET, (IrType){0}, result);
}

static bool become_operation(Lowering *lowering, IrFunction *caller, IrRef ref) {
    const IrValue *call = ir_value(caller, ref);
    const char *name = ir_callee(caller, call)->name;
    for (size_t i = 0; i < COUNT_OF(operations) && call->type.kind == IR_FLOAT && !call->type.count; i++) {
        bool fits =
            string_starts_with(name, operations[i].name) && call->type.width >= 32 &&
            strcmp(name + strlen(operations[i].name), call->type.width == 32 ? "f" : "") == 0 &&
            call->operand_count == (ir_ops[operations[i].op].shape == SHAPE_BINARY ? 2U : 1U) &&
            (!operations[i].sets_errno || (call_promises(caller, call).forbidden & IR_WRITES) == IR_WRITES);
        for (unsigned k = 0; fits && k < call->operand_count; k++)
            fits = ir_type_equal(ir_operand(caller, call, k)->type, call->type);
        if (fits) {
            define_as(lowering, caller, ref, operations[i].op);
            return true;
        }
    }
    return false;
}

/* LLVM turns strcmp into a memcmp that reads past the string's end, where a byte may be poison. */
static bool may_stand_for_strcmp(const Lowering *lowering, const char *name) {
    const IrCase *const *given = lowering->pair->given;
    return lowering->side == TARGET && string_in_list(name, "memcmp bcmp") &&
           count_values(given[SOURCE], calls_one_of, "strcmp strncmp") >
               count_values(given[TARGET], calls_one_of, "strcmp strncmp");
}

static bool has_allocator_form(const IrFunction *callee, IrFlags flags) {
    bool fits = callee->argument_count && callee->result.kind == (flags & IR_FREES ? IR_VOID : IR_POINTER) &&
                (flags & IR_FREES || callee->argument_count == 1U + (strcmp(callee->name, "calloc") == 0));
    for (IrRef ref = 0; fits && ref < callee->argument_count; ref++)
        fits = ir_value(callee, ref)->type.kind == (flags & IR_FREES && !ref ? IR_POINTER : IR_INTEGER);
    return fits;
}

static IrFlags prepare_listed(IrFunction *callee) {
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (!string_in_list(callee->name, calls[i].names) ||
            (calls[i].flags != IR_FOLDABLE && !has_allocator_form(callee, calls[i].flags)))
            continue;
        for (IrRef ref = 0; ref < callee->argument_count; ref++) {
            IrAttributes *promised = ir_edit_attributes(callee, ref);
            promised->marks |= calls[i].flags == IR_FOLDABLE ? 0 : IR_NOUNDEF;
            if (calls[i].strings >> ref & 1 && ir_value(callee, ref)->type.kind == IR_POINTER &&
                !promised->dereferenceable)
                promised->dereferenceable = 1;
        }
        return calls[i].flags;
    }
    return IR_ROUGH;
}

/* Of two calls, are the globals among their operands the same? */
static bool pass_same_globals(const IrFunction *caller, const IrValue *call, const IrFunction *other_caller,
                              const IrValue *other) {
    bool same = call->operand_count == other->operand_count;
    for (unsigned i = 0; same && i < call->operand_count; i++) {
        const IrValue *ours = ir_operand(caller, call, i);
        const IrValue *theirs = ir_operand(other_caller, other, i);
        same = ours->op != OP_GLOBAL ||
               (theirs->op == OP_GLOBAL &&
                strcmp(caller->owner->globals.items[ours->immediate].name,
                       other_caller->owner->globals.items[theirs->immediate].name) == 0);
    }
    return same;
}

/* Other strings may print the same text, and a call with an empty one may be dropped. */
static bool prints_other_strings(const Lowering *lowering, const IrFunction *caller, const IrValue *call) {
    for (size_t f = 0; f < lowering->other->functions.count; f++) {
        const IrFunction *function = lowering->other->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++)
            if (value->op == OP_CALL &&
                strcmp(ir_callee(function, value)->name, ir_callee(caller, call)->name) == 0 &&
                pass_same_globals(caller, call, function, value))
                return false;
    }
    return string_in_list(ir_callee(caller, call)->name, "printf fprintf puts fputs perror");
}

/* Only the low byte counts, but what is promised of the operand is promised of all of it. */
static void pass_low_byte(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    const IrRows ranges = ROWS_OF(RANGE);
    IrFunction *function = builder->function;
    IrValue call = *ir_value(function, ref);
    IrAttributes *declared =
        ir_edit_attributes(lower_copy_callee(function, ref, ir_callee(function, &call)->name, 0), 0);
    IrRef character = lower_build_checked(builder, call.operands[0], declared);
    ir_drop_attributes(declared, ranges);
    if (call.operand_attributes) {
        character = lower_build_checked(builder, character, call.operand_attributes);
        ir_drop_attributes(call.operand_attributes, ranges);
    }
    ledger_discharge(lowering->ledger, call.origin, SLOT_FIRST_OPERAND, ranges);
    ledger_discharge_declared(lowering->ledger, call.origin, SLOT_FIRST_OPERAND, ranges);
    IrType type = ir_type_of(builder, character);
    call.operands[0] = IR_BUILD(builder, OP_AND, type, character, ir_add_number(function, type, UINT8_MAX));
}

/* What malloc gives suits any object of that size. */
static void align_allocation(IrFunction *function, IrRef ref) {
    const IrValue *size = ir_operand(function, ir_value(function, ref), 0);
    unsigned word = function->owner->layout.pointer_alignment;
    if (size->op == OP_CONSTANT && size->lanes->bits >= word &&
        ir_attributes(ir_value(function, ref))->alignment < word)
        ir_edit_attributes(function, ref)->alignment = word;
}

static void prepare_call(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    IrValue *call = ir_value(function, ref);
    IrFunction *callee = ir_callee(function, call);
    call->flags |= prepare_listed(callee) | (prints_other_strings(lowering, function, call) ? IR_ROUGH : 0);
    if (call->flags & IR_ALLOCATES && strcmp(callee->name, "malloc") == 0)
        align_allocation(function, ref);
    if (string_in_list(callee->name, "putchar putc fputc") && call->operand_count &&
        ir_operand(function, call, 0)->type.kind == IR_INTEGER)
        pass_low_byte(lowering, builder, ref);
}

static bool lower_library_call(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue *call = ir_value(builder->function, ref);
    IrFunction *callee = call->op == OP_CALL ? ir_callee(builder->function, call) : NULL;
    if (callee && callee->is_library && callee->blocks.count)
        call->flags |= may_stand_for_strcmp(lowering, callee->name) ? IR_ROUGH : 0;
    else if (callee && callee->is_library && !become_operation(lowering, builder->function, ref))
        prepare_call(lowering, builder, ref);
    else if (callee && !callee->is_library && !callee->internal &&
             ir_names_library_function(callee->name, lowering->subject->arena))
        call->flags |= IR_ROUGH; /* LLVM may go by the name rather than by the body */
    return true;
}

static void drop_from_signature(IrFunction *function, unsigned slot, IrRows rows) {
    if (slot == SLOT_WHOLE)
        ir_drop_effects(&function->effects, rows, function->owner->arena);
    else if (rows)
        ir_drop_attributes(slot == SLOT_RESULT ? &function->result_attributes
                                               : ir_edit_attributes(function, slot - SLOT_FIRST_OPERAND),
                           rows);
}

/* A body needs no facts, and is held to the rest. An unknown function is taken at its word, so it keeps only
 * what the source says too. Our facts may be too few, so what it loses is a doubt in the ledger, and refutes
 * nothing. */
static void check_declaration(const Lowering *lowering, IrFunction *declared, bool gets_body) {
    const IrFunction *twin = ir_find_function(lowering->other, declared->name);
    twin = twin && twin->is_library && ir_same_signature(declared, twin) ? twin : NULL;
    for (unsigned slot = 0; slot < SLOT_FIRST_OPERAND + declared->argument_count; slot++) {
        IrHolder holder = holder_in_signature(declared, slot);
        IrRows dropped = 0;
        for (IrRows rows = ir_rows_on(holder) & ir_rows_with_role(ROLE_PROMISE); rows;) {
            IrRow row = ir_take_row(&rows);
            bool is_true = library_row_is_true(declared, slot, holder, row);
            bool is_gained = !lowering->pair->shares_declarations && lowering->side == TARGET &&
                             !(twin && ir_row_is_implied(holder_in_signature(twin, slot), holder, row,
                                                         declared->owner->arena));
            bool binds_body =
                row == ROW_NOALIAS && twin &&
                ir_row_is_implied(holder_in_signature(twin, slot), holder, row, declared->owner->arena);
            dropped |= (IrRows)(gets_body ? is_true && !binds_body : is_gained && !is_true) << row;
        }
        drop_from_signature(declared, slot, dropped);
    }
    /* A body allows operands that overlap wholly. Only a source that calls the function too vouches for them.
     */
    if (gets_body && !twin && lowering->side == TARGET && string_ends_with(declared->name, "cpy"))
        lowering->pair->doubt = "the target newly calls a library function whose operands must not overlap";
    if (!gets_body)
        library_add_facts(declared, twin);
}

/* Only the one definition is parsed. NULL if there is none. */
static const IrCase *definition_of(const char *name, Arena *arena) {
    const char *start = strstr(library_definitions, string_format(arena, " @%s(", name));
    if (!start)
        return NULL;
    while (start[-1] != '\n')
        start--;
    Text text =
        text_view(arena_substring(arena, start, (size_t)(strstr(start, "\n}") + strlen("\n}") - start)));
    Error error = {.arena = arena};
    Module *module = module_parse("library.ll", &text, &error);
    const IrCase *defined = module ? module_import(module, name, "", arena, &error) : NULL;
    module_free(module);
    return defined;
}

/* The body keeps what the declaration promised. */
static void define(IrFunction *declared, IrFunction *body) {
    IrCase *owner = declared->owner;
    for (IrRef ref = 0; ref < declared->argument_count; ref++) {
        unsigned own = ir_attributes(ir_value(body, ref))->marks;
        *ir_edit_attributes(body, ref) = *ir_attributes(ir_value(declared, ref));
        ir_edit_attributes(body, ref)->marks |= own;
    }
    body->result_attributes = declared->result_attributes;
    body->effects = declared->effects;
    *declared = *body;
    declared->owner = owner;
    declared->is_library = true;
}

static bool has_hint(const IrEffects *effects, const char *hint) {
    const char *found = effects && effects->hints ? strstr(effects->hints, hint) : NULL;
    while (found && !(found[-1] == ' ' && strchr(" =", found[strlen(hint)]))) /* a value changes nothing */
        found = strstr(found + 1, hint);
    return found;
}

/* Does any call of it stand for an unknown function, rather than for the library's? */
static bool is_called_as_unknown(const IrFunction *callee) {
    const IrCase *subject = callee->owner;
    const char *own_hint = string_format(subject->arena, "\"no-builtin-%s\"", callee->name);
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *caller = subject->functions.items[f];
        for (const IrValue *call = caller->values.items; call < caller->values.items + caller->values.count;
             call++)
            if (call->op == OP_CALL && ir_callee(caller, call) == callee &&
                !has_hint(call->effects, "builtin") &&
                (has_hint(call->effects, "nobuiltin") || has_hint(&callee->effects, "nobuiltin") ||
                 has_hint(&caller->effects, "\"no-builtins\"") || has_hint(&caller->effects, own_hint)))
                return true;
    }
    return false;
}

bool lower_library_calls(Lowering *lowering) {
    for (size_t f = 1; f < lowering->subject->functions.count; f++) {
        IrFunction *function = lowering->subject->functions.items[f];
        function->is_library =
            function->is_library && !is_called_as_unknown(function) && !library_is_mistyped(function);
        if (!function->is_library)
            continue;
        const IrFunction *twin =
            lowering->side == TARGET ? ir_find_function(lowering->other, function->name) : NULL;
        if (twin && is_called_as_unknown(twin))
            lowering->pair->doubt = "the target takes a function for the library's that the source does not";
        const IrCase *defined =
            function->is_variadic ? NULL : definition_of(function->name, lowering->subject->arena);
        bool gets_body = defined && ir_same_signature(function, ir_entry(defined));
        check_declaration(lowering, function, gets_body);
        if (gets_body)
            define(function, ir_entry(defined));
    }
    return lower_each_instruction(lowering, lower_library_call);
}
