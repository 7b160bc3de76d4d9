/* Importing a call: of an intrinsic that is one of our operations, or of a function. */
#include "compiler/import/importer.h"

#include "ir/build.h"

static const char *callee_name(LLVMValueRef call) {
    size_t length = 0;
    LLVMValueRef callee = llvm.GetCalledValue(call);
    return llvm.IsAFunction(callee) ? llvm.GetValueName2(callee, &length) : "";
}

bool import_is_inert(LLVMValueRef instruction) {
    return llvm.IsADbgInfoIntrinsic(instruction) ||
           (llvm.IsACallInst(instruction) && strcmp(callee_name(instruction), "llvm.donothing") == 0 &&
            !llvm.GetInstructionCallConv(instruction) && !llvm.GetNumOperandBundles(instruction) &&
            !llvm.GetCallSiteAttributeCount(instruction, (unsigned)LLVMAttributeFunctionIndex));
}

/* OP_CALL if the callee is not one of our intrinsics. */
static IrOp find_intrinsic(Module *module, LLVMValueRef call) {
    unsigned id = llvm.GetIntrinsicID(llvm.GetCalledValue(call));
    const IrOp *known = map_get(&module->intrinsics, id);
    if (known)
        return *known;
    const char *name = callee_name(call);
    IrOp found = OP_CALL;
    for (IrOp op = 0; id && op < (IrOp)IR_OP_COUNT; op++)
        if (string_starts_with(name, ir_ops[op].name) &&
            llvm.LookupIntrinsicID(ir_ops[op].name, strlen(ir_ops[op].name)) == id)
            found = op;
    map_put(&module->intrinsics, &module->arena, id, ARENA_COPY(&module->arena, IrOp, &found, 1));
    return found;
}

static bool import_call_attributes(Importer *importer, LLVMValueRef call, unsigned first, IrValue *value) {
    if (llvm.GetCallSiteAttributeCount(call, LLVMAttributeReturnIndex)) {
        value->attributes = ARENA_NEW(importer->arena, IrAttributes, 1);
        if (!import_attributes(importer, call, LLVMAttributeReturnIndex, value->attributes))
            return false;
    }
    for (unsigned i = 0; i < value->operand_count; i++) {
        if (!llvm.GetCallSiteAttributeCount(call, first + i + 1))
            continue;
        if (!value->operand_attributes)
            value->operand_attributes = ARENA_NEW(importer->arena, IrAttributes, value->operand_count);
        if (!import_attributes(importer, call, first + i + 1, &value->operand_attributes[i]))
            return false;
    }
    if (!llvm.GetCallSiteAttributeCount(call, (LLVMAttributeIndex)LLVMAttributeFunctionIndex))
        return true;
    value->effects = ARENA_NEW(importer->arena, IrEffects, 1);
    return import_effects(importer, call, value->effects);
}

/* Some intrinsics have a constant operand, which we hold in another way. Narrows `first` and `count` to the
 * rest. */
static bool import_immediates(Importer *importer, LLVMValueRef call, unsigned *first, unsigned *count,
                              IrValue *value) {
    IrShape shape = ir_ops[value->op].shape;
    if (shape == SHAPE_SCOPE) {
        *count = 0;
        return import_node(importer, llvm.GetOperand(call, 0), &value->nodes[IR_IN_SCOPES]);
    }
    if (shape == SHAPE_LIFETIME) {
        *first = *count - 1;
        *count = 1;
        LLVMValueRef object = llvm.GetOperand(call, *first);
        if (!llvm.IsAAllocaInst(object))
            return FAIL(importer->error, "a lifetime marker that is not on an alloca");
        uint64_t size = *first ? llvm.ConstIntGetZExtValue(llvm.GetOperand(call, 0)) : UINT64_MAX;
        return size >= import_size_of(importer, llvm.GetAllocatedType(object)) ||
               FAIL(importer->error, "a lifetime marker on part of an alloca");
    }
    bool is_edge = ir_ops[value->op].flags & IR_EDGE;
    if (!is_edge && shape != SHAPE_CLASSIFY && shape != SHAPE_FILL && shape != SHAPE_TRANSFER)
        return true;
    uint32_t constant = (uint32_t)llvm.ConstIntGetZExtValue(llvm.GetOperand(call, --*count));
    if (is_edge)
        value->flags |= constant ? IR_EDGE : 0;
    else if (shape == SHAPE_CLASSIFY)
        value->immediate = constant;
    else
        value->flags |= constant ? IR_VOLATILE : 0;
    return true;
}

