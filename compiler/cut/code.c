/* Cuts inside functions: branches, instructions, operands and arguments. */
#include "compiler/cut/cuts.h"

static bool can_be_replaced(LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMVoidTypeKind && kind != LLVMTokenTypeKind && kind != LLVMLabelTypeKind &&
           kind != LLVMMetadataTypeKind && kind != LLVMTargetExtTypeKind && kind != LLVMX86_AMXTypeKind;
}

static bool divides(LLVMValueRef user) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(user);
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

/* Neither a null pointer nor a zero divisor, which would bring in undefined behaviour. */
static LLVMValueRef plain_value(Module *module, LLVMTypeRef type, bool is_divisor) {
    if (LLVMGetTypeKind(type) != LLVMPointerTypeKind)
        return is_divisor ? LLVMConstSub(LLVMConstNull(type), LLVMConstAllOnes(type)) : LLVMConstNull(type);
    const char *name = string_format(&module->arena, "p%.0u", LLVMGetPointerAddressSpace(type));
    LLVMValueRef global = LLVMGetNamedGlobal(module->module, name);
    return global && LLVMTypeOf(global) == type
               ? global
               : LLVMAddGlobalInAddressSpace(module->module, LLVMInt64TypeInContext(module->context), name,
                                             LLVMGetPointerAddressSpace(type));
}

static void replace(LLVMValueRef instruction, LLVMValueRef replacement) {
    if (LLVMGetFirstUse(instruction))
        LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

static void erase(Module *module, Place place) {
    LLVMTypeRef type = LLVMTypeOf(place.value);
    bool is_divisor = false;
    for (LLVMUseRef use = LLVMGetFirstUse(place.value); use; use = LLVMGetNextUse(use))
        is_divisor |= divides(LLVMGetUser(use));
    if (!LLVMGetFirstUse(place.value))
        LLVMInstructionEraseFromParent(place.value);
    else
        replace(place.value,
                can_be_replaced(type) ? plain_value(module, type, is_divisor) : LLVMGetPoison(type));
}

static void take_name(Module *module, LLVMValueRef to, LLVMValueRef from) {
    size_t length = 0;
    const char *bytes = LLVMGetValueName2(from, &length);
    const char *name = arena_substring(&module->arena, bytes, length);
    LLVMSetValueName2(from, "", 0);
    LLVMSetValueName2(to, name, length);
}

/* LLVM-C cannot take an entry out of a phi, so each is built again. One entry from `from` stays if
 * `keep_one`. */
static void drop_entries(Module *module, LLVMBuilderRef builder, LLVMBasicBlockRef block,
                         LLVMBasicBlockRef from, bool keep_one) {
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block), next = NULL; phi && LLVMIsAPHINode(phi);
         phi = next) {
        next = LLVMGetNextInstruction(phi);
        LLVMPositionBuilderBefore(builder, phi);
        LLVMValueRef rebuilt = LLVMBuildPhi(builder, LLVMTypeOf(phi), "");
        bool keep = keep_one;
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            LLVMValueRef value = LLVMGetIncomingValue(phi, i);
            LLVMBasicBlockRef origin = LLVMGetIncomingBlock(phi, i);
            if (origin != from || keep)
                LLVMAddIncoming(rebuilt, &value, &origin, 1);
            keep &= origin != from;
        }
        take_name(module, rebuilt, phi);
        replace(phi, rebuilt);
    }
}

