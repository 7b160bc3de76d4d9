/* What the rest of a module does with an internal variable. A case has only part of the module, so this is
 * found out as the variable is imported. */
#include "compiler/import/importer.h"

static bool is_offset_of(LLVMValueRef user) {
    return LLVMIsAGetElementPtrInst(user) ||
           (LLVMIsAConstantExpr(user) && LLVMGetConstOpcode(user) == LLVMGetElementPtr);
}

static bool reads(LLVMValueRef user, LLVMValueRef pointer) {
    if (LLVMIsAMemCpyInst(user) || LLVMIsAMemMoveInst(user))
        return LLVMGetOperand(user, 0) != pointer && LLVMIsNull(LLVMGetOperand(user, 3));
    return LLVMIsALoadInst(user) && !LLVMGetVolatile(user);
}

typedef VEC(LLVMValueRef) Users;

/* The users of the address that may do more than read through it. */
static Users find_writers(Importer *importer, LLVMValueRef variable) {
    Users pending = {0};
    Users writers = {0};
    Map seen = {0};
    VEC_PUSH(importer->arena, &pending, variable);
    while (pending.count) {
        LLVMValueRef pointer = pending.items[--pending.count];
        for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            if (reads(user, pointer) || map_get(&seen, map_pointer_key(user)))
                continue;
            map_put(&seen, importer->arena, map_pointer_key(user), user);
            VEC_PUSH(importer->arena, is_offset_of(user) ? &pending : &writers, user);
        }
    }
    return writers;
}

/* It climbs from callees to their callers, until it meets a table, such as that of the constructors. */
static bool may_run_at_start(Importer *importer, Users pending) {
    Map seen = {0};
    while (pending.count) {
        LLVMValueRef user = pending.items[--pending.count];
        if (!LLVMIsAInstruction(user))
            return true;
        LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(user));
        if (map_get(&seen, map_pointer_key(function)))
            continue;
        map_put(&seen, importer->arena, map_pointer_key(function), function);
        for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
            VEC_PUSH(importer->arena, &pending, LLVMGetUser(use));
    }
    return false;
}

void import_uses(Importer *importer, LLVMValueRef variable, IrGlobal *global) {
    Users writers = find_writers(importer, variable);
    global->is_only_read = !writers.count;
    global->may_be_preset = LLVMGetNamedGlobal(importer->module->module, "llvm.global_ctors") &&
                            may_run_at_start(importer, writers);
}
