/* Each instruction becomes one statement. Blocks come in reverse postorder, so a loop is a `for (;;)` around
 * some of them, and the other jumps are gotos. */
#include "triage/c/translate.h"

#include "ir/cfg.h"
#include "triage/c/accesses.h"
#include "triage/c/patterns.h"

typedef struct {
    Text *text;
    CTypes *types;
    const IrFunction *function;
    IrCfg cfg;
    VEC(uint32_t) loops; /* the places of the headers of those that are open */
    bool *is_labelled;   /* for each block: a goto leads to it */
} Writer;

static const char *expression_of(const Writer *writer, IrRef ref, bool is_signed) {
    Arena *arena = writer->text->arena;
    const IrValue *value = ir_value(writer->function, ref);
    if (value->op == OP_CONSTANT)
        return c_literal(writer->types, value->type, value->lanes, is_signed);
    if (value->op == OP_GLOBAL)
        return string_format(arena, "(void *)&g%u", value->immediate);
    const char *name = string_format(arena, "%c%u", value->op == OP_ARGUMENT ? 'x' : 'v', ref);
    if (!is_signed)
        return name;
    return value->type.width == 1
               ? string_format(arena, "-%s", name)
               : string_format(arena, "(%s)%s", c_type(writer->types, value->type, true), name);
}

/* A pointer is not cast to a scalar type for which it may be misaligned. */
static void add_address(const Writer *writer, IrRef ref) {
    Text *text = writer->text;
    const IrValue *gep = ir_value(writer->function, ref);
    IrType type = *gep->element;
    const char *base = expression_of(writer, gep->operands[0], false);
    const char *index = gep->operand_count > 1 ? expression_of(writer, gep->operands[1], true) : "0";
    CAccesses accesses = {0};
    c_add_accesses(&accesses, writer->function, ref, text->arena);
    if (!type.count && accesses.alignment < type.width / 8U)
        text_printf(text, "(char *)%s + %ul * %s", base, type.width / 8U, index);
    else
        text_printf(text, gep->operand_count > 2 ? "&((%s *)%s)[%s]" : "(%s *)%s + %s",
                    c_type_in_memory(writer->types, type), base, index);
    for (unsigned i = 2; i < gep->operand_count; i++) {
        unsigned field =
            type.kind == IR_STRUCT ? (unsigned)ir_operand(writer->function, gep, i)->lanes->bits : 0;
        index = type.kind == IR_STRUCT ? string_format(text->arena, "%u", field)
                                       : expression_of(writer, gep->operands[i], true);
        text_add(text, c_member(type, index, text->arena));
        type = ir_member(type, field);
    }
}

static void add_path(const Writer *writer, const IrValue *value) {
    Arena *arena = writer->text->arena;
    IrType type = ir_operand(writer->function, value, 0)->type;
    for (unsigned i = 0; i < value->link_count; i++) {
        text_add(writer->text, c_member(type, string_format(arena, "%u", value->links[i]), arena));
        type = ir_member(type, value->links[i]);
    }
}

static void add_placeholder(const Writer *writer, IrRef ref, char letter) {
    Text *text = writer->text;
    const IrValue *value = ir_value(writer->function, ref);
    bool is_signed = letter == 'a' || letter == 'b';
    switch (letter) {
    case 'U':
    case 'S':
        text_add(text, c_type(writer->types, value->type, letter == 'S'));
        break;
    case 'u':
    case 's':
        text_add(text, c_type(writer->types, ir_operand(writer->function, value, 0)->type, letter == 's'));
        break;
    case 'T':
        text_printf(text, "%s%s",
                    c_type_in_memory(writer->types, c_type_accessed_by(writer->function, value)),
                    value->flags & IR_VOLATILE ? " volatile" : "");
        break;
    case 'W':
    case 'I':
        text_add_unsigned(text, letter == 'W' ? value->type.width : value->immediate);
        break;
    case 'f':
        text_add(text, (const char *[]){"f16", "f", ""}[value->type.width / 32]);
        break;
    case 'R':
        text_add(text, expression_of(writer, ref, false));
        break;
    case 'A':
        add_address(writer, ref);
        break;
    case 'P':
        add_path(writer, value);
        break;
    case 'M':
        for (unsigned lane = 0; lane < value->type.count; lane++)
            text_printf(text, "%s%u", lane ? ", " : "",
                        (unsigned)ir_operand(writer->function, value, 2)->lanes[lane].bits);
        break;
    default:
        text_add(text, expression_of(writer, value->operands[letter - (is_signed ? 'a' : '0')], is_signed));
    }
}

