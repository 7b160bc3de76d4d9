/* Naming a bug by its reduced rewrite: which operations go in and which come out, whatever their widths,
 * constants and order. Operations that one fold in LLVM usually handles together count as one family. */
#include "triage/triage.h"

static const struct {
    IrOp first, last;
    const char *name;
} families[] = {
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
};

/* The first operation of the family, and its name. */
static IrOp family_of(IrOp op, const char **name) {
    *name = ir_op_short_name(op);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (op >= families[i].first && op <= families[i].last) {
            *name = families[i].name;
            return families[i].first;
        }
    }
    return op;
}

OpSet triage_operations(const IrCase *subject) {
    OpSet set = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            const char *name = NULL;
            IrOp family = family_of(value->op, &name);
            if (ir_is_instruction(value) && value->op != OP_RET)
                set.words[family / 64] |= (uint64_t)1 << (family % 64);
        }
    }
    return set;
}

OpSet triage_operations_in(const char *signature, Arena *arena) {
    OpSet set = {0};
    const char *arrow = strstr(signature, " =>");
    const char *names = arena_substring(arena, signature, arrow ? (size_t)(arrow - signature) : 0);
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        const char *name = NULL;
        IrOp family = family_of(op, &name);
        set.words[family / 64] |= (uint64_t)string_in_list(name, names) << (family % 64);
    }
    return set;
}

bool op_set_includes(const OpSet *whole, const OpSet *part) {
    for (size_t i = 0; i < COUNT_OF(whole->words); i++)
        if (part->words[i] & ~whole->words[i])
            return false;
    return true;
}

static void print_operations(Text *text, const IrCase *subject) {
    OpSet set = triage_operations(subject);
    size_t start = text->length;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        const char *name = NULL;
        family_of(op, &name);
        if ((set.words[op / 64] >> (op % 64)) & 1)
            text_printf(text, " %s", name);
    }
    text_add(text, text->length == start ? " nothing" : "");
}

const char *triage_signature(const Finding *finding, const char *pass, Arena *arena) {
    Text text = {.arena = arena};
    text_printf(&text, "%s:", pass);
    if (finding->kind == FAILURE_CRASH || finding->kind == FAILURE_INVALID) {
        text_printf(&text, " %s: %s", failure_name(finding->kind), finding->result.detail);
        return string_to_utf8(arena, text_string(&text));
    }
    if (finding->source)
        print_operations(&text, finding->source);
    text_add(&text, " =>");
    if (finding->kind == FAILURE_HANG)
        text_add(&text, " hang");
    else
        print_operations(&text, finding->result.target);
    text_add(&text, finding->needs_undef == ANSWER_YES ? " (undef)" : "");
    return text_string(&text);
}

const char *triage_describe(const IrCase *subject, Arena *arena) {
    enum { MOST = 3 };
    const IrFunction *function = ir_entry(subject);
    bool seen[IR_OP_COUNT] = {[OP_RET] = true, [OP_BR] = true, [OP_EXTRACT_VALUE] = true};
    StringList names = {0};
    seen[OP_CALL] = ir_instruction_count(subject) > 2; /* it mostly just keeps a value alive */
    for (IrRef ref = (IrRef)function->values.count; ref-- && names.count < MOST;) {
        const IrValue *value = ir_value(function, ref);
        if (ir_is_instruction(value) && !seen[value->op])
            VEC_PUSH(arena, &names, ir_op_short_name(value->op));
        seen[value->op] = true;
    }
    Text text = text_of(arena, names.count ? names.items[0] : "a function that only returns");
    for (size_t i = 1; i < names.count; i++)
        text_printf(&text, i == 1 ? " of %s" : " and %s", names.items[i]);
    return text_string(&text);
}
