/* Importing one instruction: its operation, flags and operands. */
#include "base/hash.h"
#include "compiler/import/importer.h"
#include "compiler/llvm/releases.h"

/* OP_ARGUMENT marks the instructions that we do not model. */
static const IrOp op_of_opcode[] = {
    [LLVMRet] = OP_RET,
    [OPCODE_BR] = OP_BR,
    [OPCODE_UNCONDITIONAL_BR] = OP_BR,
    [OPCODE_CONDITIONAL_BR] = OP_BR,
    [LLVMSwitch] = OP_SWITCH,
    [LLVMUnreachable] = OP_UNREACHABLE,
    [LLVMFNeg] = OP_FNEG,
    [LLVMAdd] = OP_ADD,
    [LLVMFAdd] = OP_FADD,
    [LLVMSub] = OP_SUB,
    [LLVMFSub] = OP_FSUB,
    [LLVMMul] = OP_MUL,
    [LLVMFMul] = OP_FMUL,
    [LLVMUDiv] = OP_UDIV,
    [LLVMSDiv] = OP_SDIV,
    [LLVMFDiv] = OP_FDIV,
    [LLVMURem] = OP_UREM,
    [LLVMSRem] = OP_SREM,
    [LLVMFRem] = OP_FREM,
    [LLVMShl] = OP_SHL,
    [LLVMLShr] = OP_LSHR,
    [LLVMAShr] = OP_ASHR,
    [LLVMAnd] = OP_AND,
    [LLVMOr] = OP_OR,
    [LLVMXor] = OP_XOR,
    [LLVMAlloca] = OP_ALLOCA,
    [LLVMLoad] = OP_LOAD,
    [LLVMStore] = OP_STORE,
    [LLVMGetElementPtr] = OP_GEP,
    [LLVMTrunc] = OP_TRUNC,
    [LLVMZExt] = OP_ZEXT,
    [LLVMSExt] = OP_SEXT,
    [LLVMFPToUI] = OP_FPTOUI,
    [LLVMFPToSI] = OP_FPTOSI,
    [LLVMUIToFP] = OP_UITOFP,
    [LLVMSIToFP] = OP_SITOFP,
    [LLVMFPTrunc] = OP_FPTRUNC,
    [LLVMFPExt] = OP_FPEXT,
    [LLVMPtrToInt] = OP_PTRTOINT,
    [LLVMIntToPtr] = OP_INTTOPTR,
    [LLVMInvoke] = OP_CALL,
    [LLVMLandingPad] = OP_LANDINGPAD,
    [LLVMResume] = OP_RESUME,
    [LLVMBitCast] = OP_BITCAST,
    [LLVMICmp] = OP_ICMP,
    [LLVMFCmp] = OP_FCMP,
    [LLVMPHI] = OP_PHI,
    [LLVMCall] = OP_CALL,
    [LLVMSelect] = OP_SELECT,
    [LLVMExtractElement] = OP_EXTRACT_ELEMENT,
    [LLVMInsertElement] = OP_INSERT_ELEMENT,
    [LLVMShuffleVector] = OP_SHUFFLE,
    [LLVMExtractValue] = OP_EXTRACT_VALUE,
    [LLVMInsertValue] = OP_INSERT_VALUE,
    [LLVMFreeze] = OP_FREEZE,
    [LLVMAtomicRMW] = OP_CALL,
    [LLVMAtomicCmpXchg] = OP_CALL,
    [LLVMFence] = OP_CALL,
    [OPCODE_PTRTOADDR] = OP_PTRTOINT,
};

static IrOp op_for(LLVMOpcode opcode) {
    return (size_t)opcode < COUNT_OF(op_of_opcode) ? op_of_opcode[opcode] : OP_ARGUMENT;
}

static bool refuse_instruction(Importer *importer, LLVMValueRef instruction) {
    const char *text = llvm_take_message(llvm.PrintValueToString(instruction), importer->arena);
    const char *assignment =
        llvm.GetTypeKind(llvm.TypeOf(instruction)) == LLVMVoidTypeKind ? NULL : strstr(text, " = ");
    text = assignment ? assignment + strlen(" = ") : text + strspn(text, " ");
    return FAIL(importer->error, "the instruction %.*s", (int)strcspn(text, " \n"), text);
}

