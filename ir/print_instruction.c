/* Printing one instruction, with the declaration and the metadata that it needs. */
#include "base/hash.h"
#include "ir/attachments.h"
#include "ir/float.h"
#include "ir/print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void print_local(Text *text, const char *name, uint32_t slot) {
    if (name) {
        ir_print_name(text, "%", name, "");
    } else {
        text_add_char(text, '%');
        text_add_unsigned(text, slot);
    }
}

void ir_print_operand(IrPrinter *printer, IrRef value) {
    const IrValue *operand = ir_value(printer->function, value);
    if (operand->op == OP_CONSTANT)
        ir_print_constant(printer->text, operand->type, operand->lanes, printer->release);
    else if (operand->op == OP_GLOBAL)
        ir_print_address(printer, printer->function->owner, operand->immediate);
    else
        print_local(printer->text, operand->name, printer->value_slots[value]);
}

void ir_print_label(IrPrinter *printer, uint32_t block) {
    print_local(printer->text, printer->function->blocks.items[block].name, printer->block_slots[block]);
}

static void print_typed(IrPrinter *printer, const char *before, const IrValue *user, unsigned index) {
    IrType type = ir_operand(printer->function, user, index)->type;
    text_add(printer->text, before);
    ir_print_type(printer->text, type);
    if (user->operand_attributes)
        ir_print_attributes(printer->text, &user->operand_attributes[index], type, printer->release);
    text_add_char(printer->text, ' ');
    ir_print_operand(printer, user->operands[index]);
}

static unsigned count_without_bundles(const IrValue *user) {
    return user->op == OP_ASSUME ? 1 : user->operand_count;
}

static void print_all_typed(IrPrinter *printer, const char *before, const IrValue *user) {
    for (unsigned i = 0; i < count_without_bundles(user); i++)
        print_typed(printer, i ? ", " : before, user, i);
}

static void print_keywords(Text *text, IrFlags flags) {
    for (unsigned i = 0; i < IR_KEYWORD_FLAGS && flags >> i; i++) {
        if ((flags >> i) & 1) {
            text_add_char(text, ' ');
            text_add(text, ir_flag_names[i]);
        }
    }
}

/* On a uitofp, LLVM reads the fast-math flags only before `nneg`. */
static void print_flags(Text *text, IrFlags flags) {
    print_keywords(text, flags & IR_MATH_FLAGS);
    print_keywords(text, flags & ~(IrFlags)IR_MATH_FLAGS);
}

static void print_mangled(Text *text, IrType type) {
    static const char letters[] = {[IR_INTEGER] = 'i', [IR_FLOAT] = 'f', [IR_POINTER] = 'p'};
    text_add_char(text, '.');
    if (type.count) {
        text_add(text, type.scalable ? "nxv" : "v");
        text_add_unsigned(text, type.count);
    }
    text_add_char(text, letters[type.kind]);
    text_add_unsigned(text, type.kind == IR_POINTER ? type.space : type.width);
}

static void print_intrinsic_name(IrPrinter *printer, const IrValue *call) {
    IrShape shape = ir_ops[call->op].shape;
    text_add(printer->text, ir_ops[call->op].name);
    if (shape == SHAPE_THREE_WAY)
        print_mangled(printer->text, call->type);
    for (unsigned i = 0; shape != SHAPE_ASSUME && i < call->operand_count; i++)
        if (i == 0 || shape == SHAPE_TRANSFER || (shape == SHAPE_FILL && i == 2))
            print_mangled(printer->text, ir_operand(printer->function, call, i)->type);
}

/* The type of the constant that LLVM's intrinsic takes after our operands, or NULL. */
static const char *trailing_type(IrOp op) {
    IrShape shape = ir_ops[op].shape;
    if (shape == SHAPE_CLASSIFY)
        return "i32";
    return ir_ops[op].flags & IR_EDGE || shape == SHAPE_FILL || shape == SHAPE_TRANSFER ? "i1" : NULL;
}

static bool takes_size(const IrPrinter *printer, const IrValue *call) {
    return ir_ops[call->op].shape == SHAPE_LIFETIME && printer->release < IR_SINCE_UNSIZED_LIFETIME;
}

