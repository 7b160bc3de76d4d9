/* Importing atomic instructions. A load or a store only gets an ordering, and the others become calls. */
#include "ir/atomics.h"
#include "compiler/import/importer.h"

static uint8_t convert_ordering(LLVMAtomicOrdering ordering) {
    static const uint8_t orderings[] = {
        [LLVMAtomicOrderingUnordered] = IR_UNORDERED,
        [LLVMAtomicOrderingMonotonic] = IR_RELAXED,
        [LLVMAtomicOrderingAcquire] = IR_RELAXED | IR_ACQUIRES,
        [LLVMAtomicOrderingRelease] = IR_RELAXED | IR_RELEASES,
        [LLVMAtomicOrderingAcquireRelease] = IR_RELAXED | IR_ACQUIRES | IR_RELEASES,
        [LLVMAtomicOrderingSequentiallyConsistent] = IR_RELAXED | IR_ACQUIRES | IR_RELEASES | IR_SEQUENTIAL};
    return orderings[ordering];
}

bool import_ordering(Importer *importer, LLVMValueRef original, IrValue *value) {
    value->ordering =
        convert_ordering(llvm.IsAAtomicCmpXchgInst(original) ? llvm.GetCmpXchgSuccessOrdering(original)
                                                             : llvm.GetOrdering(original));
    if (!value->ordering || importer->is_program)
        return true;
    if (importer->sketching)
        return FAIL(importer->error, "atomic");
    const char *text = llvm_take_message(llvm.PrintValueToString(original), importer->arena);
    return !strstr(text, " syncscope(") || FAIL(importer->error, "an atomic instruction with a syncscope");
}

static IrAtomic describe(const Importer *importer, LLVMValueRef original, uint8_t ordering) {
    IrAtomic atomic = {IR_FENCE, .ordering = ordering};
    if (llvm.IsAFenceInst(original))
        return atomic;
    atomic.alignment = llvm.GetAlignment(original);
    atomic.is_volatile = llvm.GetVolatile(original);
    if (llvm.IsAAtomicRMWInst(original)) {
        atomic.kind = IR_UPDATE;
        atomic.update = &ir_updates[llvm.GetAtomicRMWBinOp(original)];
        return atomic;
    }
    atomic.kind = IR_EXCHANGE;
    atomic.on_failure = convert_ordering(llvm.GetCmpXchgFailureOrdering(original));
    atomic.is_weak = llvm.GetWeak(original);
    atomic.may_fail = atomic.is_weak && !importer->is_program;
    return atomic;
}

bool import_atomic(Importer *importer, LLVMValueRef original, IrValue *value) {
    if (!llvm.IsAFenceInst(original) && !llvm.GetAlignment(original))
        return FAIL(importer->error, "an alignment of 4 GB");
    if (llvm.IsAAtomicRMWInst(original) && (size_t)llvm.GetAtomicRMWBinOp(original) >= IR_UPDATE_COUNT)
        return FAIL(importer->error, "this operation of atomicrmw");
    if (!import_ordering(importer, original, value) ||
        !import_operands(importer, original, 0, (unsigned)llvm.GetNumOperands(original), value))
        return false;
    IrAtomic atomic = describe(importer, original, value->ordering);
    value->immediate =
        import_make_up_function(importer, ir_atomic_name(atomic, importer->arena), value->type);
    IrFunction *callee = ir_callee(importer->function, value);
    for (unsigned i = 0; i < value->operand_count; i++)
        if (!import_add_parameter(importer, callee, llvm.GetOperand(original, i)))
            return false;
    ir_define_atomic(callee, atomic);
    return true;
}