static LLVMValueRef call_instead(LLVMBuilderRef builder, LLVMValueRef invoke, Arena *arena) {
    unsigned count = LLVMGetNumArgOperands(invoke);
    LLVMValueRef *operands = ARENA_NEW(arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        operands[i] = LLVMGetOperand(invoke, i);
    LLVMValueRef call = LLVMBuildCall2(builder, LLVMGetCalledFunctionType(invoke), LLVMGetCalledValue(invoke),
                                       operands, count, "");
    LLVMSetInstructionCallConv(call, LLVMGetInstructionCallConv(invoke));
    return call;
}

/* The terminator gives way to a jump to `to`, or without one to a return. An invoke still makes its call. */
static void end_block(Module *module, LLVMValueRef terminator, LLVMBasicBlockRef to) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(module->context);
    LLVMBasicBlockRef from = LLVMGetInstructionParent(terminator);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        drop_entries(module, builder, LLVMGetSuccessor(terminator, i), from,
                     LLVMGetSuccessor(terminator, i) == to);
    LLVMPositionBuilderBefore(builder, terminator);
    if (LLVMIsAInvokeInst(terminator))
        replace(terminator, call_instead(builder, terminator, &module->arena));
    else
        erase(module, (Place){terminator, 0});
    LLVMPositionBuilderAtEnd(builder, from);
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(LLVMGetBasicBlockParent(from)));
    if (to)
        LLVMBuildBr(builder, to);
    else
        LLVMBuildRet(builder, can_be_replaced(result) ? LLVMConstNull(result) : NULL);
    LLVMDisposeBuilder(builder);
}

static unsigned goes_on(LLVMValueRef value) {
    return LLVMIsATerminatorInst(value) && (LLVMGetNumSuccessors(value) || LLVMIsAResumeInst(value));
}

static void return_here(Module *module, Place place) {
    end_block(module, place.value, NULL);
}

static unsigned is_fork(LLVMValueRef value) {
    return LLVMIsATerminatorInst(value) && LLVMGetNumSuccessors(value) > 1;
}

static void take_first_way(Module *module, Place place) {
    end_block(module, place.value, LLVMGetSuccessor(place.value, 0));
}

static void take_last_way(Module *module, Place place) {
    end_block(module, place.value, LLVMGetSuccessor(place.value, LLVMGetNumSuccessors(place.value) - 1));
}

/* The cases of a switch, and the clauses of a landingpad, have lines of their own, indented further. */
static size_t span_of_case(const char *at, bool starts_line) {
    return starts_line && string_starts_with(at, "    ") &&
                   !string_starts_with(at + strspn(at, " "), "to label")
               ? strcspn(at, "\n")
               : 0;
}

/* A jump that is the only way into its block. */
static unsigned is_idle_jump(LLVMValueRef value) {
    if (!LLVMIsATerminatorInst(value) || LLVMGetNumSuccessors(value) != 1 || LLVMGetNumOperands(value) != 1)
        return false;
    LLVMBasicBlockRef next = LLVMGetSuccessor(value, 0);
    return next != LLVMGetInstructionParent(value) &&
           !LLVMGetNextUse(LLVMGetFirstUse(LLVMBasicBlockAsValue(next)));
}

static void join_blocks(Module *module, Place place) {
    LLVMBasicBlockRef block = LLVMGetInstructionParent(place.value);
    LLVMBasicBlockRef next = LLVMGetSuccessor(place.value, 0);
    if (block == next)
        return;
    LLVMInstructionEraseFromParent(place.value);
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(next),
                           LLVMBasicBlockAsValue(block)); /* in the phis that follow */
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(module->context);
    LLVMPositionBuilderAtEnd(builder, block);
    for (LLVMValueRef moved; (moved = LLVMGetFirstInstruction(next));) {
        if (LLVMIsAPHINode(moved)) {
            replace(moved, LLVMGetIncomingValue(moved, 0));
            continue;
        }
        size_t length = 0;
        const char *name = arena_string(&module->arena, LLVMGetValueName2(moved, &length));
        LLVMInstructionRemoveFromParent(moved);
        LLVMInsertIntoBuilderWithName(builder, moved, name);
    }
    LLVMDisposeBuilder(builder);
    LLVMDeleteBasicBlock(next);
}

static unsigned is_plain_instruction(LLVMValueRef value) {
    return LLVMIsAInstruction(value) && !LLVMIsATerminatorInst(value) && !LLVMIsALandingPadInst(value) &&
           LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMTokenTypeKind;
}

static unsigned is_unused(LLVMValueRef value) {
    return is_plain_instruction(value) && !LLVMGetFirstUse(value);
}

static LLVMValueRef operand_of_same_type(LLVMValueRef value) {
    for (unsigned i = 0; is_plain_instruction(value) && i < (unsigned)LLVMGetNumOperands(value); i++) {
        LLVMValueRef operand = LLVMGetOperand(value, i);
        if (LLVMTypeOf(operand) == LLVMTypeOf(value) && operand != value && !LLVMIsAFunction(operand))
            return operand;
    }
    return NULL;
}

