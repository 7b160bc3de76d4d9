/* Finds the functions that @main can reach. A function can run if some use of it is not within a function
 * that cannot. */
#include "compiler/calls.h"

#include "base/hash.h"
#include "base/map.h"
#include "compiler/module_inside.h"

typedef VEC(LLVMValueRef) Functions;

static uint64_t key_of(LLVMValueRef function) {
    return hash_combine(1, (uintptr_t)function);
}

/* A constant such as a table may be reached in ways that are not followed here. */
static bool is_used_outside_code(LLVMValueRef function) {
    for (LLVMUseRef use = llvm.GetFirstUse(function); use; use = llvm.GetNextUse(use))
        if (!llvm.IsAInstruction(llvm.GetUser(use)))
            return true;
    return false;
}

static void reach(Functions *reached, Map *seen, LLVMValueRef value, Arena *arena) {
    if (!llvm.IsAFunction(value) || map_get(seen, key_of(value)))
        return;
    map_put(seen, arena, key_of(value), value);
    VEC_PUSH(arena, reached, value);
}

StringList calls_from_main(const Text *module, Arena *arena) {
    Module *parsed = module_parse("program", module, &(Error){.arena = arena});
    StringList defined = parsed ? module_functions(parsed, arena) : (StringList){0};
    Functions reached = {0};
    Map seen = {0};
    for (size_t i = 0; i < defined.count; i++)
        if (strcmp(defined.items[i], "main") == 0 ||
            is_used_outside_code(module_find(parsed, defined.items[i])))
            reach(&reached, &seen, module_find(parsed, defined.items[i]), arena);
    for (size_t i = 0; i < reached.count; i++)
        for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(reached.items[i]); block;
             block = llvm.GetNextBasicBlock(block))
            for (LLVMValueRef user = llvm.GetFirstInstruction(block); user;
                 user = llvm.GetNextInstruction(user))
                for (int k = 0; k < llvm.GetNumOperands(user); k++)
                    reach(&reached, &seen, llvm.GetOperand(user, (unsigned)k), arena);
    StringList names = {0};
    for (size_t i = 0; i < defined.count; i++)
        if (map_get(&seen, key_of(module_find(parsed, defined.items[i]))))
            VEC_PUSH(arena, &names, defined.items[i]);
    module_free(parsed);
    return names;
}
