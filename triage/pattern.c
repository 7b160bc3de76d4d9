/* Arguments are X, Y, Z and so on, and a constant with unequal lanes is C. The deepest operations have dots
 * for their operands. */
#include "triage/pattern.h"

#include "ir/cfg.h"
#include "ir/print.h"
#include "triage/operations.h"

enum { DEEPEST = 6 };

static void add_constant(Text *text, const IrValue *constant) {
    IrType type = ir_lane_type(constant->type, 0);
    if (!ir_lane_count(constant->type) || !ir_is_uniform(constant))
        text_add(text, "C");
    else if (type.kind == IR_FLOAT && constant->lanes->state == LANE_DEFINED)
        text_add(text, ir_float_in_words((uint64_t)constant->lanes->bits, type.width, text->arena));
    else
        ir_print_constant(text, type, constant->lanes, IR_DEFAULT_RELEASE);
}

static void add_operation(Text *text, const IrFunction *function, const IrValue *value) {
    text_add(text, value->op == OP_GEP ? "gep" : operation_name(function, value, text->arena));
    bool is_fast = (value->flags & IR_MATH_FLAGS) == IR_MATH_FLAGS;
    IrFlags implied = (is_fast ? IR_MATH_FLAGS : 0) | (value->flags & IR_INBOUNDS ? IR_NUSW : 0);
    text_printf(text, "%s%s", value->flags & IR_VOLATILE ? " volatile" : "", is_fast ? " fast" : "");
    for (unsigned i = 0; i < IR_KEYWORD_FLAGS; i++)
        if ((value->flags & ~implied) >> i & 1)
            text_printf(text, " %s", ir_flag_names[i]);
    if (ir_ops[value->op].shape == SHAPE_COMPARE)
        text_printf(text, " %s", ir_predicate_name(value->op, value->immediate));
}

static void add_value(Text *text, const IrFunction *function, IrRef ref, unsigned depth) {
    static const char letters[] = "XYZWVUTS";
    const IrValue *value = ir_value(function, ref);
    if (value->op == OP_ARGUMENT) {
        text_add_char(text, ref < strlen(letters) ? letters[ref] : 'A');
    } else if (value->op == OP_CONSTANT) {
        add_constant(text, value);
    } else if (value->op == OP_GLOBAL) {
        text_add(text, "G");
        if (value->immediate)
            text_add_unsigned(text, value->immediate + 1);
    } else {
        add_operation(text, function, value);
        unsigned count = depth && value->op != OP_PHI ? value->operand_count - (value->op == OP_SHUFFLE) : 0;
        text_add(text, !count && value->operand_count && value->op != OP_PHI && value->op != OP_ALLOCA
                           ? "(...)"
                           : "");
        for (unsigned i = 0; i < count; i++) {
            text_add(text, i ? ", " : "(");
            add_value(text, function, value->operands[i], depth - 1);
            text_add(text, i + 1 == count ? ")" : "");
        }
    }
}

const char *pattern_of_value(const IrFunction *function, IrRef root, size_t longest, Arena *arena) {
    Text text = {.arena = arena};
    for (unsigned depth = DEEPEST; depth && (!text.length || text.length > longest); depth--) {
        text_clear(&text);
        add_value(&text, function, root, depth);
    }
    return text_string(&text);
}

/* A call of an unknown function mostly just keeps its operand alive. */
static IrRef shown_by(const IrFunction *function, IrRef ref) {
    const IrValue *value = ir_value(function, ref);
    bool passes_on = value->op == OP_RET || value->op == OP_BR ||
                     (value->op == OP_CALL && !ir_is_builtin(ir_callee(function, value)));
    IrRef passed = value->operand_count ? value->operands[0] : IR_NONE;
    IrRef shown = passes_on ? passed : ref;
    while (shown != IR_NONE && ir_value(function, shown)->op == OP_EXTRACT_VALUE &&
           ir_is_instruction(ir_operand(function, ir_value(function, shown), 0)))
        shown = ir_value(function, shown)->operands[0];
    return shown != IR_NONE && ir_is_instruction(ir_value(function, shown)) &&
                   ir_value(function, shown)->op != OP_PHI && ir_value(function, shown)->op != OP_UNREACHABLE
               ? shown
               : IR_NONE;
}

