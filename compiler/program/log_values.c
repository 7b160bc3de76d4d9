/* A value is told through dprintf, which needs no stream and so leaves the program's own alone. */
#include "compiler/program/log_values.h"

#include "compiler/module_inside.h"

#include <stdlib.h>

#define PREFIX "seen."

static const char teller[] =
    "@ubhunt.told = internal global i32 0\n"
    "@ubhunt.line = private constant [15 x i8] c\"\\0A" PREFIX "%u %llx\\0A\\00\"\n"
    "define internal void @ubhunt.tell(i32 %number, i64 %bits) {\n"
    "  %told = load i32, ptr @ubhunt.told\n"
    "  %has_room = icmp ult i32 %told, 200000\n"
    "  br i1 %has_room, label %tell, label %end\n"
    "tell:\n"
    "  %more = add i32 %told, 1\n"
    "  store i32 %more, ptr @ubhunt.told\n"
    "  %written = call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @ubhunt.line, i32 %number, i64 %bits)\n"
    "  br label %end\n"
    "end:\n  ret void\n}\n";

typedef VEC(LLVMValueRef) Values;

/* 0 for any type that is not traced. */
static unsigned width_of(LLVMValueRef value) {
    LLVMTypeRef type = llvm.TypeOf(value);
    LLVMTypeKind kind = llvm.GetTypeKind(type);
    if (kind == LLVMIntegerTypeKind)
        return llvm.GetIntTypeWidth(type) <= 64 ? llvm.GetIntTypeWidth(type) : 0;
    return kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ? 32U << (kind == LLVMDoubleTypeKind) : 0;
}

/* Nothing may follow a terminator or a musttail call. */
static bool can_be_followed(LLVMValueRef instruction) {
    return !llvm.IsATerminatorInst(instruction) &&
           !(llvm.IsACallInst(instruction) && llvm.GetTailCallKind(instruction) == LLVMTailCallKindMustTail);
}

static Values values_of(Module *module) {
    Values values = {0};
    for (LLVMValueRef function = llvm.GetFirstFunction(module->module); function;
         function = llvm.GetNextFunction(function)) {
        for (LLVMValueRef argument = llvm.GetFirstParam(function); argument && !llvm.IsDeclaration(function);
             argument = llvm.GetNextParam(argument))
            if (width_of(argument))
                VEC_PUSH(&module->arena, &values, argument);
        for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(function); block;
             block = llvm.GetNextBasicBlock(block))
            for (LLVMValueRef value = llvm.GetFirstInstruction(block); value;
                 value = llvm.GetNextInstruction(value))
                if (width_of(value) && can_be_followed(value))
                    VEC_PUSH(&module->arena, &values, value);
    }
    return values;
}

static void tell(Module *module, LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef value,
                 size_t number) {
    LLVMValueRef next = llvm.IsAInstruction(value)
                            ? llvm.GetNextInstruction(value)
                            : llvm.GetFirstInstruction(llvm.GetFirstBasicBlock(llvm.GetParamParent(value)));
    while (llvm.IsAPHINode(next) || llvm.IsALandingPadInst(next))
        next = llvm.GetNextInstruction(next);
    llvm.PositionBuilderBefore(builder, next);
    LLVMValueRef bits =
        llvm.BuildBitCast(builder, value, llvm.IntTypeInContext(module->context, width_of(value)), "");
    LLVMValueRef operands[] = {llvm.ConstInt(llvm.Int32TypeInContext(module->context), number, false),
                               llvm.BuildZExt(builder, bits, llvm.Int64TypeInContext(module->context), "")};
    llvm.BuildCall2(builder, llvm.GlobalGetValueType(function), function, operands, COUNT_OF(operands), "");
}

static Module *parse(const char *text, Arena *arena) {
    Text view = text_view(text);
    return module_parse("module", &view, &(Error){.arena = arena});
}

/* Two modules are read, and the values of the first come first in the second. */
TracedModule tracing_instrument(const char *module, Arena *arena) {
    const char *declaration = strstr(module, "@dprintf(") ? "" : "declare i32 @dprintf(i32, ptr, ...)\n";
    Module *named = parse(module, arena);
    Module *traced =
        named ? parse(string_format(arena, "%s\n%s%s", module, teller, declaration), arena) : NULL;
    TracedModule result = {0};
    if (traced) {
        Values values = values_of(named);
        Values copies = values_of(traced);
        LLVMBuilderRef builder = llvm.CreateBuilderInContext(traced->context);
        for (size_t i = 0; i < values.count; i++) {
            const char *name = string_format(&named->arena, PREFIX "%zu", i);
            llvm.SetValueName2(values.items[i], name, strlen(name));
            tell(traced, builder, llvm.GetNamedFunction(traced->module, "ubhunt.tell"), copies.items[i], i);
        }
        llvm.DisposeBuilder(builder);
        llvm.StripModuleDebugInfo(traced->module);
        result = (TracedModule){module_print(named, arena), module_print(traced, arena), values.count};
    }
    module_free(named);
    module_free(traced);
    return result;
}

size_t tracing_number_of(const char *name) {
    return name && string_starts_with(name, PREFIX) ? strtoul(name + strlen(PREFIX), NULL, 10) : SIZE_MAX;
}

TracedValues tracing_read(const Text *errors, size_t count, Arena *arena) {
    static const char start[] = "\n" PREFIX;
    TracedValues values = {0};
    const char *end = text_string(errors) + errors->length;
    for (const char *at = text_string(errors); (at = memmem(at, (size_t)(end - at), start, strlen(start)));
         at++) {
        char *rest = NULL;
        size_t number = strtoul(at + strlen(start), &rest, 10);
        if (number < count)
            VEC_PUSH(arena, &values, (TracedValue){number, strtoull(rest, NULL, 16)});
    }
    return values;
}
