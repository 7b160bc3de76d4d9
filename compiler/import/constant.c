/* Importing the data layout, types and constants. */
#include "compiler/import/importer.h"

#include <ctype.h>

static const IrLayout *measure_layout(Module *module) {
    LLVMTargetDataRef data = LLVMGetModuleDataLayout(module->module);
    LLVMContextRef context = module->context;
    IrLayout *layout = ARENA_NEW(&module->arena, IrLayout, 1);
    layout->big_endian = LLVMByteOrder(data) == LLVMBigEndian;
    layout->pointer_width = (uint16_t)(8 * LLVMPointerSize(data));
    layout->pointer_alignment = (uint16_t)LLVMABIAlignmentOfType(data, LLVMPointerTypeInContext(context, 0));
    layout->aggregate_alignment =
        (uint16_t)LLVMABIAlignmentOfType(data, LLVMStructTypeInContext(context, NULL, 0, false));
    LLVMTypeRef byte = LLVMInt8TypeInContext(context);
    LLVMTypeRef floats[] = {byte, LLVMHalfTypeInContext(context), LLVMFloatTypeInContext(context),
                            LLVMDoubleTypeInContext(context)};
    for (unsigned i = 0; i < COUNT_OF(layout->integer_alignments); i++)
        layout->integer_alignments[i] =
            (uint16_t)LLVMABIAlignmentOfType(data, LLVMIntTypeInContext(context, 8U << i));
    for (unsigned i = 0; i < COUNT_OF(layout->float_alignments); i++)
        layout->float_alignments[i] = (uint16_t)LLVMABIAlignmentOfType(data, floats[i]);
    for (unsigned i = 0; i < COUNT_OF(layout->vector_alignments); i++)
        layout->vector_alignments[i] = (uint16_t)LLVMABIAlignmentOfType(data, LLVMVectorType(byte, 1U << i));
    return layout;
}

static bool is_printable(const char *text) {
    for (; *text; text++)
        if (!isgraph((unsigned char)*text) || *text == '"' || *text == '\\')
            return false;
    return true;
}

bool import_layout(Importer *importer) {
    Module *module = importer->module;
    if (!module->layout)
        module->layout = measure_layout(module);
    importer->result->layout = *module->layout;
    importer->result->layout_text = arena_string(importer->arena, LLVMGetDataLayoutStr(module->module));
    importer->result->triple = arena_string(importer->arena, LLVMGetTarget(module->module));
    return is_printable(importer->result->triple) ||
           FAIL(importer->error, "the target triple %s", importer->result->triple);
}

/* A layout's "p:size:abi:preferred:index" may give offsets fewer bits than pointers have. */
static bool pointers_have_one_width(const Importer *importer) {
    StringList items = string_split(importer->arena, importer->result->layout_text, "-");
    for (size_t i = 0; i < items.count; i++) {
        StringList fields = string_split(importer->arena, items.items[i], ":");
        if (fields.count == 5 && string_in_list(fields.items[0], "p p0") &&
            strcmp(fields.items[1], fields.items[4]) != 0)
            return false;
    }
    return importer->result->layout.pointer_width <= IR_MAX_WIDTH;
}

static bool refuse_type(Importer *importer, LLVMTypeRef type) {
    const char *text = llvm_take_message(LLVMPrintTypeToString(type), importer->arena);
    return FAIL(importer->error, "the type %.60s", text);
}

static bool convert_type(Importer *importer, LLVMTypeRef original, unsigned depth, IrType *type);

static bool convert_aggregate(Importer *importer, LLVMTypeRef original, unsigned depth, IrType *type) {
    if (depth == IR_MAX_NESTING)
        return FAIL(importer->error, "types nested more than %d deep", IR_MAX_NESTING);
    bool array = LLVMGetTypeKind(original) == LLVMArrayTypeKind;
    if (array ? LLVMGetArrayLength2(original) > INT32_MAX : LLVMIsOpaqueStruct(original))
        return refuse_type(importer, original);
    unsigned count = array ? (unsigned)LLVMGetArrayLength2(original) : LLVMCountStructElementTypes(original);
    IrType *members = ARENA_NEW(importer->arena, IrType, array ? 1 : count);
    *type = (IrType){.kind = array ? IR_ARRAY : IR_STRUCT,
                     .packed = !array && LLVMIsPackedStruct(original),
                     .count = count,
                     .members = members};
    /* Named structs can spell a type whose size is exponential in the length of the file. */
    importer->instruction_count += array ? 0 : count / 2;
    if (importer->instruction_count > 2 * (size_t)IR_MAX_INSTRUCTIONS)
        return FAIL(importer->error, "types with too many fields");
    for (unsigned i = 0; i < (array ? 1 : count); i++)
        if (!convert_type(importer,
                          array ? LLVMGetElementType(original) : LLVMStructGetTypeAtIndex(original, i),
                          depth + 1, &members[i]))
            return false;
    return true;
}

