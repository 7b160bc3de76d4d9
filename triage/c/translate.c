/* Every integer is held in an unsigned variable, and cast where an operation is signed. A width that C would
 * promote to int is a _BitInt, so that clang gives back the operation as it was. */
#include "triage/c/translate.h"

#include "ir/float.h"
#include "triage/c/patterns.h"

#include <inttypes.h>
#include <math.h>

static const char *type_name(IrType type, bool is_signed, Arena *arena) {
    if (type.kind == IR_VOID)
        return "void";
    if (type.count)
        return string_format(arena, "%c%ux%u", type.kind == IR_FLOAT ? 'f' : "ui"[is_signed], type.width,
                             type.count);
    if (type.kind == IR_FLOAT)
        return (const char *[]){"_Float16", "float", "double"}[type.width / 32];
    if (type.width == 1)
        return "_Bool";
    if (type.width == 32)
        return is_signed ? "int" : "unsigned";
    return string_format(arena, "%s%s", is_signed ? "" : "unsigned ",
                         type.width == 64 ? "long long" : string_format(arena, "_BitInt(%u)", type.width));
}

static const char *lane_type_name(IrType type, bool is_signed, Arena *arena) {
    if (type.kind == IR_INTEGER && (type.width == 8 || type.width == 16))
        return string_format(arena, "%ssigned %s", is_signed ? "" : "un", type.width == 8 ? "char" : "short");
    return type_name(ir_with_count(type, 0), is_signed, arena);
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

static const char *vector_literal(IrType type, const IrLane *lanes, bool is_signed, Arena *arena) {
    Text text = text_of(arena, string_format(arena, "(%s){", type_name(type, is_signed, arena)));
    for (unsigned lane = 0; lane < type.count; lane++) {
        uint64_t bits = (uint64_t)lanes[lane].bits;
        text_add(&text, lane ? ", " : "");
        if (type.kind == IR_FLOAT)
            text_add(&text, float_literal(ir_with_count(type, 0), bits, arena));
        else
            text_printf(&text, "%" PRIu64 "%s", bits, bits > INT32_MAX ? "u" : "");
    }
    text_add_char(&text, '}');
    return string_format(arena, "(%s)", text_string(&text));
}

static const char *literal(IrType type, const IrLane *lanes, bool is_signed, Arena *arena) {
    IrBits bits = lanes->bits;
    if (type.count)
        return vector_literal(type, lanes, is_signed, arena);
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
        return literal(value->type, value->lanes, is_signed, arena);
    const char *name = string_format(arena, "%c%u", value->op == OP_ARGUMENT ? 'x' : 'v', ref);
    if (!is_signed)
        return name;
    return value->type.width == 1 ? string_format(arena, "-%s", name)
                                  : string_format(arena, "(%s)%s", type_name(value->type, true, arena), name);
}

static void add_placeholder(Text *text, const IrFunction *function, IrRef ref, char letter) {
    const IrValue *value = ir_value(function, ref);
    bool is_signed = letter == 'a' || letter == 'b';
    switch (letter) {
    case 'U':
    case 'S':
        text_add(text, type_name(value->type, letter == 'S', text->arena));
        break;
    case 'W':
        text_add_unsigned(text, value->type.width);
        break;
    case 'f':
        text_add(text, (const char *[]){"f16", "f", ""}[value->type.width / 32]);
        break;
    case 'R':
        text_add(text, expression_of(function, ref, false, text->arena));
        break;
    case 'M':
        for (unsigned lane = 0; lane < value->type.count; lane++)
            text_printf(text, "%s%u", lane ? ", " : "",
                        (unsigned)ir_operand(function, value, 2)->lanes[lane].bits);
        break;
    default:
        text_add(text, expression_of(function, value->operands[letter - (is_signed ? 'a' : '0')], is_signed,
                                     text->arena));
    }
}

static void add_pattern(Text *text, const IrFunction *function, IrRef ref) {
    for (const char *at = c_pattern(function, ir_value(function, ref)); *at; at++) {
        if (*at == '$')
            add_placeholder(text, function, ref, *++at);
        else
            text_add_char(text, *at);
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
        add_pattern(text, function, ref);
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
    if (type.count) {
        text_printf(text, "  for (int i = 0; i < %u; i++)\n  ", type.count);
        name = string_format(text->arena, "%s[i]", name);
    }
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
        text_printf(text, "  printf(\"%s\\n\");\n", name);
    text_add(text, "}\n\n");
}

/* Defines each vector type that the functions name. */
static void add_vector_types(Text *text, const IrFunction *entry, const char *functions) {
    for (const IrValue *value = entry->values.items; value < entry->values.items + entry->values.count;
         value++) {
        for (int is_signed = 0; value->type.count && is_signed < 2; is_signed++) {
            const char *name = type_name(value->type, is_signed, text->arena);
            const char *line =
                string_format(text->arena, "typedef %s %s __attribute__((ext_vector_type(%u)));\n",
                              lane_type_name(value->type, is_signed, text->arena), name, value->type.count);
            if (strstr(functions, name) && !strstr(text_string(text), line))
                text_add(text, line);
        }
    }
}

/* printf is declared by hand, because the headers of another target may not be installed. */
const char *c_translate(const IrCase *restricted, const IrLane *arguments, Arena *arena) {
    const IrFunction *entry = ir_entry(restricted);
    Text text = {.arena = arena};
    for (size_t f = restricted->functions.count; f--;)
        add_function(&text, restricted->functions.items[f], f ? string_format(arena, "use%zu", f) : "f");
    text_add(&text, "int main(void) {\n  ");
    if (entry->result.kind != IR_VOID)
        text_printf(&text, "%s result = ", type_name(entry->result, false, arena));
    text_add(&text, "f(");
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        IrType type = ir_value(entry, ref)->type;
        text_printf(&text, "%s%s", ref ? ", " : "", literal(type, arguments, false, arena));
        arguments += ir_lane_count(type);
    }
    text_add(&text, ");\n");
    if (entry->result.kind != IR_VOID)
        add_print(&text, entry->result, "result");
    text_add(&text, "}\n");
    Text program = text_of(arena, "int printf(const char *, ...);\n");
    add_vector_types(&program, entry, text_string(&text));
    text_printf(&program, "\n%s", text_string(&text));
    return text_string(&program);
}