static void declare_intrinsic(IrPrinter *printer, const IrValue *call, const char *name) {
    Text *text = &printer->declarations;
    uint64_t key = hash_string(name);
    if (map_get(&printer->written, key))
        return;
    map_put(&printer->written, text->arena, key, printer);
    text_add(text, "declare ");
    ir_print_type(text, call->type);
    text_printf(text, " @%s(%s", name, takes_size(printer, call) ? "i64, " : "");
    for (unsigned i = 0; i < count_without_bundles(call); i++) {
        text_add(text, i ? ", " : "");
        ir_print_type(text, ir_operand(printer->function, call, i)->type);
    }
    if (trailing_type(call->op))
        text_printf(text, ", %s", trailing_type(call->op));
    text_add(text, ")\n");
}

static void print_intrinsic_call(IrPrinter *printer, const IrValue *call) {
    Text *text = printer->text;
    text_add_char(text, '@');
    size_t name_start = text->length;
    print_intrinsic_name(printer, call);
    declare_intrinsic(printer, call, text->bytes + name_start);
    text_add_char(text, '(');
    if (takes_size(printer, call)) {
        IrType held = *ir_operand(printer->function, call, 0)->element;
        text_printf(text, "i64 %" PRIu64 ", ", ir_allocation_size(&printer->function->owner->layout, held));
    }
    print_all_typed(printer, "", call);
    if (call->op == OP_IS_FPCLASS)
        text_printf(text, ", i32 %u", call->immediate);
    else if (trailing_type(call->op))
        text_add(text, call->flags & (IR_EDGE | IR_VOLATILE) ? ", i1 true" : ", i1 false");
}

static void print_bundles(IrPrinter *printer, const IrValue *assume) {
    for (unsigned i = 1; i < assume->operand_count; i++) {
        const IrAttributes *promise = ir_operand_attributes(assume, i);
        IrRows rows = ir_rows_on((IrHolder){.attributes = promise});
        rows = rows == ROWS_OF(NOUNDEF) ? rows : rows & ~ROWS_OF(NOUNDEF); /* which the others imply */
        const char *tag = rows ? ir_rows[ir_take_row(&rows)].name : "ignore";
        uint64_t number = promise->alignment ? promise->alignment : promise->dereferenceable;
        text_printf(printer->text, "%s\"%s\"(", i == 1 ? " [ " : ", ", tag);
        ir_print_type(printer->text, ir_operand(printer->function, assume, i)->type);
        text_add_char(printer->text, ' ');
        ir_print_operand(printer, assume->operands[i]);
        if (number)
            text_printf(printer->text, ", i64 %" PRIu64, number);
        text_add(printer->text, i + 1 == assume->operand_count ? ") ]" : ")");
    }
}

/* A call of a variadic function gives its whole type. An indirect callee has the address as its first
 * parameter. */
static void print_callee(IrPrinter *printer, const IrValue *call) {
    Text *text = printer->text;
    const IrFunction *callee = ir_callee(printer->function, call);
    unsigned first = strcmp(callee->name, IR_INDIRECT) == 0;
    text_add(text, callee->is_variadic ? "(" : "");
    for (IrRef ref = first; callee->is_variadic && ref < callee->argument_count; ref++) {
        ir_print_type(text, ir_value(callee, ref)->type);
        text_add(text, ", ");
    }
    text_add(text, callee->is_variadic ? "...) " : "");
    if (first)
        ir_print_operand(printer, call->operands[0]);
    else if (call->immediate == 0 && printer->entry_name)
        ir_print_name(text, "@", printer->entry_name, "");
    else
        ir_print_name(text, "@", callee->name, ir_is_builtin(callee) ? "" : printer->suffix);
    text_add_char(text, '(');
    for (unsigned i = first; i < call->operand_count; i++)
        print_typed(printer, i > first ? ", " : "", call, i);
}

static void print_destinations(IrPrinter *printer, const IrValue *call) {
    const IrFunction *function = printer->function;
    for (uint32_t block = 0; block < function->blocks.count; block++) {
        const IrRefs *list = &function->blocks.items[block].instructions;
        for (unsigned i = 0;
             i < 2 && list->count > 1 && ir_value(function, list->items[list->count - 2]) == call; i++) {
            text_add(printer->text, i ? " unwind label " : " to label ");
            ir_print_label(printer, ir_terminator(function, block)->links[i]);
        }
    }
}