static bool convert_type(Importer *importer, LLVMTypeRef original, unsigned depth, IrType *type) {
    switch (LLVMGetTypeKind(original)) {
    case LLVMVoidTypeKind:
        *type = (IrType){0};
        return true;
    case LLVMIntegerTypeKind:
        *type = ir_integer(LLVMGetIntTypeWidth(original));
        return LLVMGetIntTypeWidth(original) <= IR_MAX_WIDTH || refuse_type(importer, original);
    case LLVMHalfTypeKind:
        *type = ir_scalar_type(IR_FLOAT, 16);
        return true;
    case LLVMFloatTypeKind:
        *type = ir_scalar_type(IR_FLOAT, 32);
        return true;
    case LLVMDoubleTypeKind:
        *type = ir_scalar_type(IR_FLOAT, 64);
        return true;
    case LLVMPointerTypeKind:
        *type = ir_pointer(&importer->result->layout);
        if (LLVMGetPointerAddressSpace(original))
            return refuse_type(importer, original);
        return pointers_have_one_width(importer) ||
               FAIL(importer->error, "pointers that are wider than their offsets");
    case LLVMVectorTypeKind:
        if (!convert_type(importer, LLVMGetElementType(original), depth, type))
            return false;
        type->count = LLVMGetVectorSize(original);
        return type->count <= IR_MAX_LANES || refuse_type(importer, original);
    case LLVMStructTypeKind:
    case LLVMArrayTypeKind:
        return convert_aggregate(importer, original, depth, type);
    default:
        return refuse_type(importer, original);
    }
}

bool import_type(Importer *importer, LLVMTypeRef original, IrType *type) {
    if (!convert_type(importer, original, 0, type))
        return false;
    if (ir_lane_count(*type) > IR_MAX_LANES)
        return FAIL(importer->error, "a value of more than %d lanes", IR_MAX_LANES);
    return !importer->sketching ||
           importer->sketching(importer->function, 0, &(IrValue){.op = OP_ARGUMENT, .type = *type},
                               importer->error);
}

bool import_memory_type(Importer *importer, LLVMTypeRef original, IrType *type) {
    if (!convert_type(importer, original, 0, type))
        return false;
    LLVMTargetDataRef data = LLVMGetModuleDataLayout(importer->module->module);
    const IrLayout *layout = &importer->result->layout;
    bool agreed = ir_lane_count(*type) < INT32_MAX / 16 &&
                  LLVMABISizeOfType(data, original) == ir_allocation_size(layout, *type) &&
                  LLVMABIAlignmentOfType(data, original) == ir_alignment(layout, *type);
    return agreed || refuse_type(importer, original);
}

IrBits import_decimal(const char **text, unsigned width) {
    bool negative = **text == '-';
    IrBits bits = 0;
    for (*text += negative; isdigit((unsigned char)**text); (*text)++)
        bits = (10 * bits) + (unsigned)(**text - '0');
    return (negative ? -bits : bits) & ir_all_ones(width);
}

static IrBits integer_bits(Importer *importer, LLVMValueRef constant, unsigned width) {
    if (width <= 64)
        return LLVMConstIntGetZExtValue(constant);
    /* LLVM-C has no getter for more than 64 bits. */
    const char *text = llvm_take_message(LLVMPrintValueToString(constant), importer->arena);
    text += strcspn(text, " ") + 1;
    return import_decimal(&text, width);
}

static bool import_scalar(Importer *importer, LLVMValueRef constant, IrType type, IrLane *lane) {
    /* Reading a float as a double would quiet a signaling NaN; a bitcast folds to its exact bits. */
    if (LLVMIsAConstantFP(constant))
        constant = LLVMConstBitCast(constant, LLVMIntTypeInContext(importer->module->context, type.width));
    if (!LLVMIsAConstantInt(constant))
        return FAIL(importer->error,
                    LLVMIsAGlobalValue(constant) ? "an address inside a constant" : "a constant expression");
    *lane = (IrLane){.bits = integer_bits(importer, constant, type.width)};
    return true;
}

bool import_lanes(Importer *importer, LLVMValueRef constant, IrType type, IrLane *lanes) {
    if (LLVMIsUndef(constant) || LLVMIsNull(constant)) {
        IrLaneState state = LLVMIsUndef(constant) ? LANE_UNDEF : LANE_DEFINED;
        for (unsigned i = 0, count = ir_lane_count(type); i < count; i++)
            lanes[i] = (IrLane){.state = LLVMIsPoison(constant) ? LANE_POISON : state};
        return true;
    }
    if (!type.count)
        return import_scalar(importer, constant, type, lanes);
    for (unsigned i = 0; i < type.count; i++) {
        IrType member = ir_member(type, i);
        LLVMValueRef element = LLVMGetAggregateElement(constant, i);
        if (!element)
            return FAIL(importer->error, "a constant expression");
        if (!import_lanes(importer, element, member, lanes))
            return false;
        lanes += ir_lane_count(member);
    }
    return true;
}
