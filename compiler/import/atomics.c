/* Importing atomic instructions. A load or a store only gets an ordering. An atomicrmw, a cmpxchg or a fence
 * becomes a call of a function that does the same with loads and stores, and is printed as it was given. */
#include "compiler/import/importer.h"
#include "ir/build.h"

static uint8_t convert_ordering(LLVMAtomicOrdering ordering) {
    enum { RELAXED = IR_UNORDERED | IR_MONOTONIC };
    static const uint8_t orderings[] = {
        [LLVMAtomicOrderingUnordered] = IR_UNORDERED,
        [LLVMAtomicOrderingMonotonic] = RELAXED,
        [LLVMAtomicOrderingAcquire] = RELAXED | IR_ACQUIRES,
        [LLVMAtomicOrderingRelease] = RELAXED | IR_RELEASES,
        [LLVMAtomicOrderingAcquireRelease] = RELAXED | IR_ACQUIRES | IR_RELEASES,
        [LLVMAtomicOrderingSequentiallyConsistent] = RELAXED | IR_ACQUIRES | IR_RELEASES | IR_SEQUENTIAL};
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

/* The first two parameters are the address and the operand. */
enum { ADDRESS, OPERAND, REPLACEMENT };

static const struct {
    const char *name;
    IrOp op; /* OP_ARGUMENT gives the operand itself */
} updates[] = {
    [LLVMAtomicRMWBinOpXchg] = {"xchg", OP_ARGUMENT}, [LLVMAtomicRMWBinOpAdd] = {"add", OP_ADD},
    [LLVMAtomicRMWBinOpSub] = {"sub", OP_SUB},        [LLVMAtomicRMWBinOpAnd] = {"and", OP_AND},
    [LLVMAtomicRMWBinOpNand] = {"nand", OP_AND},      [LLVMAtomicRMWBinOpOr] = {"or", OP_OR},
    [LLVMAtomicRMWBinOpXor] = {"xor", OP_XOR},        [LLVMAtomicRMWBinOpMax] = {"max", OP_SMAX},
    [LLVMAtomicRMWBinOpMin] = {"min", OP_SMIN},       [LLVMAtomicRMWBinOpUMax] = {"umax", OP_UMAX},
    [LLVMAtomicRMWBinOpUMin] = {"umin", OP_UMIN},     [LLVMAtomicRMWBinOpFAdd] = {"fadd", OP_FADD},
    [LLVMAtomicRMWBinOpFSub] = {"fsub", OP_FSUB},     [LLVMAtomicRMWBinOpFMax] = {"fmax", OP_MAXNUM},
    [LLVMAtomicRMWBinOpFMin] = {"fmin", OP_MINNUM},
};

static IrRef as_access(IrBuilder *builder, LLVMValueRef original, IrRef ref, unsigned ordering) {
    ir_value(builder->function, ref)->ordering = (uint8_t)ordering;
    ir_value(builder->function, ref)->flags = llvm.GetVolatile(original) ? IR_VOLATILE : 0;
    return ir_with_immediate(builder, ref, llvm.GetAlignment(original));
}

static IrRef build_load(IrBuilder *builder, LLVMValueRef original, unsigned ordering) {
    IrRef load = IR_BUILD(builder, OP_LOAD, ir_type_of(builder, OPERAND), ADDRESS);
    return as_access(builder, original, load, ordering & ~(unsigned)IR_RELEASES);
}

static void build_store(IrBuilder *builder, LLVMValueRef original, IrRef stored, unsigned ordering) {
    as_access(builder, original, IR_BUILD(builder, OP_STORE, (IrType){0}, stored, ADDRESS),
              ordering & ~(unsigned)IR_ACQUIRES);
}

/* Where the old value does not matter, some operations may become a plain store of the new one. */
static IrRef build_update(IrBuilder *builder, LLVMValueRef original, unsigned ordering) {
    LLVMAtomicRMWBinOp which = llvm.GetAtomicRMWBinOp(original);
    IrOp op = updates[which].op;
    IrType type = ir_type_of(builder, OPERAND);
    IrRef old = build_load(builder, original, ordering);
    IrRef new = op == OP_ARGUMENT ? OPERAND : IR_BUILD(builder, op, type, old, OPERAND);
    if (which == LLVMAtomicRMWBinOpNand)
        new = IR_BUILD(builder, OP_XOR, type, new, ir_add_number(builder->function, type, ~(IrBits)0));
    bool needs_old = op == OP_ADD || op == OP_SUB || op == OP_XOR;
    build_store(builder, original, new, ordering | (needs_old ? IR_UPDATES : 0));
    return old;
}

static IrRef with_member(IrBuilder *builder, IrRef whole, uint32_t index, IrRef member) {
    IrRef ref = IR_BUILD(builder, OP_INSERT_VALUE, builder->function->result, whole, member);
    ir_set_links(builder->function, ref, &index, 1);
    return ref;
}

static IrRef build_exchange(IrBuilder *builder, LLVMValueRef original, unsigned ordering, bool may_fail) {
    IrFunction *function = builder->function;
    IrType truth = ir_integer(1);
    unsigned on_failure = convert_ordering(llvm.GetCmpXchgFailureOrdering(original));
    IrRef old =
        build_load(builder, original,
                   (ordering & on_failure) | ((ordering ^ on_failure) & IR_ACQUIRES ? IR_MAY_ACQUIRE : 0));
    IrRef succeeds = IR_BUILD(builder, OP_FREEZE, truth, IR_BUILD(builder, OP_ICMP, truth, old, OPERAND));
    if (may_fail)
        succeeds = IR_BUILD(builder, OP_AND, truth, succeeds, ir_build_choice(builder, truth));
    uint32_t storing = ir_add_block(function);
    uint32_t end = ir_add_block(function);
    ir_build_branch(builder, succeeds, storing, end);
    builder->place = (IrPlace){storing, 0};
    build_store(builder, original, REPLACEMENT, ordering | IR_UPDATES);
    ir_build_branch(builder, IR_NONE, end, 0);
    builder->place = (IrPlace){end, 0};
    IrRef nothing = ir_add_uniform(function, function->result, (IrLane){.state = LANE_POISON});
    return with_member(builder, with_member(builder, nothing, 0, old), 1, succeeds);
}

static const char *name_of(LLVMValueRef original, unsigned ordering, Arena *arena) {
    Text name = text_of(arena, IR_ATOMIC);
    if (llvm.IsAFenceInst(original))
        return string_format(arena, IR_ATOMIC "fence| %s", ir_ordering_name(ordering));
    bool is_exchange = llvm.IsAAtomicCmpXchgInst(original);
    text_add(&name, is_exchange ? "cmpxchg" : "atomicrmw");
    text_add(&name, is_exchange && llvm.GetWeak(original) ? " weak" : "");
    text_add(&name, llvm.GetVolatile(original) ? " volatile" : "");
    if (is_exchange)
        text_printf(&name, "| %s %s", ir_ordering_name(ordering),
                    ir_ordering_name(convert_ordering(llvm.GetCmpXchgFailureOrdering(original))));
    else
        text_printf(&name, " %s| %s", updates[llvm.GetAtomicRMWBinOp(original)].name,
                    ir_ordering_name(ordering));
    text_printf(&name, ", align %u", llvm.GetAlignment(original));
    return text_string(&name);
}

bool import_atomic(Importer *importer, LLVMValueRef original, IrValue *value) {
    if (!llvm.IsAFenceInst(original) && !llvm.GetAlignment(original))
        return FAIL(importer->error, "an alignment of 4 GB");
    if (llvm.IsAAtomicRMWInst(original) && (size_t)llvm.GetAtomicRMWBinOp(original) >= COUNT_OF(updates))
        return FAIL(importer->error, "this operation of atomicrmw");
    if (!import_ordering(importer, original, value) ||
        !import_operands(importer, original, 0, (unsigned)llvm.GetNumOperands(original), value))
        return false;
    value->immediate =
        import_make_up_function(importer, name_of(original, value->ordering, importer->arena), value->type);
    IrFunction *callee = ir_callee(importer->function, value);
    for (unsigned i = 0; i < value->operand_count; i++)
        ir_add_argument(callee, ir_operand(importer->function, value, i)->type);
    IrBuilder builder = {callee, {ir_add_block(callee), 0}};
    IrRef result = IR_NONE;
    if (llvm.IsAAtomicRMWInst(original))
        result = build_update(&builder, original, value->ordering);
    else if (llvm.IsAAtomicCmpXchgInst(original))
        result = build_exchange(&builder, original, value->ordering,
                                llvm.GetWeak(original) && !importer->is_program);
    ir_build_list(&builder, OP_RET, (IrType){0}, &result, result != IR_NONE);
    return true;
}