static void indent(const Writer *writer) {
    text_printf(writer->text, "%*s", 2 * (int)(writer->loops.count + 1), "");
}

/* The phis of a block take their values all at once, so each goes through a variable of its own. The jump
 * that ends a block is left out where control goes that way by itself. */
static const char *jump(const Writer *writer, uint32_t from, uint32_t to, bool is_last) {
    const IrFunction *function = writer->function;
    Text text = {.arena = writer->text->arena};
    for (const IrRef *ref = function->blocks.items[to].instructions.items;
         ir_value(function, *ref)->op == OP_PHI; ref++)
        text_printf(&text, " next%u = %s;", *ref,
                    expression_of(writer, ir_incoming(ir_value(function, *ref), from), false));
    uint32_t here = writer->cfg.position[from];
    uint32_t there = writer->cfg.position[to];
    uint32_t header = writer->loops.count ? writer->loops.items[writer->loops.count - 1] : IR_NONE;
    uint32_t end = writer->loops.count ? writer->cfg.loop_end[header] : IR_NONE;
    if (is_last && there == (here == end ? header : here + 1))
        return text_string(&text);
    bool leaves_loop = writer->loops.count == 1 && there == end + 1;
    writer->is_labelled[to] |= there != header && !leaves_loop;
    if (there == header || leaves_loop)
        text_add(&text, leaves_loop ? " break;" : " continue;");
    else
        text_printf(&text, " goto block%u;", to);
    return text_string(&text);
}

static void add_terminator(const Writer *writer, uint32_t block) {
    Text *text = writer->text;
    const IrValue *value = ir_terminator(writer->function, block);
    const char *first = value->operand_count ? expression_of(writer, value->operands[0], false) : "";
    if (!value->link_count) {
        indent(writer);
        text_printf(text, value->op == OP_RET ? "return%s%s;\n" : "__builtin_unreachable(%s%s);\n",
                    *first ? " " : "", first);
        return;
    }
    /* Of a branch's two ways, the nearer comes last. */
    unsigned last = value->op == OP_BR && value->link_count == 2 &&
                    writer->cfg.position[value->links[1]] < writer->cfg.position[value->links[0]];
    for (unsigned i = 0; i < value->link_count; i++) {
        if (i == last)
            continue;
        indent(writer);
        if (value->op == OP_SWITCH)
            text_printf(text, "if (%s == %s) {", first, expression_of(writer, value->operands[i], false));
        else
            text_printf(text, "if (%s%s) {", i ? "!" : "", first);
        text_printf(text, "%s }\n", jump(writer, block, value->links[i], false));
    }
    const char *rest = jump(writer, block, value->links[last], true);
    if (*rest) {
        indent(writer);
        text_printf(text, "%s\n", rest + 1);
    }
}

static const char *function_name(const IrFunction *function, size_t index, Arena *arena) {
    return index ? string_format(arena, "%s%zu", function->blocks.count ? "helper" : "use", index) : "f";
}

static void add_statement(const Writer *writer, IrRef ref) {
    Text *text = writer->text;
    const IrFunction *function = writer->function;
    const IrValue *value = ir_value(function, ref);
    indent(writer);
    if (value->type.kind != IR_VOID && function->blocks.count == 1)
        text_printf(text, "%s ", c_type(writer->types, value->type, false));
    if (value->type.kind != IR_VOID)
        text_printf(text, "v%u = ", ref);
    if (value->op == OP_PHI || value->op == OP_ALLOCA) {
        text_printf(text, value->op == OP_PHI ? "next%u" : "&local%u", ref);
    } else if (value->op == OP_CALL) {
        text_printf(text, "%s(", function_name(ir_callee(function, value), value->immediate, text->arena));
        for (unsigned i = 0; i < value->operand_count; i++)
            text_printf(text, "%s%s", i ? ", " : "", expression_of(writer, value->operands[i], false));
        text_add_char(text, ')');
    } else {
        for (const char *at = c_pattern(function, value); *at; at++) {
            if (*at == '$')
                add_placeholder(writer, ref, *++at);
            else
                text_add_char(text, *at);
        }
    }
    text_add(text, ";\n");
}