static IrFlags math_flags(LLVMValueRef instruction) {
    static const struct {
        LLVMFastMathFlags theirs;
        IrFlags ours;
    } flags[] = {{LLVMFastMathAllowReassoc, IR_REASSOC}, {LLVMFastMathNoNaNs, IR_NNAN},
                 {LLVMFastMathNoInfs, IR_NINF},          {LLVMFastMathNoSignedZeros, IR_NSZ},
                 {LLVMFastMathAllowReciprocal, IR_ARCP}, {LLVMFastMathAllowContract, IR_CONTRACT},
                 {LLVMFastMathApproxFunc, IR_AFN}};
    LLVMFastMathFlags present =
        llvm.CanValueUseFastMathFlags(instruction) ? llvm.GetFastMathFlags(instruction) : 0;
    IrFlags result = 0;
    for (size_t i = 0; present && i < COUNT_OF(flags); i++)
        result |= present & flags[i].theirs ? flags[i].ours : 0;
    return result;
}

static IrFlags gep_flags(LLVMValueRef gep) {
    LLVMGEPNoWrapFlags flags = llvm.GEPGetNoWrapFlags(gep);
    IrFlags unsigned_part = flags & LLVMGEPFlagNUW ? IR_NUW : 0;
    if (flags & LLVMGEPFlagInBounds) /* which implies nusw */
        return IR_INBOUNDS | unsigned_part;
    return (flags & LLVMGEPFlagNUSW ? IR_NUSW : 0) | unsigned_part;
}

static IrFlags instruction_flags(LLVMValueRef instruction, IrOp op) {
    if (op == OP_GEP)
        return gep_flags(instruction);
    if (op == OP_PTRTOINT)
        return llvm.GetInstructionOpcode(instruction) == LLVMPtrToInt ? 0 : IR_ADDRESS_ONLY;
    IrFlags possible = ir_ops[op].flags | ir_ops[op].later_flags;
    IrFlags flags = math_flags(instruction);
    flags |= possible & IR_NUW && llvm.GetNUW(instruction) ? IR_NUW : 0;
    flags |= possible & IR_NSW && llvm.GetNSW(instruction) ? IR_NSW : 0;
    flags |= possible & IR_EXACT && llvm.GetExact(instruction) ? IR_EXACT : 0;
    flags |= possible & IR_DISJOINT && llvm.GetIsDisjoint(instruction) ? IR_DISJOINT : 0;
    flags |= possible & IR_NNEG && llvm.GetNNeg(instruction) ? IR_NNEG : 0;
    flags |= possible & IR_SAMESIGN && llvm_has_samesign(instruction) ? IR_SAMESIGN : 0;
    return flags;
}

bool import_operands(Importer *importer, LLVMValueRef user, unsigned first, unsigned count, IrValue *value) {
    value->operand_count = count;
    value->operands = ARENA_NEW(importer->arena, IrRef, count + 1);
    for (unsigned i = 0; i < count; i++)
        if (!import_operand(importer, llvm.GetOperand(user, first + i), &value->operands[i]))
            return false;
    return true;
}

static bool import_all_operands(Importer *importer, LLVMValueRef user, IrValue *value) {
    return import_operands(importer, user, 0, (unsigned)llvm.GetNumOperands(user), value);
}

static bool import_gep(Importer *importer, LLVMValueRef gep, IrValue *value) {
    IrType *element = ARENA_NEW(importer->arena, IrType, 1);
    value->element = element;
    return import_memory_type(importer, llvm.GetGEPSourceElementType(gep), element) &&
           import_all_operands(importer, gep, value);
}

static bool import_expression(Importer *importer, LLVMValueRef expression, IrValue *value) {
    value->op = op_for(llvm.GetConstOpcode(expression));
    IrShape shape = ir_ops[value->op].shape;
    value->flags =
        value->op == OP_PTRTOINT && llvm.GetConstOpcode(expression) != LLVMPtrToInt ? IR_ADDRESS_ONLY : 0;
    if (shape == SHAPE_CAST || shape == SHAPE_BITCAST)
        return import_all_operands(importer, expression, value);
    /* LLVM-C has no getter for `inrange`, nor for the flags of arithmetic on constants. */
    const char *text =
        importer->is_program ? "" : llvm_take_message(llvm.PrintValueToString(expression), importer->arena);
    if (shape == SHAPE_BINARY && !strstr(text, " nsw ") && !strstr(text, " nuw "))
        return import_all_operands(importer, expression, value);
    const char *range = strstr(text, "inrange(");
    if (value->op != OP_GEP || (range && importer->sketching))
        return FAIL(importer->error, "a constant expression");
    if (range) {
        const char *table = import_name(importer, llvm.GetOperand(expression, 0));
        bool is_known = table;
        uint64_t offset = import_offset_of_gep(importer, expression, &is_known);
        uint64_t place = is_known ? hash_combine(hash_string(table), offset) : hash_string(text);
        value->immediate =
            1 | (uint32_t)hash_combine(hash_string(string_before(importer->arena, range, ")")), place);
    }
    value->flags = gep_flags(expression);
    return import_gep(importer, expression, value);
}

