/* Naming a bug by its reduced rewrite: which operations go in and which come out, and which have flags,
 * whatever their widths, constants and order. Operations that one fold in LLVM usually handles together count
 * as one family; and what the fold only passes by is left out. */
#include "ir/edit.h"
#include "triage/triage.h"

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

/* A family goes by its first operation. */
static IrOp family_of(IrOp op) {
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

static void op_set_add(OpSet *set, IrOp op) {
    set->words[op / 64] |= (uint64_t)1 << (op % 64);
}

OpSet triage_operations(const IrCase *subject) {
    OpSet set = {0};
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (IrRef ref = 0; ref < function->values.count; ref++) {
            const IrValue *value = ir_value(function, ref);
            if (ir_is_instruction(value) && value->op != OP_RET)
                op_set_add(&set, family_of(value->op));
        }
    }
    return set;
}

OpSet triage_operations_in(const char *signature, Arena *arena) {
    OpSet set = {0};
    const char *start = signature + strcspn(signature, ":");
    const char *arrow = strstr(start, " =>");
    const char *names = arena_substring(arena, start, arrow ? (size_t)(arrow - start) : 0);
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        if (string_in_list(family_name(family_of(op)), names))
            op_set_add(&set, family_of(op));
    return set;
}

bool op_set_includes(const OpSet *whole, const OpSet *part) {
    for (size_t i = 0; i < COUNT_OF(whole->words); i++)
        if (part->words[i] & ~whole->words[i])
            return false;
    return true;
}

/* How many of each family. */
typedef struct {
    unsigned counts[IR_OP_COUNT];
    bool flagged[IR_OP_COUNT];
    bool computes[IR_OP_COUNT]; /* one of them has an operand that is not a constant */
    bool has_vectors;
} Census;

static Census census_of(const IrCase *subject) {
    Census census = {0};
    for (size_t f = 0; subject && f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            IrOp family = family_of(value->op);
            census.has_vectors |= ir_is_vector(value->type);
            if (!ir_is_instruction(value) || value->op == OP_RET)
                continue;
            census.counts[family]++;
            for (unsigned i = 0; i < value->operand_count; i++)
                census.computes[family] |= ir_operand(function, value, i)->op != OP_CONSTANT;
            census.flagged[family] |= value->flags & ~(IrFlags)IR_TAIL ||
                                      !ir_attributes_equal(ir_attributes(value), &ir_no_attributes);
        }
    }
    return census;
}

/* What stays as it is may be the setting rather than the fold: always if it only steers, addresses or uses a
 * value, and whatever it is if two other operations go, which say enough. */
static void drop_setting(Census *source, Census *target) {
    unsigned gone = 0;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        gone += source->counts[op] && !target->counts[op] && op != OP_BR && op != OP_ALLOCA;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        bool stays = source->counts[op] && source->counts[op] == target->counts[op];
        bool is_setting =
            op == OP_CALL || op == OP_GEP || op == OP_STORE || op == OP_ALLOCA || op == OP_SWITCH;
        if (op == OP_BR ||
            (stays && (gone > 1 || (is_setting && !source->flagged[op] && !target->flagged[op]))))
            source->counts[op] = target->counts[op] = 0;
    }
}

/* An operation on constants, beside one that is not, is there only because the fold wants some instruction.
 * And a freeze that the fold adds is a guard which it needs for some operands and not for others. */
static void drop_stand_ins(Census *source, Census *target) {
    bool any_computes = false;
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        any_computes |= source->counts[op] && source->computes[op];
    for (IrOp op = 0; any_computes && op < (IrOp)IR_OP_COUNT; op++)
        if (source->counts[op] && !source->computes[op] && !target->computes[op] && op != OP_PHI)
            source->counts[op] = target->counts[op] = 0;
    target->counts[OP_FREEZE] = source->counts[OP_FREEZE] ? target->counts[OP_FREEZE] : 0;
}

static void print_census(Text *text, const Census *census, bool only_flagged) {
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++)
        if (census->counts[op] && (!only_flagged || census->flagged[op]))
            text_printf(text, " %s", family_name(op));
}

static void print_rewrite(Text *text, const Finding *finding) {
    Census source = census_of(finding->source);
    Census target = census_of(finding->result.target);
    drop_setting(&source, &target);
    drop_stand_ins(&source, &target);
    print_census(text, &source, false);
    text_add(text, finding->kind == FAILURE_HANG ? " => hang" : " =>");
    print_census(text, &target, false);
    Text flagged = {.arena = text->arena};
    print_census(&flagged, &source, true);
    text_printf(text, "%s%s%s", flagged.length ? "; flags on" : "", text_string(&flagged),
                source.has_vectors ? "; vector" : "");
}

/* Where a pass has only put attributes on the function, the code is just something to infer them from. */
static bool print_new_promises(Text *text, const Finding *finding) {
    if (finding->kind != FAILURE_MISCOMPILE)
        return false;
    IrCase *source = ir_copy(finding->source, text->arena);
    IrCase *target = ir_copy(finding->result.target, text->arena);
    IrFunction *before = ir_entry(source);
    IrFunction *after = ir_entry(target);
    bool on_result = !ir_attributes_equal(&before->result_attributes, &after->result_attributes);
    after->result_attributes = before->result_attributes;
    after->effects = before->effects;
    for (IrRef ref = 0; ref < before->argument_count; ref++)
        ir_value(after, ref)->attributes = ir_value(before, ref)->attributes;
    ir_tidy(source, IR_KEEP_UNUSED);
    ir_tidy(target, IR_KEEP_UNUSED);
    if (!ir_equal(source, target))
        return false;
    text_add(text, on_result ? " => attributes of the result" : " => attributes");
    return true;
}

const char *triage_symptom(const Finding *finding) {
    /* The verifier blames whatever uses such a value. With assertions, LLVM would stop at one place. */
    static const char *const of_users[] = {"Both operands to ",
                                           "Function return type does not match",
                                           "Invalid shufflevector operands",
                                           "Invalid operands for select",
                                           "Call parameter type does not match",
                                           "PHI node operands are not the same type"};
    for (size_t i = 0; finding->kind == FAILURE_INVALID && i < COUNT_OF(of_users); i++)
        if (string_starts_with(finding->result.detail, of_users[i]))
            return "a value is replaced by one of another type";
    return finding->result.detail;
}

const char *triage_signature(const Finding *finding, const char *pass, Arena *arena) {
    Text text = {.arena = arena};
    text_printf(&text, "%s:", pass);
    if (finding->kind == FAILURE_CRASH || finding->kind == FAILURE_INVALID) {
        text_printf(&text, " %s: %s", failure_name(finding->kind), triage_symptom(finding));
        return string_to_utf8(arena, text_string(&text));
    }
    if (!print_new_promises(&text, finding))
        print_rewrite(&text, finding);
    text_add(&text, finding->needs_undef == ANSWER_YES ? "; undef" : "");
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
