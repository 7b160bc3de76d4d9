/* What the rest of a module does with an internal variable. A case has only part of the module, so this is
 * found out as the variable is imported. */
#include "compiler/import/importer.h"

static bool is_offset_of(LLVMValueRef user) {
    return llvm.IsAGetElementPtrInst(user) ||
           (llvm.IsAConstantExpr(user) && llvm.GetConstOpcode(user) == LLVMGetElementPtr);
}

static bool reads(LLVMValueRef user, LLVMValueRef pointer) {
    if (llvm.IsAMemCpyInst(user) || llvm.IsAMemMoveInst(user))
        return llvm.GetOperand(user, 0) != pointer && llvm.IsNull(llvm.GetOperand(user, 3));
    return llvm.IsALoadInst(user) && !llvm.GetVolatile(user);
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
        for (LLVMUseRef use = llvm.GetFirstUse(pointer); use; use = llvm.GetNextUse(use)) {
            LLVMValueRef user = llvm.GetUser(use);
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
        if (!llvm.IsAInstruction(user))
            return true;
        LLVMValueRef function = llvm.GetBasicBlockParent(llvm.GetInstructionParent(user));
        if (map_get(&seen, map_pointer_key(function)))
            continue;
        map_put(&seen, importer->arena, map_pointer_key(function), function);
        for (LLVMUseRef use = llvm.GetFirstUse(function); use; use = llvm.GetNextUse(use))
            VEC_PUSH(importer->arena, &pending, llvm.GetUser(use));
    }
    return false;
}

void import_uses(Importer *importer, LLVMValueRef variable, IrGlobal *global) {
    Users writers = find_writers(importer, variable);
    global->is_only_read = !writers.count;
    global->may_be_preset = llvm.GetNamedGlobal(importer->module->module, "llvm.global_ctors") &&
                            may_run_at_start(importer, writers);
}
