/* Every integer is held in an unsigned variable, and cast where an operation is signed. A width that C would
 * promote to int is a _BitInt, so that clang gives back the operation as it was. */
#include "triage/c/translate.h"

#include "ir/edit.h"
#include "ir/float.h"

#include <inttypes.h>
#include <math.h>

/* In a pattern, $0 to $2 are the operands, and $a and $b the first two as signed numbers. $U and $S are the
 * unsigned and the signed type of the result, $W its width, and $f the suffix of a function on floats. */
static const struct {
    const char *plain, *with_nsw;
} patterns[IR_OP_COUNT] = {
    [OP_ADD] = {"$0 + $1", "$a + $b"},
    [OP_SUB] = {"$0 - $1", "$a - $b"},
    [OP_MUL] = {"$0 * $1", "$a * $b"},
    [OP_UDIV] = {.plain = "$0 / $1"},
    [OP_SDIV] = {.plain = "$a / $b"},
    [OP_UREM] = {.plain = "$0 % $1"},
    [OP_SREM] = {.plain = "$a % $b"},
    [OP_SHL] = {.plain = "$0 << $1"},
    [OP_LSHR] = {.plain = "$0 >> $1"},
    [OP_ASHR] = {.plain = "$a >> $1"},
    [OP_AND] = {.plain = "$0 & $1"},
    [OP_OR] = {.plain = "$0 | $1"},
    [OP_XOR] = {.plain = "$0 ^ $1"},
    [OP_TRUNC] = {.plain = "($U)$0"},
    [OP_ZEXT] = {.plain = "$0"},
    [OP_SEXT] = {.plain = "($S)$a"},
    [OP_SMIN] = {.plain = "$a < $b ? $0 : $1"},
    [OP_SMAX] = {.plain = "$a > $b ? $0 : $1"},
    [OP_UMIN] = {.plain = "$0 < $1 ? $0 : $1"},
    [OP_UMAX] = {.plain = "$0 > $1 ? $0 : $1"},
    [OP_ABS] = {.plain = "$a < 0 ? -$0 : $0"},
    [OP_CTLZ] = {.plain = "__builtin_clzg($0, $W)"},
    [OP_CTTZ] = {.plain = "__builtin_ctzg($0, $W)"},
    [OP_CTPOP] = {.plain = "__builtin_popcountg($0)"},
    [OP_BSWAP] = {.plain = "__builtin_bswap$W($0)"},
    [OP_BITREVERSE] = {.plain = "__builtin_elementwise_bitreverse($0)"},
    [OP_FSHL] = {.plain = "__builtin_elementwise_fshl($0, $1, $2)"},
    [OP_FSHR] = {.plain = "__builtin_elementwise_fshr($0, $1, $2)"},
    [OP_UADD_SAT] = {.plain = "__builtin_elementwise_add_sat($0, $1)"},
    [OP_SADD_SAT] = {.plain = "__builtin_elementwise_add_sat($a, $b)"},
    [OP_USUB_SAT] = {.plain = "__builtin_elementwise_sub_sat($0, $1)"},
    [OP_SSUB_SAT] = {.plain = "__builtin_elementwise_sub_sat($a, $b)"},
    [OP_UCMP] = {.plain = "($0 > $1) - ($0 < $1)"},
    [OP_SCMP] = {.plain = "($a > $b) - ($a < $b)"},
    [OP_FNEG] = {.plain = "-$0"},
    [OP_FADD] = {.plain = "$0 + $1"},
    [OP_FSUB] = {.plain = "$0 - $1"},
    [OP_FMUL] = {.plain = "$0 * $1"},
    [OP_FDIV] = {.plain = "$0 / $1"},
    [OP_FREM] = {.plain = "__builtin_fmod$f($0, $1)"},
    [OP_FPTRUNC] = {.plain = "($U)$0"},
    [OP_FPEXT] = {.plain = "$0"},
    [OP_FPTOUI] = {.plain = "($U)$0"},
    [OP_FPTOSI] = {.plain = "($S)$0"},
    [OP_UITOFP] = {.plain = "($U)$0"},
    [OP_SITOFP] = {.plain = "($U)$a"},
    [OP_FABS] = {.plain = "__builtin_fabs$f($0)"},
    [OP_COPYSIGN] = {.plain = "__builtin_copysign$f($0, $1)"},
    [OP_SQRT] = {.plain = "__builtin_elementwise_sqrt($0)"},
    [OP_FMA] = {.plain = "__builtin_fma$f($0, $1, $2)"},
    [OP_FLOOR] = {.plain = "__builtin_floor$f($0)"},
    [OP_CEIL] = {.plain = "__builtin_ceil$f($0)"},
    [OP_FTRUNC] = {.plain = "__builtin_trunc$f($0)"},
    [OP_ROUND] = {.plain = "__builtin_round$f($0)"},
    [OP_RINT] = {.plain = "__builtin_rint$f($0)"},
    [OP_SELECT] = {.plain = "$0 ? $1 : $2"},
    [OP_FREEZE] = {.plain = "$0"},
    [OP_BITCAST] = {.plain = "__builtin_bit_cast($U, $0)"},
};

