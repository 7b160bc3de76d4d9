/* Importing the data layout, and types. */
#include "compiler/import/importer.h"

#include <ctype.h>
#include <stdlib.h>

static const IrLayout *measure_layout(Module *module) {
    LLVMTargetDataRef data = llvm.GetModuleDataLayout(module->module);
    LLVMContextRef context = module->context;
    IrLayout *layout = ARENA_NEW(&module->arena, IrLayout, 1);
    layout->big_endian = llvm.ByteOrder(data) == LLVMBigEndian;
    layout->pointer_width = (uint16_t)(8 * llvm.PointerSize(data));
    layout->pointer_alignment =
        (uint16_t)llvm.ABIAlignmentOfType(data, llvm.PointerTypeInContext(context, 0));
    layout->aggregate_alignment =
        (uint16_t)llvm.ABIAlignmentOfType(data, llvm.StructTypeInContext(context, NULL, 0, false));
    LLVMTypeRef byte = llvm.Int8TypeInContext(context);
    LLVMTypeRef floats[] = {byte, llvm.HalfTypeInContext(context), llvm.FloatTypeInContext(context),
                            llvm.DoubleTypeInContext(context)};
    for (unsigned i = 0; i < COUNT_OF(layout->integer_alignments); i++)
        layout->integer_alignments[i] =
            (uint16_t)llvm.ABIAlignmentOfType(data, llvm.IntTypeInContext(context, 8U << i));
    for (unsigned i = 0; i < COUNT_OF(layout->float_alignments); i++)
        layout->float_alignments[i] = (uint16_t)llvm.ABIAlignmentOfType(data, floats[i]);
    for (unsigned i = 0; i < COUNT_OF(layout->vector_alignments); i++)
        layout->vector_alignments[i] =
            (uint16_t)llvm.ABIAlignmentOfType(data, llvm.VectorType(byte, 1U << i));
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
    importer->result->layout_text = arena_string(importer->arena, llvm.GetDataLayoutStr(module->module));
    importer->result->triple = arena_string(importer->arena, llvm.GetTarget(module->module));
    if (strchr(importer->result->layout_text, '('))
        return FAIL(importer->error, "a data layout that gives names to address spaces");
    return is_printable(importer->result->triple) ||
           FAIL(importer->error, "the target triple %s", importer->result->triple);
}

/* The fields of a layout's item for that address space, whatever letters follow its "p"; or none. */
static StringList pointer_item(StringList items, unsigned space, Arena *arena) {
    for (size_t i = 0; i < items.count; i++) {
        StringList fields = string_split(arena, items.items[i], ":");
        const char *name = fields.items[0];
        if (*name == 'p' && strtoul(name + strcspn(name, "0123456789"), NULL, 10) == space)
            return fields;
    }
    return (StringList){0};
}

/* A layout's "p:size:abi:preferred:index" may give offsets fewer bits than pointers have. */
static bool pointers_are_plain(const Importer *importer, IrType pointer) {
    StringList items = string_split(importer->arena, importer->result->layout_text, "-");
    StringList own = pointer_item(items, pointer.space, importer->arena);
    own = own.count ? own : pointer_item(items, 0, importer->arena);
    if (own.count && (isalpha((unsigned char)own.items[0][1]) ||
                      (own.count == 5 && strcmp(own.items[1], own.items[4]) != 0)))
        return false;
    for (size_t i = 0; i < items.count; i++) {
        StringList fields = string_split(importer->arena, items.items[i], ":");
        for (size_t k = 1; strcmp(fields.items[0], "ni") == 0 && k < fields.count; k++)
            if (strtoul(fields.items[k], NULL, 10) == pointer.space)
                return false;
    }
    return pointer.width <= IR_MAX_WIDTH;
}

static bool refuse_type(Importer *importer, LLVMTypeRef type) {
    const char *text = llvm_take_message(llvm.PrintTypeToString(type), importer->arena);
    return FAIL(importer->error, "the type %.60s", text);
}

static bool convert_type(Importer *importer, LLVMTypeRef original, unsigned depth, IrType *type);

static bool convert_aggregate(Importer *importer, LLVMTypeRef original, unsigned depth, IrType *type) {
    if (depth == IR_MAX_NESTING)
        return FAIL(importer->error, "types nested more than %d deep", IR_MAX_NESTING);
    bool array = llvm.GetTypeKind(original) == LLVMArrayTypeKind;
    if (array ? llvm.GetArrayLength2(original) > INT32_MAX : llvm.IsOpaqueStruct(original))
        return refuse_type(importer, original);
    unsigned count =
        array ? (unsigned)llvm.GetArrayLength2(original) : llvm.CountStructElementTypes(original);
    IrType *members = ARENA_NEW(importer->arena, IrType, array ? 1 : count);
    *type = (IrType){.kind = array ? IR_ARRAY : IR_STRUCT,
                     .packed = !array && llvm.IsPackedStruct(original),
                     .count = count,
                     .members = members};
    /* Named structs can spell a type whose size is exponential in the length of the file. */
    importer->instruction_count += array ? 0 : count / 2;
    if (importer->instruction_count > 2 * (size_t)IR_MAX_INSTRUCTIONS * (importer->is_program ? 16 : 1))
        return FAIL(importer->error, "types with too many fields");
    for (unsigned i = 0; i < (array ? 1 : count); i++)
        if (!convert_type(importer,
                          array ? llvm.GetElementType(original) : llvm.StructGetTypeAtIndex(original, i),
                          depth + 1, &members[i]))
            return false;
    return true;
}

