/* Stand-ins, for a sketch. An unknown function takes what the instruction took and gives what it gave, so the
 * code around it stays alive, and as opaque to the optimizer as it was. */
#include "compiler/import/importer.h"
#include "ir/edit.h"

static IrValue unknown_call(Importer *importer, LLVMValueRef original, IrType result) {
    IrCase *owner = importer->result;
    unsigned count = (unsigned)llvm.GetNumOperands(original);
    IrValue call = {.op = OP_CALL,
                    .type = result,
                    .immediate = (uint32_t)owner->functions.count,
                    .operands = ARENA_NEW(importer->arena, IrRef, count)};
    import_make_up_function(importer, string_format(importer->arena, "unknown.%u", call.immediate), result);
    IrFunction *callee = owner->functions.items[call.immediate];
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = llvm.GetOperand(original, i);
        IrType type;
        if (!llvm.IsConstant(operand) && import_type(importer, llvm.TypeOf(operand), &type) &&
            import_operand(importer, operand, &call.operands[call.operand_count])) {
            ir_add_argument(callee, type);
            call.operand_count++;
        }
    }
    return call;
}

void import_stand_in(Importer *importer, LLVMValueRef original, IrRef ref) {
    IrFunction *function = importer->function;
    IrType result;
    if (!import_type(importer, llvm.TypeOf(original), &result))
        result = (IrType){0};
    if (llvm.IsAPHINode(original)) {
        ir_remove(function, ref);
        *ir_value(function, ref) = (IrValue){.op = OP_CONSTANT};
        return;
    }
    IrValue call = unknown_call(importer, original, result);
    const IrValue *load = ir_value(function, ref);
    if (load->op == OP_LOAD && load->attributes && result.kind == IR_INTEGER) {
        call.attributes = ARENA_NEW(importer->arena, IrAttributes, 1);
        call.attributes->range = load->attributes->range;
        call.attributes->marks = load->attributes->marks & (IR_NOUNDEF | IR_HAS_RANGE);
    }
    *ir_value(function, ref) = call;
    if (!llvm.IsATerminatorInst(original))
        return;
    IrRef end = ir_add_instruction(function, llvm.IsAInvokeInst(original) ? OP_BR : OP_UNREACHABLE,
                                   (IrType){0}, NULL, 0);
    if (llvm.IsAInvokeInst(original))
        ir_set_links(function, end, &(uint32_t){import_recall(importer, llvm.GetNormalDest(original))}, 1);
    ir_append(function, import_recall(importer, llvm.GetInstructionParent(original)), end);
}

void import_refusal(Importer *importer, LLVMValueRef original, IrRef ref) {
    IrFunction *function = importer->function;
    IrValue call = {.op = OP_CALL,
                    .immediate = import_make_up_function(importer, IMPORT_REFUSAL, (IrType){0})};
    ir_callee(function, &call)->effects.traits = arena_string(importer->arena, importer->error->message);
    *ir_value(function, ref) = call;
    if (llvm.IsATerminatorInst(original))
        ir_append(function, import_recall(importer, llvm.GetInstructionParent(original)),
                  ir_add_instruction(function, OP_UNREACHABLE, (IrType){0}, NULL, 0));
}
