/* Lowering what a target adds to types: scalable vectors and address spaces. */
#include "oracle/lower/steps.h"

#include <stdlib.h>

typedef void TypeChange(IrType *type, void *state);

static void change_type(IrType *type, TypeChange *change, void *state) {
    for (unsigned i = 0; ir_is_aggregate(*type) && i < (type->kind == IR_STRUCT ? type->count : 1); i++)
        change_type((IrType *)&type->members[i], change, state);
    change(type, state);
}

static void change_pointee(const IrAttributes *attributes, TypeChange *change, void *state) {
    if (attributes->pointee)
        change_type((IrType *)attributes->pointee, change, state);
}

/* No two types of a copy share their members, so each is met once. */
static void for_each_type(const IrCase *subject, TypeChange *change, void *state) {
    for (size_t i = 0; i < subject->globals.count; i++)
        change_type(&subject->globals.items[i].type, change, state);
    for (size_t f = 0; f < subject->functions.count; f++) {
        IrFunction *function = subject->functions.items[f];
        change_type(&function->result, change, state);
        for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
             value++) {
            change_type(&value->type, change, state);
            if (value->element)
                change_type((IrType *)value->element, change, state);
            change_pointee(ir_attributes(value), change, state);
            for (unsigned i = 0; value->operand_attributes && i < value->operand_count; i++)
                change_pointee(&value->operand_attributes[i], change, state);
        }
    }
}

static void note_most_lanes(IrType *type, void *most) {
    if (type->scalable && type->count > *(unsigned *)most)
        *(unsigned *)most = type->count;
}

static unsigned most_scalable_lanes(const IrCase *subject) {
    unsigned most = 0;
    for (size_t f = 1; f < subject->functions.count; f++)
        most |= string_starts_with(subject->functions.items[f]->name, "llvm.vscale.");
    for_each_type(subject, note_most_lanes, &most);
    return most;
}

/* With no upper end, `high` is 0. Otherwise it is included. */
static IrRange vscale_range_of(const IrFunction *function) {
    const char *text = ir_find_trait(&function->effects, " vscale_range(");
    char *rest = NULL;
    unsigned long low = text ? strtoul(text, &rest, 10) : 1;
    return (IrRange){low, text && *rest == ',' ? strtoul(rest + 1, NULL, 10) : text ? low : 0};
}

Vscales lower_choose_vscales(const IrCase *source, const IrCase *target) {
    if (!most_scalable_lanes(source) && !most_scalable_lanes(target))
        return (Vscales){.count = 1, .are_all = true};
    IrRange range = vscale_range_of(ir_entry(source));
    Vscales vscales = {0};
    IrBits next = range.low;
    do {
        vscales.values[vscales.count++] = (unsigned)next;
        vscales.are_all = next == range.high;
        next *= 2;
    } while (!vscales.are_all && vscales.count < COUNT_OF(vscales.values));
    return vscales;
}

static void scale(IrType *type, void *vscale) {
    type->count *= type->scalable ? *(unsigned *)vscale : 1;
    type->scalable = false;
}

/* LLVM pads the smallest size, and multiplies that by vscale. */
static bool scales_evenly(const IrLayout *layout, IrType type, unsigned vscale) {
    return ir_allocation_size(layout, ir_with_count(type, type.count * vscale)) ==
           vscale * ir_allocation_size(layout, type);
}

static bool scale_constants(Lowering *lowering, IrFunction *function, unsigned vscale) {
    for (IrValue *value = function->values.items; value < function->values.items + function->values.count;
         value++) {
        if (value->element && value->element->scalable && value->element->width % 8)
            return FAIL(lowering->error, "a vector in memory whose lanes are not whole bytes");
        if (value->element && value->element->scalable &&
            !scales_evenly(&function->owner->layout, *value->element, vscale))
            return FAIL(lowering->error, "a scalable vector that the data layout pads");
        if (value->op != OP_CONSTANT || !value->type.scalable)
            continue;
        IrLane splatted = value->lanes[0];
        value->lanes = ARENA_NEW(function->owner->arena, IrLane, (size_t)value->type.count * vscale);
        for (unsigned lane = 0; lane < value->type.count * vscale; lane++)
            value->lanes[lane] = splatted;
    }
    return true;
}

bool lower_scalable_vectors(Lowering *lowering) {
    Pair *pair = lowering->pair;
    IrRange allowed = vscale_range_of(ir_entry(pair->given[SOURCE]));
    unsigned most = most_scalable_lanes(lowering->subject);
    if (most && !pair->vscale)
        pair->vscale = (unsigned)allowed.low;
    if ((uint64_t)most * pair->vscale > IR_MAX_LANES)
        return FAIL(lowering->error, "a value of more than %d lanes", IR_MAX_LANES);
    for (size_t f = 0; f < lowering->subject->functions.count; f++) {
        IrFunction *function = lowering->subject->functions.items[f];
        IrRange own = vscale_range_of(function);
        if (own.low > allowed.low || (own.high && (!allowed.high || own.high < allowed.high)))
            return FAIL(lowering->error, "a vscale_range on @%s that is narrower than the source's",
                        function->name);
        if (most && !scale_constants(lowering, function, pair->vscale))
            return false;
    }
    for_each_type(lowering->subject, scale, &pair->vscale);
    ledger_discharge_everywhere(lowering->ledger, ROWS_OF(VSCALE_RANGE));
    return true;
}