static unsigned can_forward(LLVMValueRef value) {
    return operand_of_same_type(value) != NULL;
}

static void forward_operand(Module *module, Place place) {
    (void)module;
    if (can_forward(place.value))
        replace(place.value, operand_of_same_type(place.value));
}

/* Not a pointer or a divisor, which would bring in undefined behaviour, nor a case of a switch. */
static bool can_be_zeroed(LLVMValueRef user, unsigned index) {
    LLVMValueRef operand = LLVMGetOperand(user, index);
    LLVMTypeRef type = LLVMTypeOf(operand);
    return can_be_replaced(type) && LLVMGetTypeKind(type) != LLVMPointerTypeKind && !LLVMIsNull(operand) &&
           !(index && (divides(user) || LLVMIsASwitchInst(user)));
}

static unsigned count_operands(LLVMValueRef value) {
    unsigned count = 0;
    for (unsigned i = 0; LLVMIsAInstruction(value) && i < (unsigned)LLVMGetNumOperands(value); i++)
        count += can_be_zeroed(value, i);
    return count;
}

static void zero_operand(Module *module, Place place) {
    (void)module;
    for (unsigned i = 0, passed = 0; i < (unsigned)LLVMGetNumOperands(place.value); i++) {
        if (can_be_zeroed(place.value, i) && passed++ == place.index) {
            LLVMSetOperand(place.value, i, LLVMConstNull(LLVMTypeOf(LLVMGetOperand(place.value, i))));
            return;
        }
    }
}

static void copy_attributes(Module *module, LLVMValueRef from, unsigned index, LLVMValueRef to,
                            unsigned new_index) {
    LlvmAttributes attributes = llvm_attributes_at(from, index, &module->arena);
    for (size_t i = 0; i < attributes.count; i++)
        LLVMAddAttributeAtIndex(to, new_index, attributes.items[i]);
}

/* A function's type cannot change, so its body moves to a new one, whose parameters replace `values`. A
 * `result` of NULL keeps the old one. */
static void set_signature(Module *module, LLVMValueRef old, LLVMTypeRef result, const LLVMValueRef *values,
                          unsigned count) {
    LLVMTypeRef *types = ARENA_NEW(&module->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = LLVMTypeOf(values[i]);
    LLVMTypeRef type = LLVMGlobalGetValueType(old);
    LLVMValueRef function = LLVMAddFunction(module->module, "",
                                            LLVMFunctionType(result ? result : LLVMGetReturnType(type), types,
                                                             count, LLVMIsFunctionVarArg(type)));
    take_name(module, function, old);
    LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(old));
    LLVMSetGC(function, LLVMGetGC(old));
    if (LLVMHasPersonalityFn(old))
        LLVMSetPersonalityFn(function, LLVMGetPersonalityFn(old));
    copy_attributes(module, old, (unsigned)LLVMAttributeFunctionIndex, function,
                    (unsigned)LLVMAttributeFunctionIndex);
    if (!result)
        copy_attributes(module, old, LLVMAttributeReturnIndex, function, LLVMAttributeReturnIndex);
    for (LLVMBasicBlockRef block; (block = LLVMGetFirstBasicBlock(old));
         LLVMAppendExistingBasicBlock(function, block))
        LLVMRemoveBasicBlockFromParent(block);
    for (unsigned i = 0, old_index = 0; i < count; i++) {
        take_name(module, LLVMGetParam(function, i), values[i]);
        LLVMReplaceAllUsesWith(values[i], LLVMGetParam(function, i));
        if (LLVMIsAInstruction(values[i])) {
            LLVMInstructionEraseFromParent(values[i]);
            continue;
        }
        while (LLVMGetParam(old, old_index) != values[i])
            old_index++;
        copy_attributes(module, old, old_index + 1, function, i + 1);
    }
    LLVMDeleteFunction(old);
}

static unsigned can_be_argument(LLVMValueRef value) {
    return is_plain_instruction(value) && LLVMGetFirstUse(value) && can_be_replaced(LLVMTypeOf(value)) &&
           !LLVMGetFirstUse(LLVMGetBasicBlockParent(LLVMGetInstructionParent(value)));
}