/* A vector or an aggregate that holds addresses is put together member by member. */
static bool import_by_members(Importer *importer, LLVMValueRef constant, IrValue *value) {
    IrFunction *function = importer->function;
    IrType type = value->type;
    IrRef operands[3] = {ir_add_uniform(function, type, (IrLane){.state = LANE_POISON})};
    for (uint32_t i = 0; i < type.count; i++) {
        if (!import_operand(importer, llvm.GetOperand(constant, i), &operands[1]))
            return false;
        operands[2] = ir_add_number(function, ir_integer(32), i);
        operands[0] = ir_add_instruction(function, ir_is_vector(type) ? OP_INSERT_ELEMENT : OP_INSERT_VALUE,
                                         type, operands, ir_is_vector(type) ? 3 : 2);
        ir_set_links(function, operands[0], &i, !ir_is_vector(type));
        if (i + 1 < type.count)
            VEC_PUSH(importer->arena, &importer->hoisted, operands[0]);
    }
    *value = function->values.items[--function->values.count];
    return true;
}

bool import_operand(Importer *importer, LLVMValueRef original, IrRef *ref) {
    if (importer->sketching && !import_type(importer, llvm.TypeOf(original), &(IrType){0}))
        return false;
    if (!llvm.IsConstant(original)) {
        *ref = import_recall(importer, original);
        return *ref != IR_NONE || FAIL(importer->error, "inline assembly or metadata as an operand");
    }
    original = import_resolve(importer, original);
    IrValue value = {.op = OP_CONSTANT};
    bool imported = import_type(importer, llvm.TypeOf(original), &value.type);
    if (imported && llvm.IsAGlobalValue(original)) {
        value.op = OP_GLOBAL;
        bool is_left_out =
            importer->sketching && (!llvm.IsAGlobalVariable(original) || llvm.IsThreadLocal(original));
        imported = !is_left_out && import_global(importer, original, &value.immediate);
    } else if (imported && llvm.IsAConstantExpr(original) && !value.type.scalable) {
        imported = import_expression(importer, original, &value);
    } else if (imported) {
        value.lanes = ARENA_NEW(importer->arena, IrLane, ir_lane_count(value.type));
        imported = import_lanes(importer, original, value.type, value.lanes) ||
                   ((llvm.IsAConstantVector(original) || llvm.IsAConstantStruct(original) ||
                     llvm.IsAConstantArray(original)) &&
                    import_by_members(importer, original, &value));
    }
    if (!imported && importer->sketching) {
        *ref = ir_add_argument(importer->function, value.type);
        return true;
    }
    *ref = ir_add_value(importer->function, value);
    if (imported && ir_is_instruction(&value))
        VEC_PUSH(importer->arena, &importer->hoisted, *ref);
    return imported;
}

static bool import_shuffle(Importer *importer, LLVMValueRef shuffle, IrValue *value) {
    IrLane *mask = ARENA_NEW(importer->arena, IrLane, value->type.count);
    for (unsigned i = 0; i < value->type.count; i++) {
        int index = llvm.GetMaskValue(shuffle, i);
        mask[i] = index == llvm.GetUndefMaskElem() ? (IrLane){.state = LANE_POISON}
                                                   : (IrLane){.bits = (unsigned)index};
    }
    if (!import_operands(importer, shuffle, 0, 2, value))
        return false;
    value->operands[value->operand_count++] =
        ir_add_constant(importer->function, ir_integer_like(value->type, 32), mask);
    return true;
}

static bool import_edges(Importer *importer, LLVMValueRef original, IrValue *value) {
    bool phi = value->op == OP_PHI;
    value->link_count = phi ? llvm.CountIncoming(original) : llvm.GetNumSuccessors(original);
    value->links = ARENA_NEW(importer->arena, uint32_t, value->link_count);
    for (unsigned i = 0; i < value->link_count; i++)
        value->links[i] = import_recall(importer, phi ? llvm.GetIncomingBlock(original, i)
                                                      : llvm.GetSuccessor(original, i));
    if (value->op != OP_SWITCH)
        return import_operands(importer, original, 0, phi ? value->link_count : value->link_count - 1, value);
    value->operand_count = value->link_count;
    value->operands = ARENA_NEW(importer->arena, IrRef, value->operand_count);
    for (unsigned i = 0; i < value->operand_count; i++)
        if (!import_operand(importer, i ? llvm_case_value(original, i) : llvm.GetOperand(original, 0),
                            &value->operands[i]))
            return false;
    return true;
}