static const char *const integer_comparisons[IR_ICMP_PREDICATES] = {
    "$0 == $1", "$0 != $1", "$0 > $1",  "$0 >= $1", "$0 < $1",
    "$0 <= $1", "$a > $b",  "$a >= $b", "$a < $b",  "$a <= $b"};
static const char *const float_comparisons[IR_FCMP_PREDICATES] = {"0",
                                                                  "$0 == $1",
                                                                  "$0 > $1",
                                                                  "$0 >= $1",
                                                                  "$0 < $1",
                                                                  "$0 <= $1",
                                                                  "__builtin_islessgreater($0, $1)",
                                                                  "!__builtin_isunordered($0, $1)",
                                                                  "__builtin_isunordered($0, $1)",
                                                                  "!__builtin_islessgreater($0, $1)",
                                                                  "!($0 <= $1)",
                                                                  "!($0 < $1)",
                                                                  "!($0 >= $1)",
                                                                  "!($0 > $1)",
                                                                  "$0 != $1",
                                                                  "1"};

static const char *pattern_of(const IrValue *value) {
    if (value->op == OP_ICMP || value->op == OP_FCMP)
        return (value->op == OP_ICMP ? integer_comparisons : float_comparisons)[value->immediate];
    if (value->op == OP_TRUNC && value->type.width == 1)
        return "$0 & 1";
    if (value->type.width == 1 && (value->op == OP_ADD || value->op == OP_SUB))
        return "$0 ^ $1";
    return value->flags & IR_NSW ? patterns[value->op].with_nsw : patterns[value->op].plain;
}

static bool has_c_type(IrType type) {
    return !type.count && type.width <= 64 &&
           (type.kind == IR_VOID || type.kind == IR_INTEGER || type.kind == IR_FLOAT);
}

static bool can_translate(const IrFunction *function, const IrValue *value) {
    if (value->op == OP_CALL)
        return !ir_callee(function, value)->blocks.count && !ir_is_builtin(ir_callee(function, value));
    return value->op == OP_ARGUMENT || value->op == OP_CONSTANT || value->op == OP_PHI ||
           ir_op_has(value->op, TRAIT_TERMINATOR) || pattern_of(value);
}

IrCase *c_restrict(const IrCase *subject, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    ir_tidy(copy, IR_KEEP_UNUSED);
    for (size_t f = 0; f < copy->functions.count; f++) {
        IrFunction *function = copy->functions.items[f];
        function->effects = (IrEffects){0};
        function->result_attributes = ir_no_attributes;
        for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
             value++) {
            value->flags &= patterns[value->op].with_nsw && value->type.width > 1 ? IR_NSW : 0;
            value->attributes = value->operand_attributes = NULL;
            value->effects = NULL;
            if (!has_c_type(value->type) || !can_translate(function, value))
                return NULL;
            if (value->op == OP_CONSTANT)
                value->lanes->state = LANE_DEFINED;
        }
    }
    return copy;
}

static const char *type_name(IrType type, bool is_signed, Arena *arena) {
    if (type.kind == IR_VOID)
        return "void";
    if (type.kind == IR_FLOAT)
        return (const char *[]){"_Float16", "float", "double"}[type.width / 32];
    if (type.width == 1)
        return "_Bool";
    if (type.width == 32)
        return is_signed ? "int" : "unsigned";
    return string_format(arena, "%s%s", is_signed ? "" : "unsigned ",
                         type.width == 64 ? "long long" : string_format(arena, "_BitInt(%u)", type.width));
}

