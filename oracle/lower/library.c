/* Calls of the C library. LLVM folds them by what they do, so none can stand for just any function. */
#include "compiler/module.h"
#include "oracle/lower/steps.h"

extern const char library_definitions[]; /* library.ll */

/* Those that are one of our operations. Each also comes with the suffix f. */
static const struct {
    const char *name;
    IrOp op;
    IrFlags flags;
    bool sets_errno;
} operations[] = {
    {"fabs", OP_FABS, 0, false},
    {"copysign", OP_COPYSIGN, 0, false},
    {"floor", OP_FLOOR, 0, false},
    {"ceil", OP_CEIL, 0, false},
    {"trunc", OP_FTRUNC, 0, false},
    {"round", OP_ROUND, 0, false},
    {"roundeven", OP_ROUNDEVEN, 0, false},
    {"rint", OP_RINT, 0, false},
    {"nearbyint", OP_NEARBYINT, 0, false},
    {"fmin", OP_MINNUM, IR_NSZ, false},
    {"fmax", OP_MAXNUM, IR_NSZ, false},
    {"sqrt", OP_SQRT, 0, true},
    {"fmod", OP_FREM, 0, true},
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

static bool become_operation(IrFunction *caller, IrValue *call) {
    const char *name = ir_callee(caller, call)->name;
    for (size_t i = 0; i < COUNT_OF(operations) && call->type.kind == IR_FLOAT && !call->type.count; i++) {
        bool fits =
            string_starts_with(name, operations[i].name) &&
            strcmp(name + strlen(operations[i].name), call->type.width == 32 ? "f" : "") == 0 &&
            call->operand_count == (ir_ops[operations[i].op].shape == SHAPE_BINARY ? 2U : 1U) &&
            !(call->flags & IR_INVOKED) &&
            (!operations[i].sets_errno || (call_promises(caller, call).forbidden & IR_WRITES) == IR_WRITES);
        for (unsigned k = 0; fits && k < call->operand_count; k++)
            fits = ir_type_equal(ir_operand(caller, call, k)->type, call->type);
        if (!fits)
            continue;
        call->op = operations[i].op;
        call->flags = (call->flags & IR_MATH_FLAGS) | operations[i].flags;
        call->immediate = 0;
        call->effects = NULL;
        return true;
    }
    return false;
}

static size_t count_calls(const IrCase *subject, const char *names) {
    size_t count = 0;
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++)
            count += value->op == OP_CALL && string_in_list(ir_callee(function, value)->name, names);
    }
    return count;
}

/* LLVM turns strcmp into a memcmp that reads past the string's end, where a byte may be poison. */
static bool may_stand_for_strcmp(const Lowering *lowering, const char *name) {
    const IrCase *const *given = lowering->pair->given;
    return lowering->side == TARGET && string_in_list(name, "memcmp bcmp") &&
           count_calls(given[SOURCE], "strcmp strncmp") > count_calls(given[TARGET], "strcmp strncmp");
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

/* Other strings may print the same text. */
static bool prints_new_strings(const Lowering *lowering, const IrFunction *caller, const IrValue *call) {
    for (size_t f = 0; lowering->side == TARGET && f < lowering->other->functions.count; f++) {
        const IrFunction *function = lowering->other->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++)
            if (value->op == OP_CALL &&
                strcmp(ir_callee(function, value)->name, ir_callee(caller, call)->name) == 0 &&
                pass_same_globals(caller, call, function, value))
                return false;
    }
    return lowering->side == TARGET &&
           string_in_list(ir_callee(caller, call)->name, "printf fprintf puts fputs perror");
}

static void prepare_call(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrFunction *function = builder->function;
    IrValue *call = ir_value(function, ref);
    IrFunction *callee = ir_callee(function, call);
    call->flags |= prepare_listed(callee) | (prints_new_strings(lowering, function, call) ? IR_ROUGH : 0);
    if (!string_in_list(callee->name, "putchar putc fputc") || !call->operand_count ||
        ir_operand(function, call, 0)->type.kind != IR_INTEGER)
        return;
    IrRef *character = call->operands; /* only its low byte counts */
    IrType type = ir_type_of(builder, *character);
    *character = IR_BUILD(builder, OP_AND, type, *character, ir_add_number(function, type, UINT8_MAX));
}

static bool lower_library_call(Lowering *lowering, IrBuilder *builder, IrRef ref) {
    IrValue *call = ir_value(builder->function, ref);
    IrFunction *callee = call->op == OP_CALL ? ir_callee(builder->function, call) : NULL;
    if (callee && callee->is_library && callee->blocks.count)
        call->flags |= may_stand_for_strcmp(lowering, callee->name) ? IR_ROUGH : 0;
    else if (callee && callee->is_library && !become_operation(builder->function, call))
        prepare_call(lowering, builder, ref);
    else if (callee && !callee->is_library && !callee->internal &&
             ir_names_library_function(callee->name, lowering->subject->arena))
        call->flags |= IR_ROUGH; /* LLVM may go by the name rather than by the body */
    return true;
}

static void add_promises(IrAttributes *ours, const IrAttributes *theirs) {
    ours->marks |=
        theirs->marks & ~(unsigned)(IR_HAS_RANGE | IR_BYVAL | IR_SRET | IR_ZEROEXT | IR_SIGNEXT | IR_INREG);
}

/* What LLVM has added to a declaration from its own knowledge of the library was true before. */
static void learn_from_other_side(IrFunction *declared, const IrCase *other) {
    const IrFunction *twin = ir_find_function(other, declared->name);
    if (!twin || !twin->is_library || !ir_same_signature(declared, twin))
        return;
    declared->effects.marks |= twin->effects.marks;
    declared->effects.forbidden |= twin->effects.forbidden;
    add_promises(&declared->result_attributes, &twin->result_attributes);
    for (IrRef ref = 0; ref < declared->argument_count; ref++)
        add_promises(ir_edit_attributes(declared, ref), ir_attributes(ir_value(twin, ref)));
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

/* The body keeps what the declaration promised of memory and pointers. */
static void define(IrFunction *declared) {
    IrCase *owner = declared->owner;
    const IrCase *defined = definition_of(declared->name, owner->arena);
    if (!defined || declared->is_variadic || !ir_same_signature(declared, ir_entry(defined)))
        return;
    IrFunction *body = ir_entry(defined);
    for (IrRef ref = 0; ref < declared->argument_count; ref++)
        ir_edit_attributes(body, ref)->marks |= ir_attributes(ir_value(declared, ref))->marks & IR_NOUNDEF;
    *declared = *body;
    declared->owner = owner;
    declared->is_library = true;
}

static bool has_hint(const IrEffects *effects, const char *hint) {
    return effects && effects->hints && string_in_list(hint, effects->hints + strlen(" "));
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
        function->is_library = function->is_library && !is_called_as_unknown(function);
        if (!function->is_library)
            continue;
        learn_from_other_side(function, lowering->other);
        define(function);
    }
    return lower_each_instruction(lowering, lower_library_call);
}