/* The operands outside `first` and `count` are immediates, whose attributes are not kept. */
static bool check_immediates(Importer *importer, LLVMValueRef call, unsigned first, unsigned count) {
    for (unsigned i = 0; i < llvm.GetNumArgOperands(call); i++) {
        IrAttributes attributes = {0};
        if ((i < first || i >= first + count) && !import_attributes(importer, call, i + 1, &attributes))
            return false;
        if (attributes.marks & IR_RETURNED)
            return FAIL(importer->error, "returned on an operand that must be a constant");
    }
    return true;
}

static bool is_small_number(LLVMValueRef value) {
    return llvm.IsAConstantInt(value) && llvm.GetIntTypeWidth(llvm.TypeOf(value)) <= 64;
}

/* 0 unless it is a constant power of two below 4 GB. */
static uint64_t plain_alignment(LLVMValueRef number) {
    if (!is_small_number(number))
        return 0;
    uint64_t alignment = llvm.ConstIntGetZExtValue(number);
    return ir_count_ones(alignment) == 1 && alignment <= UINT32_MAX ? alignment : 0;
}

/* Parts of LLVM disagree on how a narrow one that is negative is extended. */
static bool is_plain_offset(LLVMValueRef number) {
    return is_small_number(number) &&
           (llvm.ConstIntGetSExtValue(number) >= 0 || llvm.GetIntTypeWidth(llvm.TypeOf(number)) == 64);
}

/* Builds `pointer - offset` just before the call, and puts it in the place of `*pointer`. */
static void step_back(Importer *importer, LLVMValueRef call, IrType type, IrRef *pointer, uint64_t offset) {
    IrFunction *function = importer->function;
    IrBuilder builder = {function, {.block = import_recall(importer, llvm.GetInstructionParent(call))}};
    while (function->blocks.items[builder.place.block].instructions.items[builder.place.index] !=
           import_recall(importer, call))
        builder.place.index++;
    IrRef distance = ir_add_number(function, ir_integer(64), 0 - (IrBits)offset);
    *pointer = IR_BUILD(&builder, OP_GEP, type, *pointer, distance);
    ir_value(function, *pointer)->element = ARENA_COPY(importer->arena, IrType, (IrType[]){ir_integer(8)}, 1);
}

/* `assume(true) ["nonnull"(%p)]` says of %p just what the attributes nonnull and noundef would. With a third
 * operand, "align" speaks of the address that lies so many bytes before %p. */
static bool import_bundle(Importer *importer, LLVMValueRef call, LLVMOperandBundleRef bundle,
                          IrValue *assume) {
    size_t length = 0;
    const char *bytes = llvm.GetOperandBundleTag(bundle, &length);
    const char *tag = arena_substring(importer->arena, bytes, length);
    unsigned count = llvm.GetNumOperandBundleArgs(bundle);
    if (strcmp(tag, "ignore") == 0)
        return true;
    IrAttributes promise = {.marks = strcmp(tag, "nonnull") == 0 ? IR_NOUNDEF | IR_NONNULL : IR_NOUNDEF};
    LLVMValueRef offset = count == 3 ? llvm.GetOperandBundleArgAtIndex(bundle, 2) : NULL;
    if ((count == 2 || (offset && is_plain_offset(offset))) && strcmp(tag, "align") == 0)
        promise.alignment = plain_alignment(llvm.GetOperandBundleArgAtIndex(bundle, 1));
    if (count == 2 && strcmp(tag, "dereferenceable") == 0 &&
        is_small_number(llvm.GetOperandBundleArgAtIndex(bundle, 1)))
        promise.dereferenceable = llvm.ConstIntGetZExtValue(llvm.GetOperandBundleArgAtIndex(bundle, 1));
    if (!promise.alignment && !promise.dereferenceable &&
        (count != 1 || !string_in_list(tag, "nonnull noundef")))
        return FAIL(importer->error, "the operand bundle \"%s\" in this form", tag);
    assume->operand_attributes[assume->operand_count] = promise;
    LLVMValueRef subject = llvm.GetOperandBundleArgAtIndex(bundle, 0);
    IrRef *operand = &assume->operands[assume->operand_count++];
    IrType type;
    if (!import_type(importer, llvm.TypeOf(subject), &type) || !import_operand(importer, subject, operand))
        return false;
    if (offset && !llvm.IsNull(offset))
        step_back(importer, call, type, operand, (uint64_t)llvm.ConstIntGetSExtValue(offset));
    return true;
}