static void print_scope(IrPrinter *printer, const IrValue *scope) {
    const char *name = ir_ops[OP_SCOPE].name;
    text_printf(printer->text, "call void @%s(metadata !%u)", name,
                ir_print_node(printer, scope->nodes[IR_IN_SCOPES]));
    if (!map_get(&printer->written, hash_string(name)))
        text_printf(&printer->declarations, "declare void @%s(metadata)\n", name);
    map_put(&printer->written, printer->text->arena, hash_string(name), printer);
}

static void print_landingpad(IrPrinter *printer, const IrValue *pad) {
    text_add_char(printer->text, ' ');
    ir_print_type(printer->text, pad->type);
    text_add(printer->text, pad->flags & IR_CLEANUP ? " cleanup" : "");
    for (unsigned i = 0; i < pad->operand_count; i++)
        print_typed(printer,
                    ir_operand(printer->function, pad, i)->type.kind == IR_ARRAY ? " filter " : " catch ",
                    pad, i);
}

static void print_call(IrPrinter *printer, const IrValue *call) {
    Text *text = printer->text;
    const IrFunction *callee = call->op == OP_CALL ? ir_callee(printer->function, call) : NULL;
    text_add(text, call->flags & IR_TAIL ? "tail " : "");
    text_add(text, call->flags & IR_INVOKED ? "invoke" : "call");
    print_flags(text, call->flags);
    if (callee && callee->convention)
        text_printf(text, " cc %u", callee->convention);
    if (call->attributes)
        ir_print_attributes(text, call->attributes, call->type, printer->release);
    text_add_char(text, ' ');
    ir_print_type(text, call->type);
    text_add_char(text, ' ');
    (callee ? print_callee : print_intrinsic_call)(printer, call);
    text_add_char(text, ')');
    if (call->effects)
        ir_print_effects(text, call->effects, printer->release);
    if (call->op == OP_ASSUME)
        print_bundles(printer, call);
    if (call->flags & IR_INVOKED)
        print_destinations(printer, call);
}

static void print_shuffle(IrPrinter *printer, const IrValue *shuffle) {
    const IrValue *mask = ir_operand(printer->function, shuffle, 2);
    IrLane *lanes = ARENA_COPY(printer->function->owner->arena, IrLane, mask->lanes, mask->type.count);
    for (unsigned i = 0; printer->release < IR_SINCE_POISON_MASK && i < mask->type.count; i++)
        if (lanes[i].state == LANE_POISON)
            lanes[i].state = LANE_UNDEF;
    print_typed(printer, " ", shuffle, 0);
    print_typed(printer, ", ", shuffle, 1);
    text_printf(printer->text, ", <%s%u x i32> ", mask->type.scalable ? "vscale x " : "", mask->type.count);
    ir_print_constant(printer->text, mask->type, lanes, IR_OLDEST_RELEASE);
}

static void print_phi(IrPrinter *printer, const IrValue *phi) {
    text_add_char(printer->text, ' ');
    ir_print_type(printer->text, phi->type);
    for (unsigned i = 0; i < phi->operand_count; i++) {
        text_add(printer->text, i ? ", [ " : " [ ");
        ir_print_operand(printer, phi->operands[i]);
        text_add(printer->text, ", ");
        ir_print_label(printer, phi->links[i]);
        text_add(printer->text, " ]");
    }
}

static void print_jumps(IrPrinter *printer, const IrValue *jump) {
    for (unsigned i = 0; i < jump->link_count; i++) {
        if (i < jump->operand_count)
            print_typed(printer, i ? "\n    " : " ", jump, i);
        text_add(printer->text, jump->operand_count ? ", label " : " label ");
        ir_print_label(printer, jump->links[i]);
        if (jump->op == OP_SWITCH && i == 0)
            text_add(printer->text, " [");
    }
    if (jump->op == OP_SWITCH)
        text_add(printer->text, "\n  ]");
}