static bool convert_type(Importer *importer, LLVMTypeRef original, unsigned depth, IrType *type) {
    switch (llvm.GetTypeKind(original)) {
    case LLVMVoidTypeKind:
        *type = (IrType){0};
        return true;
    case LLVMIntegerTypeKind:
        *type = ir_integer(llvm.GetIntTypeWidth(original));
        return llvm.GetIntTypeWidth(original) <= IR_MAX_WIDTH || refuse_type(importer, original);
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
        type->space = (uint8_t)llvm.GetPointerAddressSpace(original);
        if (type->space != llvm.GetPointerAddressSpace(original))
            return refuse_type(importer, original);
        if (type->space)
            type->width =
                (uint16_t)(8 * llvm.PointerSizeForAS(llvm.GetModuleDataLayout(importer->module->module),
                                                     type->space));
        return pointers_are_plain(importer, *type) ||
               FAIL(importer->error, "pointers that are wider than their offsets, or are not integral");
    case LLVMVectorTypeKind:
    case LLVMScalableVectorTypeKind:
        if (!convert_type(importer, llvm.GetElementType(original), depth, type))
            return false;
        type->count = llvm.GetVectorSize(original);
        type->scalable = llvm.GetTypeKind(original) == LLVMScalableVectorTypeKind;
        if (type->scalable && depth)
            return refuse_type(importer, original);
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

/* Our layout has fewer alignments than LLVM's may. Pointers of another width are taken to be aligned to it.
 */
static bool is_laid_out_alike(const Importer *importer, LLVMTypeRef original, IrType type) {
    LLVMTargetDataRef data = llvm.GetModuleDataLayout(importer->module->module);
    const IrLayout *layout = &importer->result->layout;
    for (unsigned i = 0; ir_is_aggregate(type) && i < (type.kind == IR_STRUCT ? type.count : 1); i++)
        if (!is_laid_out_alike(importer,
                               type.kind == IR_STRUCT ? llvm.StructGetTypeAtIndex(original, i)
                                                      : llvm.GetElementType(original),
                               type.members[i]))
            return false;
    return llvm.ABISizeOfType(data, original) == ir_allocation_size(layout, type) &&
           llvm.ABIAlignmentOfType(data, original) == ir_alignment(layout, type) &&
           (type.kind != IR_POINTER || type.width == layout->pointer_width ||
            type.width == 8 * layout->pointer_alignment);
}

bool import_memory_type(Importer *importer, LLVMTypeRef original, IrType *type) {
    if (!convert_type(importer, original, 0, type))
        return false;
    if (type->scalable) /* LLVM-C cannot say how large it is */
        return ir_count_ones((IrBits)type->count * type->width) == 1 || refuse_type(importer, original);
    return (ir_lane_count(*type) < INT32_MAX / 16 && is_laid_out_alike(importer, original, *type)) ||
           refuse_type(importer, original);
}

static bool is_scalable(LLVMTypeRef type) {
    LLVMTypeKind kind = llvm.GetTypeKind(type);
    if (kind == LLVMStructTypeKind) /* its fields are all scalable, or none is */
        return llvm.CountStructElementTypes(type) && is_scalable(llvm.StructGetTypeAtIndex(type, 0));
    return kind == LLVMScalableVectorTypeKind || kind == LLVMTargetExtTypeKind ||
           (kind == LLVMArrayTypeKind && is_scalable(llvm.GetElementType(type)));
}

uint64_t import_size_of(const Importer *importer, LLVMTypeRef type) {
    return is_scalable(type) ? UINT64_MAX
                             : llvm.ABISizeOfType(llvm.GetModuleDataLayout(importer->module->module), type);
}

uint64_t import_offset_of_gep(const Importer *importer, LLVMValueRef gep, bool *is_known) {
    LLVMTargetDataRef data = llvm.GetModuleDataLayout(importer->module->module);
    LLVMTypeRef stepped = llvm.GetGEPSourceElementType(gep);
    uint64_t offset = 0;
    *is_known &= !is_scalable(stepped);
    for (unsigned i = 1; *is_known && i < (unsigned)llvm.GetNumOperands(gep); i++) {
        LLVMValueRef operand = llvm.GetOperand(gep, i);
        *is_known = llvm.IsAConstantInt(operand) &&
                    llvm.GetTypeKind(llvm.TypeOf(operand)) == LLVMIntegerTypeKind &&
                    llvm.GetIntTypeWidth(llvm.TypeOf(operand)) <= 64;
        uint64_t index = *is_known ? (uint64_t)llvm.ConstIntGetSExtValue(operand) : 0;
        if (i > 1 && llvm.GetTypeKind(stepped) == LLVMStructTypeKind) {
            offset += llvm.OffsetOfElement(data, stepped, (unsigned)index);
            stepped = llvm.StructGetTypeAtIndex(stepped, (unsigned)index);
        } else {
            bool is_lane = i > 1 && llvm.GetTypeKind(stepped) != LLVMArrayTypeKind;
            *is_known &= !is_lane || !index; /* lanes lie closer than the elements of an array may */
            stepped = i > 1 ? llvm.GetElementType(stepped) : stepped;
            offset += index * llvm.ABISizeOfType(data, stepped);
        }
    }
    return offset;
}