static const char *float_literal(IrType type, uint64_t bits, Arena *arena) {
    double number = ir_float_value(bits, type.width);
    const char *sign = bits & ir_float_sign(type.width) ? "-" : "";
    if (isnan(number) || isinf(number))
        return string_format(arena, "(%s)%s__builtin_%s", type_name(type, false, arena), sign,
                             isnan(number) ? "nan(\"\")" : "inf()");
    const char *suffix = (const char *[]){"f16", "f", ""}[type.width / 32];
    return string_format(arena, number == trunc(number) && fabs(number) < 1e9 ? "(%.1f%s)" : "(%a%s)", number,
                         suffix);
}

static const char *literal(IrType type, IrBits bits, bool is_signed, Arena *arena) {
    if (type.kind == IR_FLOAT)
        return float_literal(type, (uint64_t)bits, arena);
    bool is_plain = type.width == 1 || type.width == 32;
    const char *cast = is_plain ? "" : string_format(arena, "(%s)", type_name(type, is_signed, arena));
    if (!is_signed)
        return string_format(arena, "%s%" PRIu64 "%s", cast, (uint64_t)bits, type.width == 1 ? "" : "u");
    int64_t number = (int64_t)ir_signed(bits, type.width);
    return bits == ir_sign_bit(type.width) ? string_format(arena, "%s(%" PRId64 " - 1)", cast, number + 1)
                                           : string_format(arena, "%s%" PRId64, cast, number);
}

static const char *expression_of(const IrFunction *function, IrRef ref, bool is_signed, Arena *arena) {
    const IrValue *value = ir_value(function, ref);
    if (value->op == OP_CONSTANT)
        return literal(value->type, value->lanes->bits, is_signed, arena);
    const char *name = string_format(arena, "%c%u", value->op == OP_ARGUMENT ? 'x' : 'v', ref);
    if (!is_signed)
        return name;
    return value->type.width == 1 ? string_format(arena, "-%s", name)
                                  : string_format(arena, "(%s)%s", type_name(value->type, true, arena), name);
}

static void add_pattern(Text *text, const IrFunction *function, const IrValue *value) {
    for (const char *at = pattern_of(value); *at; at++) {
        if (*at != '$')
            text_add_char(text, *at);
        else if (*++at == 'U' || *at == 'S')
            text_add(text, type_name(value->type, *at == 'S', text->arena));
        else if (*at == 'W')
            text_add_unsigned(text, value->type.width);
        else if (*at == 'f')
            text_add(text, (const char *[]){"f16", "f", ""}[value->type.width / 32]);
        else
            text_add(text, expression_of(function, value->operands[*at >= 'a' ? *at - 'a' : *at - '0'],
                                         *at >= 'a', text->arena));
    }
}

/* The phis of a block take their values all at once, so each goes through a variable of its own. */
static void add_jump(Text *text, const IrFunction *function, uint32_t from, uint32_t to) {
    const IrRefs *instructions = &function->blocks.items[to].instructions;
    for (const IrRef *ref = instructions->items; ir_value(function, *ref)->op == OP_PHI; ref++)
        text_printf(text, "next%u = %s; ", *ref,
                    expression_of(function, ir_incoming(ir_value(function, *ref), from), false, text->arena));
    text_printf(text, "goto block%u;", to);
}

static void add_terminator(Text *text, const IrFunction *function, uint32_t block) {
    const IrValue *value = ir_terminator(function, block);
    const char *first =
        value->operand_count ? expression_of(function, value->operands[0], false, text->arena) : "";
    if (!value->link_count) {
        text_printf(text, value->op == OP_RET ? "  return %s;\n" : "  __builtin_unreachable(%s);\n", first);
        return;
    }
    for (unsigned i = 1; i < value->link_count; i++) {
        if (value->op == OP_SWITCH)
            text_printf(text, "  if (%s == %s) { ", first,
                        expression_of(function, value->operands[i], false, text->arena));
        else
            text_printf(text, "  if (!%s) { ", first);
        add_jump(text, function, block, value->links[i]);
        text_add(text, " }\n");
    }
    text_add(text, "  ");
    add_jump(text, function, block, value->links[0]);
    text_add_char(text, '\n');
}

