/* Importing constants and initializers. */
#include "compiler/import/importer.h"

#include <ctype.h>
#include <stdlib.h>

IrBits import_decimal(const char **text, unsigned width) {
    bool negative = **text == '-';
    IrBits bits = 0;
    for (*text += negative; isdigit((unsigned char)**text); (*text)++)
        bits = (10 * bits) + (unsigned)(**text - '0');
    return (negative ? -bits : bits) & ir_all_ones(width);
}

static IrBits integer_bits(Importer *importer, LLVMValueRef constant, unsigned width) {
    if (width <=
        64) /* an LLVM without assertions may leave stray bits above the width, which it does not print */
        return llvm.ConstIntGetZExtValue(constant) & ir_all_ones(width);
    /* LLVM-C has no getter for more than 64 bits. */
    const char *text = llvm_take_message(llvm.PrintValueToString(constant), importer->arena);
    text += strcspn(text, " ") + 1;
    return import_decimal(&text, width);
}

static bool import_scalar(Importer *importer, LLVMValueRef constant, IrType type, IrLane *lane) {
    /* Reading a float as a double would quiet a signaling NaN; a bitcast folds to its exact bits. */
    if (llvm.IsAConstantFP(constant))
        constant = llvm.ConstBitCast(constant, llvm.IntTypeInContext(importer->module->context, type.width));
    if (!llvm.IsAConstantInt(constant))
        return FAIL(importer->error,
                    llvm.IsAGlobalValue(constant) ? "an address inside a constant" : "a constant expression");
    *lane = (IrLane){.bits = integer_bits(importer, constant, type.width)};
    return true;
}

/* A scalable constant is a splat: a number of the vector's type, or else a shuffle of one lane. NULL for any
 * other expression. */
static LLVMValueRef splatted_value(Importer *importer, LLVMValueRef constant) {
    if (!llvm.IsAConstantExpr(constant))
        return llvm.ConstExtractElement(constant,
                                        llvm.ConstNull(llvm.Int32TypeInContext(importer->module->context)));
    LLVMValueRef inserted = llvm.GetOperand(constant, 0);
    bool is_splat = llvm.GetConstOpcode(constant) == LLVMShuffleVector && llvm.IsAConstantExpr(inserted) &&
                    llvm.GetConstOpcode(inserted) == LLVMInsertElement &&
                    llvm.IsNull(llvm.GetOperand(inserted, 2));
    return is_splat ? llvm.GetOperand(inserted, 1) : NULL;
}

/* An initializer holds only an address, so the flags must be known to hold. An empty type that is only
 * declared is how front ends name a table whose size they do not know. */
static bool keeps_its_promises(const Importer *importer, LLVMValueRef gep, uint64_t offset) {
    enum { LARGEST_STEP = 1 << 24 }; /* so that the sum of the steps cannot wrap */
    LLVMValueRef base = import_resolve(importer, llvm.GetOperand(gep, 0));
    if (strstr(llvm_take_message(llvm.PrintValueToString(gep), importer->arena), "inrange"))
        return false;
    if (!llvm.GEPGetNoWrapFlags(gep))
        return true;
    for (unsigned i = 1; i < (unsigned)llvm.GetNumOperands(gep); i++)
        if ((uint64_t)llvm.ConstIntGetSExtValue(llvm.GetOperand(gep, i)) > INT32_MAX)
            return false;
    if (import_size_of(importer, llvm.GetGEPSourceElementType(gep)) > LARGEST_STEP || offset > INT32_MAX ||
        !llvm.IsAGlobalVariable(base) || !llvm.TypeIsSized(llvm.GlobalGetValueType(base)))
        return false;
    uint64_t size = import_size_of(importer, llvm.GlobalGetValueType(base));
    return offset <= size || (!size && llvm.IsDeclaration(base));
}

/* A constant that is an address plus `offset`. Only a program may also have one as a number, or less
 * another. */
static bool import_address(Importer *importer, LLVMValueRef constant, IrRelocation *relocation,
                           uint64_t *offset) {
    constant = import_resolve(importer, constant);
    if (llvm.IsAGlobalValue(constant))
        return import_global(importer, constant, &relocation->global);
    LLVMOpcode opcode = llvm.IsAConstantExpr(constant) ? llvm.GetConstOpcode(constant) : LLVMUnreachable;
    bool is_known =
        opcode == LLVMGetElementPtr ||
        (importer->is_program && (opcode == LLVMPtrToInt || opcode == LLVMTrunc || opcode == LLVMSub));
    if (opcode == LLVMGetElementPtr) {
        uint64_t step = import_offset_of_gep(importer, constant, &is_known);
        *offset += step;
        if (is_known && !importer->is_program && !keeps_its_promises(importer, constant, step))
            return FAIL(importer->error,
                        "a getelementptr in an initializer that may be poison, or has inrange");
    }
    if (is_known && opcode == LLVMSub) {
        IrRelocation other = {0};
        uint64_t other_offset = 0;
        is_known = import_address(importer, llvm.GetOperand(constant, 1), &other, &other_offset) &&
                   !other.minus && !relocation->minus;
        relocation->minus = other.global + 1;
        *offset -= other_offset;
    }
    return is_known ? import_address(importer, llvm.GetOperand(constant, 0), relocation, offset)
                    : FAIL(importer->error, "a constant expression in an initializer");
}

/* `global` is NULL unless the lanes are part of its initializer. */
static bool import_part(Importer *importer, LLVMValueRef constant, IrType type, IrLane *lanes,
                        IrGlobal *global) {
    if (llvm.IsUndef(constant) || llvm.IsNull(constant)) {
        IrLaneState state = llvm.IsUndef(constant) ? LANE_UNDEF : LANE_DEFINED;
        for (unsigned i = 0, count = ir_lane_count(type); i < count; i++)
            lanes[i] = (IrLane){.state = llvm.IsPoison(constant) ? LANE_POISON : state};
        return true;
    }
    if (!type.count && global && (llvm.IsAGlobalValue(constant) || llvm.IsAConstantExpr(constant))) {
        IrRelocation relocation = {.lane = (uint32_t)(lanes - global->initializer)};
        uint64_t offset = 0;
        if (!import_address(importer, constant, &relocation, &offset))
            return false;
        VEC_PUSH(importer->arena, &global->relocations, relocation);
        *lanes = (IrLane){.bits = offset & ir_all_ones(type.width)};
        return true;
    }
    if (!type.count)
        return import_scalar(importer, constant, type, lanes);
    for (unsigned i = 0; i < type.count; i++) {
        IrType member = ir_member(type, i);
        LLVMValueRef element =
            type.scalable ? splatted_value(importer, constant) : llvm.GetAggregateElement(constant, i);
        if (!element)
            return FAIL(importer->error, "a constant expression");
        if (!import_part(importer, element, member, lanes, global))
            return false;
        lanes += ir_lane_count(member);
    }
    return true;
}

bool import_lanes(Importer *importer, LLVMValueRef constant, IrType type, IrLane *lanes) {
    return import_part(importer, constant, type, lanes, NULL);
}

bool import_initializer(Importer *importer, LLVMValueRef constant, IrGlobal *global) {
    return import_part(importer, constant, global->type, global->initializer, global);
}