static bool import_alloca(Importer *importer, LLVMValueRef original, IrValue *value) {
    LLVMValueRef count = llvm.GetOperand(original, 0);

    bool is_variable = !llvm.IsAConstantInt(count) || llvm.GetIntTypeWidth(llvm.TypeOf(count)) > 64;
    if (is_variable && !import_all_operands(importer, original, value))
        return false;
    LLVMTypeRef held = llvm.GetAllocatedType(original);
    if (!is_variable && llvm.ConstIntGetZExtValue(count) != 1)
        held = llvm.ArrayType2(held, llvm.ConstIntGetZExtValue(count));
    IrType *element = ARENA_NEW(importer->arena, IrType, 1);
    value->element = element;
    return import_memory_type(importer, held, element);
}

static bool import_access(Importer *importer, LLVMValueRef access, IrValue *value) {
    if (!import_ordering(importer, access, value))
        return false;
    value->flags |= llvm.GetVolatile(access) ? IR_VOLATILE : 0;
    IrType checked;
    return import_memory_type(
               importer, llvm.TypeOf(value->op == OP_LOAD ? access : llvm.GetOperand(access, 0)), &checked) &&
           import_all_operands(importer, access, value);
}

static bool import_details(Importer *importer, LLVMValueRef original, IrValue *value) {
    switch (value->op) {
    case OP_CALL:
        return (llvm.IsACallInst(original) || llvm.IsAInvokeInst(original) ? import_call : import_atomic)(
            importer, original, value);
    case OP_SHUFFLE:
        return import_shuffle(importer, original, value);
    case OP_PHI:
    case OP_BR:
    case OP_SWITCH:
        return import_edges(importer, original, value);
    case OP_GEP:
        return import_gep(importer, original, value);
    case OP_ALLOCA:
    case OP_LOAD:
    case OP_STORE:
        value->immediate = llvm.GetAlignment(original);
        if (!value->immediate)
            return FAIL(importer->error, "an alignment of 4 GB");
        return (value->op == OP_ALLOCA ? import_alloca : import_access)(importer, original, value);
    case OP_LANDINGPAD:
        value->flags |= llvm.IsCleanup(original) ? IR_CLEANUP : 0;
        break;
    case OP_ICMP:
        value->immediate = llvm.GetICmpPredicate(original) - LLVMIntEQ;
        break;
    case OP_FCMP:
        value->immediate = llvm.GetFCmpPredicate(original);
        break;
    case OP_EXTRACT_VALUE:
    case OP_INSERT_VALUE:
        value->link_count = llvm.GetNumIndices(original);
        value->links = ARENA_COPY(importer->arena, uint32_t, llvm.GetIndices(original), value->link_count);
        break;
    default:
        break;
    }
    return import_all_operands(importer, original, value);
}

static void add_invoke(Importer *importer, LLVMValueRef invoke) {
    uint32_t links[] = {import_recall(importer, llvm.GetNormalDest(invoke)),
                        import_recall(importer, llvm.GetUnwindDest(invoke))};
    IrRef terminator = ir_add_instruction(importer->function, OP_INVOKE, (IrType){0}, NULL, 0);
    ir_set_links(importer->function, terminator, links, 2);
    ir_append(importer->function, import_recall(importer, llvm.GetInstructionParent(invoke)), terminator);
}

bool import_instruction(Importer *importer, LLVMValueRef original, IrRef ref) {
    IrValue value = {.op = op_for(llvm.GetInstructionOpcode(original)),
                     .name = ir_value(importer->function, ref)->name};
    if (value.op == OP_ARGUMENT ||
        (importer->sketching && (value.op == OP_LANDINGPAD || value.op == OP_RESUME)))
        return refuse_instruction(importer, original);
    value.flags = instruction_flags(original, value.op);
    value.line = importer->is_program ? llvm.GetDebugLocLine(original) : 0;
    if (!import_type(importer, llvm.TypeOf(original), &value.type) ||
        !import_details(importer, original, &value))
        return false;
    if (value.flags & IR_MATH_FLAGS & ~ir_op_flags(value.op, value.type, IR_NEWEST_RELEASE))
        return FAIL(importer->error, "fast-math flags on this kind of %s", ir_ops[value.op].name);
    bool is_refused =
        importer->sketching &&
        !importer->sketching(importer->function, import_recall(importer, llvm.GetInstructionParent(original)),
                             &value, importer->error);
    if (is_refused && value.op != OP_LOAD) /* whose stand-in gets what is promised of its value */
        return false;
    *ir_value(importer->function, ref) = value;
    if (llvm.IsAInvokeInst(original))
        add_invoke(importer, original);
    return (!llvm.HasMetadata(original) || import_metadata(importer, original, ref)) && !is_refused;
}