/* What kinds of pointers a pair has. */
typedef struct {
    unsigned width, space; /* of the first */
    bool has_plain, has_several_spaces, has_several_widths;
} PointerKinds;

static void note_pointer(IrType *type, void *state) {
    PointerKinds *kinds = state;
    if (type->kind != IR_POINTER)
        return;
    if (!kinds->width)
        *kinds = (PointerKinds){.width = type->width, .space = type->space};
    kinds->has_several_widths |= type->width != kinds->width;
    kinds->has_several_spaces |= type->space != kinds->space;
    kinds->has_plain |= !type->space;
}

static void note_space(IrType *type, void *spaces) {
    if (type->kind == IR_POINTER)
        *(IrBits *)spaces |= (IrBits)1 << (type->space % IR_MAX_WIDTH);
}

static IrBits spaces_in(const IrCase *subject) {
    IrBits spaces = 0;
    for_each_type(subject, note_space, &spaces);
    return spaces;
}

static void flatten(IrType *type, void *unused) {
    (void)unused;
    type->space = 0;
}

/* Both tiers give every null the provenance of this object. */
static void add_null_object(Lowering *lowering, unsigned width) {
    static const IrType byte = {.kind = IR_INTEGER, .width = 8};
    IrCase *subject = lowering->subject;
    VEC_PUSH(subject->arena, &subject->globals,
             (IrGlobal){.name = LOWER_NULL_OBJECT,
                        .type = {.kind = IR_ARRAY, .members = &byte},
                        .is_absolute = true,
                        .addresses = {0, 1}});
    IrRef null =
        ir_add_value(ir_entry(subject), (IrValue){.op = OP_GLOBAL,
                                                  .type = ir_scalar_type(IR_POINTER, width),
                                                  .immediate = (uint32_t)subject->globals.count - 1});
    ir_build_promise(&(IrBuilder){ir_entry(subject), {0}}, null,
                     ir_no_attributes); /* so that tidying keeps it */
}

/* How many of the definitions of both sides say that null is valid, and how many do not. */
static void count_null_rules(const Pair *pair, unsigned counts[2]) {
    for (Side side = SOURCE; side < SIDES; side++)
        for (size_t f = 0; f < pair->given[side]->functions.count; f++)
            if (pair->given[side]->functions.items[f]->blocks.count &&
                !ir_is_builtin(pair->given[side]->functions.items[f]))
                counts[!(pair->given[side]->functions.items[f]->effects.marks & IR_NULL_IS_VALID)]++;
}

/* Of pointers in any space but 0. */
static bool speaks_of_null(const IrCase *subject) {
    for (size_t f = 0; f < subject->functions.count; f++) {
        const IrFunction *function = subject->functions.items[f];
        if (function->result.space && function->result_attributes.marks & IR_NONNULL)
            return true;
        for (const IrValue *value = function->values.items;
             value < function->values.items + function->values.count; value++) {
            if (value->type.space &&
                (value->op == OP_CONSTANT || value->op == OP_INTTOPTR || value->op == OP_EXTRACT_VALUE ||
                 ir_attributes(value)->marks & IR_NONNULL))
                return true;
            for (unsigned i = 0; i < value->operand_count; i++)
                if (ir_operand(function, value, i)->type.space &&
                    (value->op == OP_PTRTOINT || value->op == OP_ICMP ||
                     ir_operand_attributes(value, i)->marks & IR_NONNULL))
                    return true;
        }
    }
    return false;
}

/* All spaces become one. In any but space 0, null is an address like any other. */
bool lower_address_spaces(Lowering *lowering) {
    Pair *pair = lowering->pair;
    IrCase *subject = lowering->subject;
    PointerKinds kinds = {0};
    unsigned rules[2] = {0, 0};
    for (Side side = SOURCE; side < SIDES; side++)
        for_each_type(pair->given[side], note_pointer, &kinds);
    count_null_rules(pair, rules);
    if (kinds.has_several_widths)
        return FAIL(lowering->error, "pointers of different widths in one function");
    if (rules[0] && rules[1])
        return FAIL(lowering->error, "null_pointer_is_valid on only some of the functions");
    if (kinds.has_several_spaces &&
        string_in_list(string_before(subject->arena, subject->triple, "-"), "amdgcn r600 nvptx nvptx64"))
        return FAIL(lowering->error, "several address spaces, on a target that knows which of them alias");
    if (kinds.has_several_spaces && spaces_in(pair->given[TARGET]) != spaces_in(pair->given[SOURCE]))
        pair->doubt = "the two sides use different address spaces, which need not be the same memory";
    if (kinds.has_several_spaces && speaks_of_null(subject))
        pair->doubt = "null is an address like any other in only some of the address spaces";
    pair->is_partial |= kinds.has_several_spaces;
    ledger_discharge_everywhere(lowering->ledger, ROWS_OF(NULL_IS_VALID));
    for_each_type(subject, flatten, NULL);
    if (kinds.width && kinds.width != subject->layout.pointer_width) {
        subject->layout.pointer_width = (uint16_t)kinds.width;
        subject->layout.pointer_alignment = (uint16_t)(kinds.width / 8);
    }
    if (kinds.width && (rules[0] || !kinds.has_plain))
        add_null_object(lowering, kinds.width);
    return true;
}