IrRef pattern_root(const IrFunction *function) {
    IrRef root = IR_NONE;
    for (IrRef ref = 0; ref < function->values.count; ref++)
        if (ir_value(function, ref)->op == OP_RET && shown_by(function, ref) != IR_NONE)
            return shown_by(function, ref);
    for (IrRef ref = (IrRef)function->values.count; root == IR_NONE && ref--;)
        if (ir_is_instruction(ir_value(function, ref)))
            root = shown_by(function, ref);
    return root;
}

static bool is_counter(const IrFunction *function, const IrValue *next) {
    const IrValue *step = next->op == OP_ADD || next->op == OP_SUB ? ir_operand(function, next, 1) : NULL;
    return step && step->op == OP_CONSTANT && step->lanes->state == LANE_DEFINED;
}

/* A value that a loop carries into its next round, apart from a counter; or IR_NONE. */
static IrRef recurrence_of(const IrFunction *function, const IrCfg *cfg, Arena *arena) {
    const IrPlace *places = ir_places(function, arena);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *phi = ir_value(function, ref);
        for (unsigned i = 0; phi->op == OP_PHI && i < phi->operand_count; i++) {
            const IrValue *next = ir_operand(function, phi, i);
            if (cfg->position[phi->links[i]] >= cfg->position[places[ref].block] && ir_is_instruction(next) &&
                next->op != OP_PHI && !is_counter(function, next))
                return phi->operands[i];
        }
    }
    return IR_NONE;
}

static IrRef last_with(const IrFunction *function, IrOp op) {
    for (IrRef ref = (IrRef)function->values.count; ref--;)
        if (ir_value(function, ref)->op == op && shown_by(function, ref) != IR_NONE)
            return shown_by(function, ref);
    return IR_NONE;
}

static const char *pattern_of_loop(const IrFunction *function, const IrCfg *cfg, size_t longest,
                                   Arena *arena) {
    const struct {
        const char *words;
        IrRef root;
    } marks[] = {{"with the recurrence", recurrence_of(function, cfg, arena)},
                 {"with", last_with(function, OP_STORE)},
                 {"that computes", last_with(function, OP_RET)},
                 {"that computes", last_with(function, OP_CALL)},
                 {"that branches on", last_with(function, OP_BR)}};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (marks[i].root != IR_NONE)
            return string_format(arena, "a loop %s %s", marks[i].words,
                                 pattern_of_value(function, marks[i].root, longest, arena));
    return "a loop";
}

const char *pattern_of_case(const IrCase *subject, size_t longest, Arena *arena) {
    const IrFunction *function = ir_entry(subject);
    IrCfg cfg = ir_cfg(function, arena);
    if (cfg.has_loops)
        return pattern_of_loop(function, &cfg, longest, arena);
    IrRef root = pattern_root(function);
    if (root == IR_NONE)
        return ir_contains(subject, OP_PHI) ? "a phi" : NULL;
    return ir_value(function, root)->op == OP_SWITCH ? "a switch"
                                                     : pattern_of_value(function, root, longest, arena);
}

/* NULL unless it is a number or a vector. */
static const char *name_of_type(IrType type, Arena *arena) {
    Text text = {.arena = arena};
    ir_print_type(&text, type);
    return type.kind == IR_INTEGER || type.kind == IR_FLOAT ? text_string(&text) : NULL;
}

const char *pattern_with_types(const IrCase *subject, Arena *arena) {
    const IrFunction *function = ir_entry(subject);
    const char *pattern = pattern_of_case(subject, PATTERN_USUAL_LENGTH, arena);
    if (!pattern)
        return NULL;
    IrRef root = pattern_root(function);
    IrRef first = root;
    while (first != IR_NONE && ir_value(function, first)->operand_count &&
           ir_value(function, first)->op != OP_PHI && ir_value(function, first)->operands[0] < first)
        first = ir_value(function, first)->operands[0];
    const char *taken = first == IR_NONE ? NULL : name_of_type(ir_value(function, first)->type, arena);
    const char *given = root == IR_NONE ? NULL : name_of_type(ir_value(function, root)->type, arena);
    if (taken && given && strcmp(taken, given) != 0 &&
        ir_ops[ir_value(function, root)->op].shape != SHAPE_COMPARE)
        return string_format(arena, "%s from %s to %s", pattern, taken, given);
    return taken || given ? string_format(arena, "%s of %s", pattern, taken ? taken : given) : pattern;
}
