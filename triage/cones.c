/* A wrong fold matches a few instructions. So it nearly always shows in one instruction with what feeds it, a
 * level or two down, when all else is made an argument. */
#include "triage/cones.h"

#include "base/map.h"
#include "ir/edit.h"

enum { DEEPEST_CONE = 3, MOST_ROOTS = 48, MOST_PRUNINGS = 48, DEEPEST_PRUNING = 48 };

typedef struct {
    const IrFunction *from;
    IrFunction *to;
    IrRef root;
    IrRef cut; /* a leaf, whatever its height; or IR_NONE */
    bool names_leaves;
    Map parts; /* by the value: a cone is small, and its function may be large */
} Cone;

typedef struct {
    unsigned height; /* how many levels are still to be taken there; 0 for a leaf */
    IrRef copy;      /* one more than the copy; or 0 */
    bool is_begun;   /* its operands are being copied, or have been */
} Part;

static Part *part_at(Cone *cone, IrRef ref) {
    Arena *arena = cone->to->owner->arena;
    if (!map_get(&cone->parts, ref))
        map_put(&cone->parts, arena, ref, ARENA_NEW(arena, Part, 1));
    return map_get(&cone->parts, ref);
}

static void mark(Cone *cone, IrRef ref, unsigned height) {
    const IrValue *value = ir_value(cone->from, ref);
    if ((!ir_is_pure(value) && ref != cone->root) || ref == cone->cut || height <= part_at(cone, ref)->height)
        return;
    part_at(cone, ref)->height = height;
    /* An aggregate is only the way to the operation behind it. */
    for (unsigned i = 0; i < value->operand_count; i++)
        mark(cone, value->operands[i], value->op == OP_EXTRACT_VALUE ? height : height - 1);
}

static IrRef copy(Cone *cone, IrRef ref) {
    if (part_at(cone, ref)->copy)
        return part_at(cone, ref)->copy - 1;
    /* In a block that nothing leads to, an instruction may depend on itself. */
    if (part_at(cone, ref)->is_begun)
        return ir_add_argument(cone->to, ir_value(cone->from, ref)->type);
    part_at(cone, ref)->is_begun = true;
    IrValue value = ir_copy_value(ir_value(cone->from, ref), cone->to->owner->arena);
    for (unsigned i = 0; part_at(cone, ref)->height && i < value.operand_count; i++)
        value.operands[i] = copy(cone, value.operands[i]);
    if (!part_at(cone, ref)->height && value.op != OP_CONSTANT && value.op != OP_ARGUMENT)
        value = (IrValue){.op = OP_ARGUMENT, .type = value.type};
    value.name = cone->names_leaves && !part_at(cone, ref)->height ? ir_value(cone->from, ref)->name : NULL;
    IrRef made = ir_add_value(cone->to, value);
    if (part_at(cone, ref)->height)
        ir_append(cone->to, 0, made);
    part_at(cone, ref)->copy = made + 1;
    return made;
}

static IrCase *make_cone(const IrCase *subject, IrRef root, unsigned depth, IrRef cut, bool names_leaves,
                         Arena *arena) {
    const IrFunction *from = ir_entry(subject);
    IrCase *result = ir_case_new(arena);
    result->triple = subject->triple;
    result->layout_text = subject->layout_text;
    result->layout = subject->layout;
    Cone cone = {from, ir_add_function(result, "f", ir_value(from, root)->type), root, .cut = cut,
                 .names_leaves = names_leaves};
    cone.to->effects.hints = from->effects.hints;
    ir_add_block(cone.to);
    mark(&cone, root, depth);
    IrRef value = copy(&cone, root);
    ir_append(cone.to, 0,
              ir_add_instruction(cone.to, OP_RET, (IrType){0}, &value, cone.to->result.kind != IR_VOID));
    ir_tidy(result, IR_DROP_UNUSED);
    return result;
}

/* Unless `seen` is NULL, a cone whose hash it has is left out. */
static void add_cones(const IrCase *subject, IrRef root, Map *seen, IrCases *cones, Arena *arena) {
    for (size_t depth = 1, size = 0; depth <= DEEPEST_CONE; depth++) {
        IrCase *cone = make_cone(subject, root, (unsigned)depth, IR_NONE, false, arena);
        if (ir_instruction_count(cone) == size)
            break;
        size = ir_instruction_count(cone);
        if (!seen || !map_get(seen, ir_hash(cone)))
            VEC_PUSH(arena, cones, cone);
        if (seen)
            map_put(seen, arena, ir_hash(cone), cone);
    }
}

IrCases triage_cones(const IrCase *subject, Arena *arena) {
    const IrFunction *function = ir_entry(subject);
    IrCases cones = {0};
    for (IrRef ref = 0, roots = 0; ref < function->values.count && roots < MOST_ROOTS; ref++) {
        roots += ir_is_pure(ir_value(function, ref));
        if (ir_is_pure(ir_value(function, ref)))
            add_cones(subject, ref, NULL, &cones, arena);
    }
    return cones;
}

IrCases triage_all_cones(const IrCase *subject, Arena *arena) {
    IrCases cones = {0};
    Map seen = {0};
    for (IrRef ref = 0; ref < ir_entry(subject)->values.count; ref++)
        if (ir_is_pure(ir_value(ir_entry(subject), ref)) || ir_value(ir_entry(subject), ref)->op == OP_LOAD ||
            ir_value(ir_entry(subject), ref)->op == OP_STORE)
            add_cones(subject, ref, &seen, &cones, arena);
    return cones;
}

IrCase *triage_cone_at(const IrCase *subject, IrRef root, Arena *arena) {
    enum { DEPTH_OF_ANALYSES = 7 };
    return make_cone(subject, root, DEPTH_OF_ANALYSES, IR_NONE, false, arena);
}

IrCase *triage_named_cone(const IrCase *subject, IrRef root, unsigned depth, Arena *arena) {
    return make_cone(subject, root, depth, IR_NONE, true, arena);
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
            VEC_PUSH(arena, &prunings,
                     make_cone(subject, last->operands[0], DEEPEST_PRUNING, cut, false, arena));
    return prunings;
}