static void add_statement(Text *text, const IrFunction *function, IrRef ref) {
    const IrValue *value = ir_value(function, ref);
    text_add(text, "  ");
    if (value->type.kind != IR_VOID && function->blocks.count == 1)
        text_printf(text, "%s ", type_name(value->type, false, text->arena));
    if (value->type.kind != IR_VOID)
        text_printf(text, "v%u = ", ref);
    if (value->op == OP_PHI) {
        text_printf(text, "next%u", ref);
    } else if (value->op == OP_CALL) {
        text_printf(text, "use%u(", value->immediate);
        for (unsigned i = 0; i < value->operand_count; i++)
            text_printf(text, "%s%s", i ? ", " : "",
                        expression_of(function, value->operands[i], false, text->arena));
        text_add_char(text, ')');
    } else {
        add_pattern(text, function, value);
    }
    text_add(text, ";\n");
}

static void add_body(Text *text, const IrFunction *function) {
    for (IrRef ref = 0; function->blocks.count > 1 && ref < function->values.count; ref++) {
        const IrValue *value = ir_value(function, ref);
        if (ir_is_instruction(value) && value->type.kind != IR_VOID)
            text_printf(text, "  %s v%u%s;\n", type_name(value->type, false, text->arena), ref,
                        value->op == OP_PHI ? string_format(text->arena, ", next%u", ref) : "");
    }
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        const IrRefs *instructions = &function->blocks.items[block].instructions;
        if (block)
            text_printf(text, "block%u:\n", block);
        for (size_t i = 0; i + 1 < instructions->count; i++)
            add_statement(text, function, instructions->items[i]);
        add_terminator(text, function, block);
    }
}

/* C leaves the sign of a NaN open, so all NaNs are printed alike. */
static void add_print(Text *text, IrType type, const char *name) {
    if (type.kind == IR_FLOAT)
        text_printf(text, "  printf(%s == %s ? \"%%a\\n\" : \"nan\\n\", (double)%s);\n", name, name, name);
    else
        text_printf(text, "  printf(\"%%llu\\n\", (unsigned long long)%s);\n", name);
}

/* The compiler must not look into a weak function from its callers. */
static void add_function(Text *text, const IrFunction *function, const char *name) {
    Arena *arena = text->arena;
    text_printf(text, "__attribute__((weak)) %s %s(%s", type_name(function->result, false, arena), name,
                function->argument_count ? "" : "void");
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        text_printf(text, "%s%s x%u", ref ? ", " : "", type_name(ir_value(function, ref)->type, false, arena),
                    ref);
    text_add(text, ") {\n");
    add_body(text, function);
    for (IrRef ref = 0; !function->blocks.count && ref < function->argument_count; ref++)
        add_print(text, ir_value(function, ref)->type, expression_of(function, ref, false, arena));
    if (!function->blocks.count && !function->argument_count)
        text_printf(text, "  puts(\"%s\");\n", name);
    text_add(text,
             function->blocks.count || function->result.kind == IR_VOID ? "}\n\n" : "  return 0;\n}\n\n");
}

const char *c_translate(const IrCase *restricted, const IrLane *arguments, Arena *arena) {
    const IrFunction *entry = ir_entry(restricted);
    Text text = text_of(arena, "#include <stdio.h>\n\n");
    for (size_t f = restricted->functions.count; f--;)
        add_function(&text, restricted->functions.items[f], f ? string_format(arena, "use%zu", f) : "f");
    text_add(&text, "int main(void) {\n  ");
    if (entry->result.kind != IR_VOID)
        text_printf(&text, "%s result = ", type_name(entry->result, false, arena));
    text_add(&text, "f(");
    for (IrRef ref = 0; ref < entry->argument_count; ref++)
        text_printf(&text, "%s%s", ref ? ", " : "",
                    literal(ir_value(entry, ref)->type, arguments[ref].bits, false, arena));
    text_add(&text, ");\n");
    if (entry->result.kind != IR_VOID)
        add_print(&text, entry->result, "result");
    text_add(&text, "}\n");
    return text_string(&text);
}