/* One line for each type. */
static void add_declarations(const Writer *writer) {
    const IrFunction *function = writer->function;
    bool *is_declared = ARENA_NEW(writer->text->arena, bool, function->values.count);
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *first = ir_value(function, ref);
        if (first->op == OP_ALLOCA)
            text_printf(writer->text, "  %s local%u;\n", c_type_in_memory(writer->types, *first->element),
                        ref);
        if (function->blocks.count == 1 || is_declared[ref] || !ir_is_instruction(first) ||
            first->type.kind == IR_VOID)
            continue;
        const char *star = first->type.kind == IR_POINTER ? "*" : "";
        text_printf(writer->text, "  %s", *star ? "void" : c_type(writer->types, first->type, false));
        for (IrRef other = ref; other < function->values.count; other++) {
            const IrValue *value = ir_value(function, other);
            if (!ir_is_instruction(value) || !ir_type_equal(value->type, first->type))
                continue;
            is_declared[other] = true;
            text_printf(writer->text, "%s %sv%u", other == ref ? "" : ",", star, other);
            if (value->op == OP_PHI)
                text_printf(writer->text, ", %snext%u", star, other);
        }
        text_add(writer->text, ";\n");
    }
}

static void add_blocks(Writer *writer) {
    Text *text = writer->text;
    for (uint32_t place = 0; place < writer->cfg.count; place++) {
        uint32_t block = writer->cfg.order[place];
        const IrRefs *instructions = &writer->function->blocks.items[block].instructions;
        if (writer->is_labelled[block])
            text_printf(text, "block%u:;\n", block);
        if (writer->cfg.loop_end[place] != IR_NONE) {
            indent(writer);
            text_add(text, "for (;;) {\n");
            VEC_PUSH(text->arena, &writer->loops, place);
        }
        for (size_t i = 0; i + 1 < instructions->count; i++)
            add_statement(writer, instructions->items[i]);
        add_terminator(writer, block);
        while (writer->loops.count &&
               writer->cfg.loop_end[writer->loops.items[writer->loops.count - 1]] == place) {
            writer->loops.count--;
            indent(writer);
            text_add(text, "}\n");
        }
    }
}

/* C leaves the sign of a NaN open, so all NaNs are printed alike. */
void c_add_print(Text *text, IrType type, const char *expression) {
    Arena *arena = text->arena;
    for (unsigned i = 0; ir_is_aggregate(type) && i < type.count; i++)
        c_add_print(
            text, ir_member(type, i),
            string_format(arena, "%s%s", expression, c_member(type, string_format(arena, "%u", i), arena)));
    if (type.kind != IR_INTEGER && type.kind != IR_FLOAT)
        return;
    if (type.count) {
        text_printf(text, "  for (int i = 0; i < %u; i++)\n  ", type.count);
        expression = string_format(arena, "%s[i]", expression);
    }
    if (type.kind == IR_FLOAT)
        text_printf(text, "  printf(%s == %s ? \"%%a\\n\" : \"nan\\n\", (double)%s);\n", expression,
                    expression, expression);
    else
        text_printf(text, "  printf(\"%%lu\\n\", (unsigned long)%s);\n", expression);
}

static void add_unknown_body(const Writer *writer, const char *name) {
    const IrFunction *function = writer->function;
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        c_add_print(writer->text, ir_value(function, ref)->type, expression_of(writer, ref, false));
    if (!function->argument_count)
        text_printf(writer->text, "  printf(\"%s\\n\");\n", name);
    if (function->result.kind != IR_VOID)
        text_printf(writer->text, "  return (%s){0};\n", c_type(writer->types, function->result, false));
}

/* The compiler must not look into a weak function from its callers. */
static void add_function(Text *text, CTypes *types, const IrFunction *function, const char *name) {
    Arena *arena = text->arena;
    Writer writer = {text, types, function, .is_labelled = ARENA_NEW(arena, bool, function->blocks.count)};
    text_printf(text, "%s %s %s(%s", function->internal ? "static" : "__attribute__((weak))",
                c_type(types, function->result, false), name, function->argument_count ? "" : "void");
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        text_printf(text, "%s%s%s x%u", ref ? ", " : "", c_type(types, ir_value(function, ref)->type, false),
                    ir_attributes(ir_value(function, ref))->marks & IR_NOALIAS ? "restrict" : "", ref);
    text_add(text, ") {\n");
    if (function->blocks.count) {
        writer.cfg = ir_cfg(function, arena);
        add_declarations(&writer);
        writer.text = &(Text){.arena = arena}; /* a first draft finds the labels that are needed */
        add_blocks(&writer);
        writer.text = text;
        add_blocks(&writer);
    } else {
        add_unknown_body(&writer, name);
    }
    text_add(text, "}\n\n");
}

void c_add_functions(Text *text, CTypes *types, const IrCase *restricted) {
    for (size_t f = restricted->functions.count; f--;)
        add_function(text, types, restricted->functions.items[f],
                     function_name(restricted->functions.items[f], f, text->arena));
}
