/* Families and sets of operations. */
#include "triage/operations.h"

#include "ir/print.h"

static const struct {
    IrOp first, last;
    const char *name;
} families[] = {
    {OP_ADD, OP_SUB, "add"},
    {OP_UDIV, OP_SDIV, "div"},
    {OP_UREM, OP_SREM, "rem"},
    {OP_SHL, OP_ASHR, "shift"},
    {OP_AND, OP_OR, "logic"},
    {OP_ZEXT, OP_SEXT, "ext"},
    {OP_SMIN, OP_UMAX, "minmax"},
    {OP_CTLZ, OP_CTTZ, "count-zeros"},
    {OP_FSHL, OP_FSHR, "funnel-shift"},
    {OP_UADD_SAT, OP_SSUB_SAT, "saturate"},
    {OP_USHL_SAT, OP_SSHL_SAT, "shl.sat"},
    {OP_UCMP, OP_SCMP, "three-way"},
    {OP_UADD_OVERFLOW, OP_SMUL_OVERFLOW, "with.overflow"},
    {OP_REDUCE_ADD, OP_REDUCE_UMAX, "reduce"},
    {OP_FPTOUI, OP_FPTOSI, "fptoi"},
    {OP_UITOFP, OP_SITOFP, "itofp"},
    {OP_MINNUM, OP_MAXIMUMNUM, "fminmax"},
    {OP_FLOOR, OP_NEARBYINT, "round"},
    {OP_MEMCPY, OP_MEMMOVE, "memcpy"},
};

IrOp operation_family(IrOp op) {
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (op >= families[i].first && op <= families[i].last)
            return families[i].first;
    return op;
}

static const char *family_name(IrOp family) {
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (family == families[i].first)
            return families[i].name;
    return ir_op_short_name(family);
}

void op_set_add(OpSet *set, IrOp family) {
    set->words[family / 64] |= (uint64_t)1 << (family % 64);
}

OpSet operations_in(const IrCase *subject) {
    OpSet set = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            if (ir_is_instruction(value) && value->op != OP_RET)
                op_set_add(&set, operation_family(value->op));
        }
    }
    return set;
}

StringList op_set_names(const OpSet *set, Arena *arena) {
    StringList names = {0};
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        if ((set->words[op / 64] >> (op % 64)) & 1)
            VEC_PUSH(arena, &names, family_name(op));
    return names;
}

OpSet op_set_named(StringList names) {
    OpSet set = {0};
    for (size_t i = 0; i < names.count; i++)
        for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
            if (op == operation_family(op) && strcmp(names.items[i], family_name(op)) == 0)
                op_set_add(&set, op);
    return set;
}

bool op_set_includes(const OpSet *whole, const OpSet *part) {
    for (size_t i = 0; i < COUNT_OF(whole->words); i++)
        if (part->words[i] & ~whole->words[i])
            return false;
    return true;
}

/* The name of an intrinsic or a library function, without its prefix and its types; or NULL. */
static const char *builtin_called(const IrFunction *function, const IrValue *value, Arena *arena) {
    const IrFunction *callee = value->op == OP_CALL ? ir_callee(function, value) : NULL;
    if (!callee || !string_starts_with(callee->name, "llvm."))
        return callee && callee->is_library ? callee->name : NULL;
    StringList parts = string_split(arena, callee->name, ".");
    Text name = {.arena = arena};
    for (size_t i = 1; i < parts.count && (i == 1 || !strpbrk(parts.items[i], "0123456789")); i++)
        text_printf(&name, "%s%s", i > 1 ? "." : "", parts.items[i]);
    return text_string(&name);
}

const char *operations_in_words(const IrCase *subject, Arena *arena) {
    enum { MOST = 3 };
    const IrFunction *function = ir_entry(subject);
    bool seen[IR_OP_COUNT] = {[OP_RET] = true, [OP_BR] = true, [OP_EXTRACT_VALUE] = true};
    StringList names = {0};
    seen[OP_CALL] = ir_instruction_count(subject) > 2; /* it mostly just keeps a value alive */
    for (IrRef ref = (IrRef)function->values.count; ref-- && names.count < MOST;) {
        const IrValue *value = ir_value(function, ref);
        const char *builtin = builtin_called(function, value, arena);
        if (builtin && !strings_contain(names, builtin))
            VEC_PUSH(arena, &names, builtin);
        else if (!builtin && ir_is_instruction(value) && !seen[value->op])
            VEC_PUSH(arena, &names, ir_op_short_name(value->op));
        seen[value->op] |= !builtin;
    }
    Text text = text_of(arena, names.count ? names.items[0] : "a function that only returns");
    for (size_t i = 1; i < names.count; i++)
        text_printf(&text, i == 1 ? " of %s" : " and %s", names.items[i]);
    return text_string(&text);
}

const char *value_in_words(const IrFunction *function, IrRef ref, unsigned release, Arena *arena) {
    if (ir_value(function, ref)->type.kind == IR_VOID)
        return string_format(arena, "the %s", ir_op_short_name(ir_value(function, ref)->op));
    Text text = {.arena = arena};
    IrPrinter printer = ir_printer(&text, release);
    ir_printer_enter(&printer, function);
    ir_print_operand(&printer, ref);
    return text_string(&text);
}

const char *operation_name(const IrFunction *function, const IrValue *value, Arena *arena) {
    const char *builtin = builtin_called(function, value, arena);
    return builtin ? builtin : ir_op_short_name(value->op);
}
