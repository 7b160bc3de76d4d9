/* A pointer is followed through whatever gives a pointer from it, and into callees. */
#include "triage/c/accesses.h"

enum { DEEPEST_CALL = 4 };

IrType c_type_accessed_by(const IrFunction *function, const IrValue *access) {
    return access->op == OP_LOAD ? access->type : ir_operand(function, access, 0)->type;
}

static void add_access(CAccesses *accesses, IrType type, uint64_t alignment) {
    accesses->are_mixed |= accesses->type.kind && !ir_type_equal(accesses->type, type);
    accesses->type = type;
    accesses->alignment = alignment > accesses->alignment ? alignment : accesses->alignment;
}

static void follow(CAccesses *accesses, const IrFunction *function, IrRef pointer, bool *is_seen,
                   unsigned depth, Arena *arena) {
    is_seen[pointer] = true;
    for (IrRef ref = 0; ref < function->values.count; ref++) {
        const IrValue *user = ir_value(function, ref);
        for (unsigned i = 0; i < user->operand_count; i++) {
            if (user->operands[i] != pointer)
                continue;
            if (user->op == OP_LOAD || (user->op == OP_STORE && i))
                add_access(accesses, c_type_accessed_by(function, user), user->immediate);
            else if (user->type.kind == IR_POINTER && !is_seen[ref])
                follow(accesses, function, ref, is_seen, depth, arena);
            const IrFunction *callee =
                user->op == OP_CALL && depth < DEEPEST_CALL ? ir_callee(function, user) : NULL;
            if (callee)
                follow(accesses, callee, i, ARENA_NEW(arena, bool, callee->values.count), depth + 1, arena);
        }
    }
}

void c_add_accesses(CAccesses *accesses, const IrFunction *function, IrRef pointer, Arena *arena) {
    follow(accesses, function, pointer, ARENA_NEW(arena, bool, function->values.count), 0, arena);
}
