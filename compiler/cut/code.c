/* Cuts inside functions: branches, instructions, operands and arguments. */
#include "compiler/cut/cuts.h"

static bool can_be_replaced(LLVMTypeRef type) {
    LLVMTypeKind kind = llvm.GetTypeKind(type);
    return kind != LLVMVoidTypeKind && kind != LLVMTokenTypeKind && kind != LLVMLabelTypeKind &&
           kind != LLVMMetadataTypeKind && kind != LLVMTargetExtTypeKind && kind != LLVMX86_AMXTypeKind;
}

static bool divides(LLVMValueRef user) {
    LLVMOpcode opcode = llvm.GetInstructionOpcode(user);
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

/* Neither a null pointer nor a zero divisor, which would bring in undefined behaviour. */
static LLVMValueRef plain_value(Module *module, LLVMTypeRef type, bool is_divisor) {
    if (llvm.GetTypeKind(type) != LLVMPointerTypeKind)
        return is_divisor ? llvm.ConstSub(llvm.ConstNull(type), llvm.ConstAllOnes(type))
                          : llvm.ConstNull(type);
    const char *name = string_format(&module->arena, "p%.0u", llvm.GetPointerAddressSpace(type));
    LLVMValueRef global = llvm.GetNamedGlobal(module->module, name);
    return global && llvm.TypeOf(global) == type
               ? global
               : llvm.AddGlobalInAddressSpace(module->module, llvm.Int64TypeInContext(module->context), name,
                                              llvm.GetPointerAddressSpace(type));
}

static void replace(LLVMValueRef instruction, LLVMValueRef replacement) {
    if (llvm.GetFirstUse(instruction))
        llvm.ReplaceAllUsesWith(instruction, replacement);
    llvm.InstructionEraseFromParent(instruction);
}

static void erase(Module *module, Place place) {
    LLVMTypeRef type = llvm.TypeOf(place.value);
    bool is_divisor = false;
    for (LLVMUseRef use = llvm.GetFirstUse(place.value); use; use = llvm.GetNextUse(use))
        is_divisor |= divides(llvm.GetUser(use));
    if (!llvm.GetFirstUse(place.value))
        llvm.InstructionEraseFromParent(place.value);
    else
        replace(place.value,
                can_be_replaced(type) ? plain_value(module, type, is_divisor) : llvm.GetPoison(type));
}

static void take_name(Module *module, LLVMValueRef to, LLVMValueRef from) {
    size_t length = 0;
    const char *bytes = llvm.GetValueName2(from, &length);
    const char *name = arena_substring(&module->arena, bytes, length);
    llvm.SetValueName2(from, "", 0);
    llvm.SetValueName2(to, name, length);
}

/* LLVM-C cannot take an entry out of a phi, so each is built again. One entry from `from` stays if
 * `keep_one`. */
static void drop_entries(Module *module, LLVMBuilderRef builder, LLVMBasicBlockRef block,
                         LLVMBasicBlockRef from, bool keep_one) {
    for (LLVMValueRef phi = llvm.GetFirstInstruction(block), next = NULL; phi && llvm.IsAPHINode(phi);
         phi = next) {
        next = llvm.GetNextInstruction(phi);
        llvm.PositionBuilderBefore(builder, phi);
        LLVMValueRef rebuilt = llvm.BuildPhi(builder, llvm.TypeOf(phi), "");
        bool keep = keep_one;
        for (unsigned i = 0; i < llvm.CountIncoming(phi); i++) {
            LLVMValueRef value = llvm.GetIncomingValue(phi, i);
            LLVMBasicBlockRef origin = llvm.GetIncomingBlock(phi, i);
            if (origin != from || keep)
                llvm.AddIncoming(rebuilt, &value, &origin, 1);
            keep &= origin != from;
        }
        take_name(module, rebuilt, phi);
        replace(phi, rebuilt);
    }
}

static LLVMValueRef call_instead(LLVMBuilderRef builder, LLVMValueRef invoke, Arena *arena) {
    unsigned count = llvm.GetNumArgOperands(invoke);
    LLVMValueRef *operands = ARENA_NEW(arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        operands[i] = llvm.GetOperand(invoke, i);
    LLVMValueRef call = llvm.BuildCall2(builder, llvm.GetCalledFunctionType(invoke),
                                        llvm.GetCalledValue(invoke), operands, count, "");
    llvm.SetInstructionCallConv(call, llvm.GetInstructionCallConv(invoke));
    return call;
}

/* The terminator is replaced by a jump to `to`, or without one to a return. An invoke still makes its call.
 */
static void end_block(Module *module, LLVMValueRef terminator, LLVMBasicBlockRef to) {
    LLVMBuilderRef builder = llvm.CreateBuilderInContext(module->context);
    LLVMBasicBlockRef from = llvm.GetInstructionParent(terminator);
    for (unsigned i = 0; i < llvm.GetNumSuccessors(terminator); i++)
        drop_entries(module, builder, llvm.GetSuccessor(terminator, i), from,
                     llvm.GetSuccessor(terminator, i) == to);
    llvm.PositionBuilderBefore(builder, terminator);
    if (llvm.IsAInvokeInst(terminator))
        replace(terminator, call_instead(builder, terminator, &module->arena));
    else
        erase(module, (Place){terminator, 0});
    llvm.PositionBuilderAtEnd(builder, from);
    LLVMTypeRef result = llvm.GetReturnType(llvm.GlobalGetValueType(llvm.GetBasicBlockParent(from)));
    if (to)
        llvm.BuildBr(builder, to);
    else
        llvm.BuildRet(builder, can_be_replaced(result) ? llvm.ConstNull(result) : NULL);
    llvm.DisposeBuilder(builder);
}

static unsigned goes_on(LLVMValueRef value) {
    return llvm.IsATerminatorInst(value) && (llvm.GetNumSuccessors(value) || llvm.IsAResumeInst(value));
}

static void return_here(Module *module, Place place) {
    end_block(module, place.value, NULL);
}

static unsigned ends_block_with_code(LLVMValueRef value) {
    return llvm.IsATerminatorInst(value) &&
           llvm.GetFirstInstruction(llvm.GetInstructionParent(value)) != value;
}

/* A program that still does the same has never come to the block. */
static void trap_here(Module *module, Place place) {
    LLVMBasicBlockRef block = llvm.GetInstructionParent(place.value);
    if (llvm.GetNumSuccessors(place.value))
        end_block(module, place.value, NULL);
    for (LLVMValueRef last;
         (last = llvm.GetLastInstruction(block)) && !llvm.IsALandingPadInst(last) && !llvm.IsAPHINode(last);)
        replace(last, llvm.GetFirstUse(last) ? llvm.GetPoison(llvm.TypeOf(last)) : NULL);
    LLVMTypeRef type = llvm.FunctionType(llvm.VoidTypeInContext(module->context), NULL, 0, false);
    LLVMValueRef trap = llvm.GetNamedFunction(module->module, "llvm.trap");
    LLVMBuilderRef builder = llvm.CreateBuilderInContext(module->context);
    llvm.PositionBuilderAtEnd(builder, block);
    llvm.BuildCall2(builder, type, trap ? trap : llvm.AddFunction(module->module, "llvm.trap", type), NULL, 0,
                    "");
    llvm.BuildUnreachable(builder);
    llvm.DisposeBuilder(builder);
}

static unsigned is_fork(LLVMValueRef value) {
    return llvm.IsATerminatorInst(value) && llvm.GetNumSuccessors(value) > 1;
}

static void take_first_way(Module *module, Place place) {
    end_block(module, place.value, llvm.GetSuccessor(place.value, 0));
}

static void take_last_way(Module *module, Place place) {
    end_block(module, place.value, llvm.GetSuccessor(place.value, llvm.GetNumSuccessors(place.value) - 1));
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
    if (!llvm.IsATerminatorInst(value) || llvm.GetNumSuccessors(value) != 1 ||
        llvm.GetNumOperands(value) != 1)
        return false;
    LLVMBasicBlockRef next = llvm.GetSuccessor(value, 0);
    return next != llvm.GetInstructionParent(value) &&
           !llvm.GetNextUse(llvm.GetFirstUse(llvm.BasicBlockAsValue(next)));
}

static void join_blocks(Module *module, Place place) {
    LLVMBasicBlockRef block = llvm.GetInstructionParent(place.value);
    LLVMBasicBlockRef next = llvm.GetSuccessor(place.value, 0);
    if (block == next)
        return;
    llvm.InstructionEraseFromParent(place.value);
    llvm.ReplaceAllUsesWith(llvm.BasicBlockAsValue(next),
                            llvm.BasicBlockAsValue(block)); /* in the phis that follow */
    LLVMBuilderRef builder = llvm.CreateBuilderInContext(module->context);
    llvm.PositionBuilderAtEnd(builder, block);
    for (LLVMValueRef moved; (moved = llvm.GetFirstInstruction(next));) {
        if (llvm.IsAPHINode(moved)) {
            replace(moved, llvm.GetIncomingValue(moved, 0));
            continue;
        }
        size_t length = 0;
        const char *name = arena_string(&module->arena, llvm.GetValueName2(moved, &length));
        llvm.InstructionRemoveFromParent(moved);
        llvm.InsertIntoBuilderWithName(builder, moved, name);
    }
    llvm.DisposeBuilder(builder);
    llvm.DeleteBasicBlock(next);
}

static unsigned is_plain_instruction(LLVMValueRef value) {
    return llvm.IsAInstruction(value) && !llvm.IsATerminatorInst(value) && !llvm.IsALandingPadInst(value) &&
           llvm.GetTypeKind(llvm.TypeOf(value)) != LLVMTokenTypeKind;
}

static unsigned has_effect(LLVMValueRef value) {
    return llvm.IsAStoreInst(value) ||
           (llvm.IsACallInst(value) && !llvm.GetIntrinsicID(llvm.GetCalledValue(value)));
}

static unsigned is_unused(LLVMValueRef value) {
    return is_plain_instruction(value) && !llvm.GetFirstUse(value);
}

static LLVMValueRef operand_of_same_type(LLVMValueRef value) {
    for (unsigned i = 0; is_plain_instruction(value) && i < (unsigned)llvm.GetNumOperands(value); i++) {
        LLVMValueRef operand = llvm.GetOperand(value, i);
        if (llvm.TypeOf(operand) == llvm.TypeOf(value) && operand != value && !llvm.IsAFunction(operand))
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
    LLVMValueRef operand = llvm.GetOperand(user, index);
    LLVMTypeRef type = llvm.TypeOf(operand);
    return can_be_replaced(type) && llvm.GetTypeKind(type) != LLVMPointerTypeKind && !llvm.IsNull(operand) &&
           !(index && (divides(user) || llvm.IsASwitchInst(user)));
}

static unsigned count_operands(LLVMValueRef value) {
    unsigned count = 0;
    for (unsigned i = 0; llvm.IsAInstruction(value) && i < (unsigned)llvm.GetNumOperands(value); i++)
        count += can_be_zeroed(value, i);
    return count;
}

static void zero_operand(Module *module, Place place) {
    (void)module;
    for (unsigned i = 0, passed = 0; i < (unsigned)llvm.GetNumOperands(place.value); i++) {
        if (can_be_zeroed(place.value, i) && passed++ == place.index) {
            llvm.SetOperand(place.value, i, llvm.ConstNull(llvm.TypeOf(llvm.GetOperand(place.value, i))));
            return;
        }
    }
}

static void copy_attributes(Module *module, LLVMValueRef from, unsigned index, LLVMValueRef to,
                            unsigned new_index) {
    LlvmAttributes attributes = llvm_attributes_at(from, index, &module->arena);
    for (size_t i = 0; i < attributes.count; i++)
        llvm.AddAttributeAtIndex(to, new_index, attributes.items[i]);
}

/* A function's type cannot change, so its body moves to a new one, whose parameters replace `values`. A
 * `result` of NULL keeps the old one. */
static void set_signature(Module *module, LLVMValueRef old, LLVMTypeRef result, const LLVMValueRef *values,
                          unsigned count) {
    LLVMTypeRef *types = ARENA_NEW(&module->arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = llvm.TypeOf(values[i]);
    LLVMTypeRef type = llvm.GlobalGetValueType(old);
    LLVMValueRef function = llvm.AddFunction(module->module, "",
                                             llvm.FunctionType(result ? result : llvm.GetReturnType(type),
                                                               types, count, llvm.IsFunctionVarArg(type)));
    take_name(module, function, old);
    llvm.SetFunctionCallConv(function, llvm.GetFunctionCallConv(old));
    llvm.SetGC(function, llvm.GetGC(old));
    if (llvm.HasPersonalityFn(old))
        llvm.SetPersonalityFn(function, llvm.GetPersonalityFn(old));
    copy_attributes(module, old, (unsigned)LLVMAttributeFunctionIndex, function,
                    (unsigned)LLVMAttributeFunctionIndex);
    if (!result)
        copy_attributes(module, old, LLVMAttributeReturnIndex, function, LLVMAttributeReturnIndex);
    for (LLVMBasicBlockRef block; (block = llvm.GetFirstBasicBlock(old));
         llvm.AppendExistingBasicBlock(function, block))
        llvm.RemoveBasicBlockFromParent(block);
    for (unsigned i = 0, old_index = 0; i < count; i++) {
        take_name(module, llvm.GetParam(function, i), values[i]);
        llvm.ReplaceAllUsesWith(values[i], llvm.GetParam(function, i));
        if (llvm.IsAInstruction(values[i])) {
            llvm.InstructionEraseFromParent(values[i]);
            continue;
        }
        while (llvm.GetParam(old, old_index) != values[i])
            old_index++;
        copy_attributes(module, old, old_index + 1, function, i + 1);
    }
    llvm.DeleteFunction(old);
}

static unsigned can_be_argument(LLVMValueRef value) {
    return is_plain_instruction(value) && llvm.GetFirstUse(value) && can_be_replaced(llvm.TypeOf(value)) &&
           !llvm.GetFirstUse(llvm.GetBasicBlockParent(llvm.GetInstructionParent(value)));
}

static void make_arguments(Module *module, LLVMValueRef function, Places places) {
    unsigned count = llvm.CountParams(function);
    LLVMValueRef *values = ARENA_NEW(&module->arena, LLVMValueRef, count + places.count);
    llvm.GetParams(function, values);
    for (size_t i = 0; i < places.count; i++)
        values[count++] = places.items[i].value;
    set_signature(module, function, NULL, values, count);
}

static unsigned count_unused_arguments(LLVMValueRef value) {
    unsigned count = 0;
    if (llvm.IsAFunction(value) && !llvm.IsDeclaration(value) && !llvm.GetFirstUse(value))
        for (LLVMValueRef argument = llvm.GetFirstParam(value); argument;
             argument = llvm.GetNextParam(argument))
            count += !llvm.GetFirstUse(argument);
    return count;
}

static void drop_arguments(Module *module, LLVMValueRef function, Places places) {
    LLVMValueRef *values = ARENA_NEW(&module->arena, LLVMValueRef, llvm.CountParams(function));
    unsigned count = 0;
    unsigned unused = 0;
    for (LLVMValueRef argument = llvm.GetFirstParam(function); argument;
         argument = llvm.GetNextParam(argument)) {
        if (llvm.GetFirstUse(argument) || unused < places.items[0].index ||
            unused > places.items[places.count - 1].index)
            values[count++] = argument;
        unused += !llvm.GetFirstUse(argument);
    }
    set_signature(module, function, NULL, values, count);
}

static unsigned can_be_result(LLVMValueRef value) {
    LLVMValueRef next =
        can_be_argument(value) && !llvm.IsAPHINode(value) ? llvm.GetNextInstruction(value) : NULL;
    return next && !llvm.IsAReturnInst(next);
}

/* The function returns the last of the values at once, and its other returns become unreachable. */
static void return_value(Module *module, LLVMValueRef function, Places places) {
    LLVMValueRef value = places.items[places.count - 1].value;
    LLVMBasicBlockRef home = llvm.GetInstructionParent(value);
    end_block(module, llvm.GetBasicBlockTerminator(home), NULL);
    while (llvm.GetLastInstruction(home) != value)
        erase(module, (Place){llvm.GetLastInstruction(home), 0});
    LLVMBuilderRef builder = llvm.CreateBuilderInContext(module->context);
    for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(function); block;
         block = llvm.GetNextBasicBlock(block)) {
        llvm.PositionBuilderAtEnd(builder, block);
        if (block == home) {
            llvm.BuildRet(builder, value);
        } else if (llvm.IsAReturnInst(llvm.GetBasicBlockTerminator(block))) {
            llvm.InstructionEraseFromParent(llvm.GetBasicBlockTerminator(block));
            llvm.BuildUnreachable(builder);
        }
    }
    llvm.DisposeBuilder(builder);
    LLVMValueRef *parameters = ARENA_NEW(&module->arena, LLVMValueRef, llvm.CountParams(function));
    llvm.GetParams(function, parameters);
    set_signature(module, function, llvm.TypeOf(value), parameters, llvm.CountParams(function));
}

/* What a cut of a program has left without a use. */
#define SWEEP "function(unreachableblockelim,adce),globaldce"

static const Cut cuts[] = {
    {"tidy-program", CUT_PROGRAM, .pipeline = "function(sroa,simplifycfg)," SWEEP},
    {"erase-effect", CUT_PROGRAM, has_effect, erase, .pipeline = SWEEP},
    {"take-first-way-in-program", CUT_PROGRAM, is_fork, take_first_way, .pipeline = SWEEP},
    {"take-last-way-in-program", CUT_PROGRAM, is_fork, take_last_way, .pipeline = SWEEP},
    {"trap-here", CUT_HARMLESS, ends_block_with_code, .apply = trap_here, .orphans_blocks = true},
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
