/* Importing the data layout, types and constants. */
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