static void print_operands(IrPrinter *printer, const IrValue *value) {
    Text *text = printer->text;
    IrShape shape = ir_ops[value->op].shape;
    if (shape == SHAPE_BINARY || shape == SHAPE_COMPARE) {
        if (shape == SHAPE_COMPARE) {
            text_add_char(text, ' ');
            text_add(text, ir_predicate_name(value->op, value->immediate));
        }
        print_typed(printer, " ", value, 0);
        text_add(text, ", ");
        ir_print_operand(printer, value->operands[1]);
    } else if (shape == SHAPE_CAST || shape == SHAPE_BITCAST) {
        print_typed(printer, " ", value, 0);
        text_add(text, " to ");
        ir_print_type(text, value->type);
    } else if (shape == SHAPE_SHUFFLE) {
        print_shuffle(printer, value);
    } else if (shape == SHAPE_LANDINGPAD) {
        print_landingpad(printer, value);
    } else if (shape == SHAPE_PHI) {
        print_phi(printer, value);
    } else if (shape == SHAPE_BRANCH || shape == SHAPE_SWITCH || shape == SHAPE_INVOKE) {
        print_jumps(printer, value);
    } else if (value->element || shape == SHAPE_LOAD) {
        text_add_char(text, ' ');
        ir_print_type(text, value->element ? *value->element : value->type);
        print_all_typed(printer, ", ", value);
    } else if (shape == SHAPE_RETURN && !value->operand_count) {
        text_add(text, " void");
    } else {
        print_all_typed(printer, " ", value);
        for (unsigned i = 0; i < value->link_count; i++)
            text_printf(text, ", %u", value->links[i]);
    }
    if (value->ordering)
        text_printf(text, " %s", ir_ordering_name(value->ordering));
    if (shape == SHAPE_ALLOCA || shape == SHAPE_LOAD || shape == SHAPE_STORE)
        text_printf(text, ", align %u", value->immediate);
}

static void print_atomic(IrPrinter *printer, const IrValue *call) {
    const char *words = ir_callee(printer->function, call)->name + strlen(IR_ATOMIC);
    text_add_bytes(printer->text, words, strcspn(words, "|"));
    print_all_typed(printer, " ", call);
    text_add(printer->text, strchr(words, '|') + 1);
}

void ir_print_instruction(IrPrinter *printer, IrRef instruction) {
    const IrValue *value = ir_value(printer->function, instruction);
    if (value->type.kind != IR_VOID) {
        ir_print_operand(printer, instruction);
        text_add(printer->text, " = ");
    }
    if (value->op == OP_SCOPE) {
        print_scope(printer, value);
    } else if (value->op == OP_CALL &&
               string_starts_with(ir_callee(printer->function, value)->name, IR_ATOMIC)) {
        print_atomic(printer, value);
    } else if (value->op == OP_CALL || ir_op_is_intrinsic(value->op)) {
        print_call(printer, value);
    } else {
        text_add(printer->text, value->flags & IR_ADDRESS_ONLY ? "ptrtoaddr" : ir_ops[value->op].name);
        text_add(printer->text, value->ordering ? " atomic" : "");
        text_add(printer->text, value->flags & IR_VOLATILE ? " volatile" : "");
        print_flags(printer->text, value->flags);
        print_operands(printer, value);
    }
    ir_print_metadata(printer, value);
}

const char *ir_flags_in_words(IrFlags flags, Arena *arena) {
    StringList names = {0};
    for (unsigned i = 0; i < IR_KEYWORD_FLAGS; i++)
        if ((flags >> i) & 1)
            VEC_PUSH(arena, &names, ir_flag_names[i]);
    if (flags & IR_EDGE)
        VEC_PUSH(arena, &names, "the poison flag");
    if (flags & IR_VOLATILE)
        VEC_PUSH(arena, &names, "volatile");
    return string_listed(arena, names);
}

const char *ir_float_in_words(uint64_t bits, unsigned width, Arena *arena) {
    double value = ir_float_value(bits, width);
    if (isnan(value))
        return string_format(arena, "%s (0x%" PRIX64 ")",
                             bits & ir_float_quiet_bit(width) ? "NaN" : "signaling NaN", bits);
    const char *digits = "";
    for (int precision = 6; precision <= 17; precision++) {
        digits = string_format(arena, "%.*g", precision, value);
        if (ir_float_bits(strtod(digits, NULL), width) == bits)
            break;
    }
    return string_format(arena, "%s%s", digits, strpbrk(digits, ".ei") ? "" : ".0");
}
