/* A wrong fold matches a few instructions. So it nearly always shows in one instruction with what feeds it, a
 * level or two down, when all else is made an argument. */
#include "triage/cones.h"

#include "ir/edit.h"

enum { DEEPEST_CONE = 3, MOST_ROOTS = 48, MOST_PRUNINGS = 48, DEEPEST_PRUNING = 48 };

typedef struct {
    const IrFunction *from;
    IrFunction *to;
    unsigned *heights; /* for each value, how many levels are still to be taken there; 0 for a leaf */
    IrRef cut;         /* a leaf, whatever its height; or IR_NONE */
    IrRef *copies;     /* one more than the copy; or 0 */
} Cone;

static void mark(Cone *cone, IrRef ref, unsigned height) {
    const IrValue *value = ir_value(cone->from, ref);
    if (!ir_is_pure(value) || ref == cone->cut || height <= cone->heights[ref])
        return;
    cone->heights[ref] = height;
    /* An aggregate is only the way to the operation behind it. */
    for (unsigned i = 0; i < value->operand_count; i++)
        mark(cone, value->operands[i], value->op == OP_EXTRACT_VALUE ? height : height - 1);
}

static IrRef copy(Cone *cone, IrRef ref) {
    if (cone->copies[ref])
        return cone->copies[ref] - 1;
    IrValue value = ir_copy_value(ir_value(cone->from, ref), cone->to->owner->arena);
    for (unsigned i = 0; cone->heights[ref] && i < value.operand_count; i++)
        value.operands[i] = copy(cone, value.operands[i]);
    if (!cone->heights[ref] && value.op != OP_CONSTANT && value.op != OP_ARGUMENT)
        value = (IrValue){.op = OP_ARGUMENT, .type = value.type};
    value.name = NULL;
    IrRef made = ir_add_value(cone->to, value);
    if (cone->heights[ref])
        ir_append(cone->to, 0, made);
    cone->copies[ref] = made + 1;
    return made;
}

static IrCase *make_cone(const IrCase *subject, IrRef root, unsigned depth, IrRef cut, Arena *arena) {
    const IrFunction *from = ir_entry(subject);
    IrCase *result = ir_case_new(arena);
    result->triple = subject->triple;
    result->layout_text = subject->layout_text;
    result->layout = subject->layout;
    Cone cone = {from, ir_add_function(result, "f", ir_value(from, root)->type),
                 ARENA_NEW(arena, unsigned, from->values.count), cut,
                 ARENA_NEW(arena, IrRef, from->values.count)};
    cone.to->effects.hints = from->effects.hints;
    ir_add_block(cone.to);
    mark(&cone, root, depth);
    IrRef value = copy(&cone, root);
    ir_append(cone.to, 0, ir_add_instruction(cone.to, OP_RET, (IrType){0}, &value, 1));
    ir_tidy(result, IR_DROP_UNUSED);
    return result;
}

IrCases triage_cones(const IrCase *subject, Arena *arena) {
    const IrFunction *function = ir_entry(subject);
    IrCases cones = {0};
    for (IrRef ref = 0, roots = 0; ref < function->values.count && roots < MOST_ROOTS; ref++) {
        roots += ir_is_pure(ir_value(function, ref));
        for (size_t depth = 1, size = 0; depth <= DEEPEST_CONE && ir_is_pure(ir_value(function, ref));
             depth++) {
            IrCase *cone = make_cone(subject, ref, (unsigned)depth, IR_NONE, arena);
            if (ir_instruction_count(cone) == size)
                break;
            size = ir_instruction_count(cone);
            VEC_PUSH(arena, &cones, cone);
        }
    }
    return cones;
}

IrCase *triage_cone_at(const IrCase *subject, IrRef root, Arena *arena) {
    enum { DEPTH_OF_ANALYSES = 7 };
    return make_cone(subject, root, DEPTH_OF_ANALYSES, IR_NONE, arena);
}

IrCases triage_prunings(const IrCase *subject, Arena *arena) {
    const IrFunction *function = ir_entry(subject);
    const IrValue *last = ir_terminator(function, 0);
    IrCases prunings = {0};
    if (last->op != OP_RET || !last->operand_count || !ir_is_pure(ir_operand(function, last, 0)))
        return prunings;
    for (IrRef cut = 0; cut < function->values.count && prunings.count < MOST_PRUNINGS; cut++)
        if (cut != last->operands[0] && ir_is_pure(ir_value(function, cut)) &&
            ir_value(function, cut)->type.kind != IR_STRUCT)
            VEC_PUSH(arena, &prunings, make_cone(subject, last->operands[0], DEEPEST_PRUNING, cut, arena));
    return prunings;
}