static void make_arguments(Module *module, LLVMValueRef function, Places places) {
    unsigned count = LLVMCountParams(function);
    LLVMValueRef *values = ARENA_NEW(&module->arena, LLVMValueRef, count + places.count);
    LLVMGetParams(function, values);
    for (size_t i = 0; i < places.count; i++)
        values[count++] = places.items[i].value;
    set_signature(module, function, NULL, values, count);
}

static unsigned count_unused_arguments(LLVMValueRef value) {
    unsigned count = 0;
    if (LLVMIsAFunction(value) && !LLVMIsDeclaration(value) && !LLVMGetFirstUse(value))
        for (LLVMValueRef argument = LLVMGetFirstParam(value); argument;
             argument = LLVMGetNextParam(argument))
            count += !LLVMGetFirstUse(argument);
    return count;
}

static void drop_arguments(Module *module, LLVMValueRef function, Places places) {
    LLVMValueRef *values = ARENA_NEW(&module->arena, LLVMValueRef, LLVMCountParams(function));
    unsigned count = 0;
    unsigned unused = 0;
    for (LLVMValueRef argument = LLVMGetFirstParam(function); argument;
         argument = LLVMGetNextParam(argument)) {
        if (LLVMGetFirstUse(argument) || unused < places.items[0].index ||
            unused > places.items[places.count - 1].index)
            values[count++] = argument;
        unused += !LLVMGetFirstUse(argument);
    }
    set_signature(module, function, NULL, values, count);
}

static unsigned can_be_result(LLVMValueRef value) {
    LLVMValueRef next =
        can_be_argument(value) && !LLVMIsAPHINode(value) ? LLVMGetNextInstruction(value) : NULL;
    return next && !LLVMIsAReturnInst(next);
}

/* The function returns the last of the values at once, and its other returns become unreachable. */
static void return_value(Module *module, LLVMValueRef function, Places places) {
    LLVMValueRef value = places.items[places.count - 1].value;
    LLVMBasicBlockRef home = LLVMGetInstructionParent(value);
    end_block(module, LLVMGetBasicBlockTerminator(home), NULL);
    while (LLVMGetLastInstruction(home) != value)
        erase(module, (Place){LLVMGetLastInstruction(home), 0});
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(module->context);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        LLVMPositionBuilderAtEnd(builder, block);
        if (block == home) {
            LLVMBuildRet(builder, value);
        } else if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block))) {
            LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(block));
            LLVMBuildUnreachable(builder);
        }
    }
    LLVMDisposeBuilder(builder);
    LLVMValueRef *parameters = ARENA_NEW(&module->arena, LLVMValueRef, LLVMCountParams(function));
    LLVMGetParams(function, parameters);
    set_signature(module, function, LLVMTypeOf(value), parameters, LLVMCountParams(function));
}

static const Cut cuts[] = {
    {"return-here", CUT_FINE, goes_on, return_here, .orphans_blocks = true},
    {"take-first-way", CUT_FINE, is_fork, take_first_way, .orphans_blocks = true},
    {"take-last-way", CUT_FINE, is_fork, take_last_way, .orphans_blocks = true},
    {"drop-case", CUT_FINE, .span = span_of_case},
    {"erase-unused", CUT_FINE, is_unused, .apply = erase},
    {"erase", CUT_FINE, is_plain_instruction, .apply = erase},
    {"join-blocks", CUT_FINE, is_idle_jump, .apply = join_blocks},
    {"value-to-argument", CUT_FINE, can_be_argument, .apply_together = make_arguments},
    {"value-to-operand", CUT_FINE, can_forward, .apply = forward_operand},
    {"return-value", CUT_FINE, can_be_result, .apply_together = return_value, .orphans_blocks = true},
    {"promote-locals", CUT_FINE, .pipeline = "sroa"},
    {"simplify-branches", CUT_FINE, .pipeline = "simplifycfg"},
    {"zero-operand", CUT_FINE, count_operands, .apply = zero_operand},
    {"drop-arguments", CUT_FINE, count_unused_arguments, .apply_together = drop_arguments},
};

const Cuts cuts_of_code = {cuts, COUNT_OF(cuts)};