static bool import_bundles(Importer *importer, LLVMValueRef call, IrValue *value) {
    unsigned count = llvm.GetNumOperandBundles(call);
    if (!count || value->op != OP_ASSUME)
        return !count || FAIL(importer->error, "an operand bundle");
    IrRef condition = value->operands[0];
    IrAttributes of_condition = *ir_operand_attributes(value, 0);
    value->operands = ARENA_NEW(importer->arena, IrRef, count + 1);
    value->operand_attributes = ARENA_NEW(importer->arena, IrAttributes, count + 1);
    value->operands[0] = condition;
    value->operand_attributes[0] = of_condition;
    bool imported = true;
    for (unsigned i = 0; imported && i < count; i++) {
        LLVMOperandBundleRef bundle = llvm.GetOperandBundleAtIndex(call, i);
        imported = import_bundle(importer, call, bundle, value) || importer->is_program;
        llvm.DisposeOperandBundle(bundle);
    }
    return imported;
}

/* The address becomes the first operand, of a callee that only gives the type. */
static bool make_indirect(Importer *importer, LLVMValueRef call, IrValue *value) {
    memmove(value->operands + 1, value->operands, value->operand_count++ * sizeof(IrRef));
    if (value->operand_attributes) {
        IrAttributes *shifted = ARENA_NEW(importer->arena, IrAttributes, value->operand_count);
        memcpy(shifted + 1, value->operand_attributes, (value->operand_count - 1) * sizeof *shifted);
        value->operand_attributes = shifted;
    }
    if (!import_operand(importer, llvm.GetCalledValue(call), &value->operands[0]))
        return false;
    value->immediate = import_make_up_function(importer, IR_INDIRECT, value->type);
    IrFunction *callee = ir_callee(importer->function, value);
    LLVMTypeRef type = llvm.GetCalledFunctionType(call);
    callee->is_variadic = llvm.IsFunctionVarArg(type);
    callee->convention = llvm.GetInstructionCallConv(call);
    for (unsigned i = 0; i <= llvm.CountParamTypes(type); i++)
        if (!import_add_parameter(importer, callee,
                                  i ? llvm.GetOperand(call, i - 1) : llvm.GetCalledValue(call)))
            return false;
    return true;
}

bool import_call(Importer *importer, LLVMValueRef call, IrValue *value) {
    LLVMValueRef callee = import_resolve_callee(importer, call);
    bool is_direct = llvm.IsAFunction(callee) &&
                     llvm.GetCalledFunctionType(call) == llvm.GlobalGetValueType(callee) &&
                     llvm.GetInstructionCallConv(call) == llvm.GetFunctionCallConv(callee);
    LLVMTailCallKind tail = llvm.IsACallInst(call) ? llvm.GetTailCallKind(call) : LLVMTailCallKindNone;
    if (tail == LLVMTailCallKindMustTail && !importer->is_program)
        return FAIL(importer->error, "musttail");
    value->op = is_direct && llvm.IsACallInst(call) && callee == llvm.GetCalledValue(call)
                    ? find_intrinsic(importer->module, call)
                    : OP_CALL;
    value->flags |= (tail == LLVMTailCallKindTail && value->op != OP_SCOPE ? IR_TAIL : 0) |
                    (llvm.IsAInvokeInst(call) ? IR_INVOKED : 0);
    if (value->op == OP_CALL && importer->sketching)
        return FAIL(importer->error, "a call");
    unsigned first = 0;
    unsigned count = llvm.GetNumArgOperands(call);
    bool has_callee = value->op == OP_CALL ? !is_direct || import_callee(importer, callee, &value->immediate)
                                           : import_immediates(importer, call, &first, &count, value) &&
                                                 check_immediates(importer, call, first, count);
    return has_callee && import_operands(importer, call, first, count, value) &&
           import_call_attributes(importer, call, first, value) && import_bundles(importer, call, value) &&
           (is_direct || make_indirect(importer, call, value));
}
