/* The main is written as text, after the module. Each pointer points to bytes of its own in one variable. */
#include "compiler/program/caller.h"

#include "base/rng.h"
#include "compiler/module_inside.h"
#include "ir/print.h"

#include <dlfcn.h>
#include <inttypes.h>

enum {
    BYTES_OF_A_POINTER = 256,
    MOST_POINTERS = 16,
    MEMORY_BYTES = BYTES_OF_A_POINTER * MOST_POINTERS,
    LONGEST_VECTOR_BYTES = 4096,
    MILDEST = 7
};

static const char printer[] =
    "@ubhunt.format = private constant [5 x i8] c\"%02x\\00\"\n"
    "@ubhunt.printed = internal global i32 0\n"
    "define internal void @ubhunt.print(ptr %bytes, i32 %count) noinline optnone {\n"
    "entry:\n  br label %next\n"
    "next:\n"
    "  %i = phi i32 [ 0, %entry ], [ %after, %next ]\n"
    "  %at = getelementptr i8, ptr %bytes, i32 %i\n"
    "  %whole = load i8, ptr %at\n"
    "  %place = load i32, ptr @ubhunt.printed\n"
    "  %byte = call i8 @ubhunt.masked(i8 %whole, i32 %place)\n"
    "  %further = add i32 %place, 1\n"
    "  store i32 %further, ptr @ubhunt.printed\n"
    "  %wide = zext i8 %byte to i32\n"
    "  %written = call i32 (ptr, ...) @printf(ptr @ubhunt.format, i32 %wide)\n"
    "  %after = add i32 %i, 1\n"
    "  %goes_on = icmp ult i32 %after, %count\n"
    "  br i1 %goes_on, label %next, label %end\n"
    "end:\n  %ended = call i32 @putchar(i32 10)\n  ret void\n}\n";

typedef struct {
    Module *module;
    const CallerPlan *plan;
    Rng rng;
    Text code;
    unsigned values, pointers;
    bool is_possible;
} Caller;

static const char *spelled(LLVMTypeRef type, Arena *arena) {
    return llvm_take_message(llvm.PrintTypeToString(type), arena);
}

static const char *reference_to(LLVMValueRef symbol, Arena *arena) {
    Text text = {.arena = arena};
    ir_print_name(&text, "@", llvm_name_of(symbol, arena), "");
    return text_string(&text);
}

/* Adds an instruction, and returns the name of its value. */
static const char *emit(Caller *caller, const char *format, ...) PRINTF_LIKE(2);
static const char *emit(Caller *caller, const char *format, ...) {
    const char *name = string_format(caller->code.arena, "%%v%u", caller->values++);
    va_list arguments;
    va_start(arguments, format);
    text_printf(&caller->code, "  %s = ", name);
    text_vprintf(&caller->code, format, arguments);
    text_add_char(&caller->code, '\n');
    va_end(arguments);
    return name;
}

static bool is_vector(LLVMTypeRef type) {
    return llvm.GetTypeKind(type) == LLVMVectorTypeKind ||
           llvm.GetTypeKind(type) == LLVMScalableVectorTypeKind;
}

static bool is_aggregate(LLVMTypeRef type) {
    return llvm.GetTypeKind(type) == LLVMStructTypeKind || llvm.GetTypeKind(type) == LLVMArrayTypeKind;
}

static LLVMTypeRef scalar_of(LLVMTypeRef type) {
    return is_vector(type) ? llvm.GetElementType(type) : type;
}

/* Of an integer or a float; else 0. */
static unsigned width_of(LLVMTypeRef scalar) {
    static const unsigned of_floats[] = {[LLVMHalfTypeKind] = 16,     [LLVMBFloatTypeKind] = 16,
                                         [LLVMFloatTypeKind] = 32,    [LLVMDoubleTypeKind] = 64,
                                         [LLVMX86_FP80TypeKind] = 80, [LLVMFP128TypeKind] = 128};
    LLVMTypeKind kind = llvm.GetTypeKind(scalar);
    if (kind == LLVMIntegerTypeKind)
        return llvm.GetIntTypeWidth(scalar);
    return kind < COUNT_OF(of_floats) ? of_floats[kind] : 0;
}

/* The type with integers of that width in its lanes. */
static const char *with_width(LLVMTypeRef type, unsigned width, Arena *arena) {
    if (!is_vector(type))
        return string_format(arena, "i%u", width);
    return string_format(arena, "<%s%u x i%u>",
                         llvm.GetTypeKind(type) == LLVMScalableVectorTypeKind ? "vscale x " : "",
                         llvm.GetVectorSize(type), width);
}

static unsigned whole_bytes_of(unsigned width) {
    unsigned bytes = 1;
    while (bytes * 8 < width)
        bytes *= 2;
    return bytes;
}

static unsigned member_count(LLVMTypeRef type) {
    return llvm.GetTypeKind(type) == LLVMStructTypeKind ? llvm.CountStructElementTypes(type)
                                                        : (unsigned)llvm.GetArrayLength2(type);
}

static LLVMTypeRef member_type(LLVMTypeRef type, unsigned index) {
    return llvm.GetTypeKind(type) == LLVMStructTypeKind ? llvm.StructGetTypeAtIndex(type, index)
                                                        : llvm.GetElementType(type);
}

/* A number is loaded from random bytes, since a scalable vector cannot be written as a constant. */
static const char *make_number(Caller *caller, LLVMTypeRef type) {
    Arena *arena = caller->code.arena;
    bool is_integer = llvm.GetTypeKind(scalar_of(type)) == LLVMIntegerTypeKind;
    unsigned width = width_of(scalar_of(type));
    bool is_small = !is_integer || caller->plan->is_mild || rng_next(&caller->rng) % 2;
    unsigned loaded = is_small ? 8 : 8 * whole_bytes_of(width);
    const char *held = with_width(type, loaded, arena);
    const char *value =
        emit(caller, "load volatile %s, ptr getelementptr (i8, ptr @ubhunt.numbers, i32 %u), align 1", held,
             (unsigned)(rng_next(&caller->rng) % LONGEST_VECTOR_BYTES));
    if (is_integer && loaded == width)
        return value;
    const char *cast = loaded < width ? "sext" : "trunc";
    return emit(caller, "%s %s %s to %s", is_integer ? cast : "sitofp", held, value, spelled(type, arena));
}

static const char *make_value(Caller *caller, LLVMTypeRef type) {
    Arena *arena = caller->code.arena;
    if (width_of(scalar_of(type)))
        return make_number(caller, type);
    if (strcmp(spelled(type, arena), "ptr") == 0 && caller->pointers < MOST_POINTERS)
        return string_format(arena, "getelementptr (i8, ptr @ubhunt.memory, i32 %u)",
                             BYTES_OF_A_POINTER * caller->pointers++);
    caller->is_possible &= is_aggregate(type) && member_count(type) <= BYTES_OF_A_POINTER;
    const char *value = "zeroinitializer";
    for (unsigned i = 0; caller->is_possible && i < member_count(type); i++)
        value = emit(caller, "insertvalue %s %s, %s %s, %u", spelled(type, arena), value,
                     spelled(member_type(type, i), arena), make_value(caller, member_type(type, i)), i);
    return value;
}

static void print_bytes(Caller *caller, const char *address, const char *count) {
    text_printf(&caller->code, "  call void @ubhunt.print(ptr %s, i32 %s)\n", address, count);
}

/* An address differs from one build to the next, so a pointer is printed as its place in the memory, if it
 * has one. */
static void print_value(Caller *caller, LLVMTypeRef type, const char *value) {
    Arena *arena = caller->code.arena;
    const char *name = spelled(type, arena);
    for (unsigned i = 0; is_aggregate(type) && i < member_count(type); i++)
        print_value(caller, member_type(type, i), emit(caller, "extractvalue %s %s, %u", name, value, i));
    if (strcmp(name, "ptr") == 0) {
        const char *place = emit(caller, "sub i32 %s, ptrtoint (ptr @ubhunt.memory to i32)",
                                 emit(caller, "ptrtoint ptr %s to i32", value));
        print_value(caller, llvm.Int32TypeInContext(caller->module->context),
                    emit(caller, "select i1 %s, i32 %s, i32 -1",
                         emit(caller, "icmp ult i32 %s, %d", place, MEMORY_BYTES), place));
    }
    unsigned width = width_of(scalar_of(type));
    if (!width)
        return;
    unsigned bytes = whole_bytes_of(width);
    const char *bits = emit(caller, "bitcast %s %s to %s", name, value, with_width(type, width, arena));
    if (8 * bytes != width)
        bits = emit(caller, "zext %s %s to %s", with_width(type, width, arena), bits,
                    with_width(type, 8 * bytes, arena));
    text_printf(&caller->code, "  store %s %s, ptr @ubhunt.result, align 1\n",
                with_width(type, 8 * bytes, arena), bits);
    bytes *= is_vector(type) ? llvm.GetVectorSize(type) : 1;
    caller->is_possible &= bytes <= BYTES_OF_A_POINTER;
    const char *count = string_format(arena, "%u", bytes);
    print_bytes(caller, "@ubhunt.result",
                llvm.GetTypeKind(type) == LLVMScalableVectorTypeKind
                    ? emit(caller, "mul i32 %s, %s", emit(caller, "call i32 @llvm.vscale.i32()"), count)
                    : count);
}

static bool holds_pointer(LLVMTypeRef type) {
    bool holds = llvm.GetTypeKind(scalar_of(type)) == LLVMPointerTypeKind;
    for (unsigned i = 0;
         is_aggregate(type) && i < (llvm.GetTypeKind(type) == LLVMArrayTypeKind ? 1 : member_count(type));
         i++)
        holds |= holds_pointer(member_type(type, i));
    return holds;
}

static void print_variables(Caller *caller) {
    Arena *arena = caller->code.arena;
    LLVMModuleRef module = caller->module->module;
    for (LLVMValueRef global = llvm.GetFirstGlobal(module); global; global = llvm.GetNextGlobal(global)) {
        LLVMTypeRef type = llvm.GlobalGetValueType(global);
        uint64_t size =
            llvm.TypeIsSized(type) ? llvm.ABISizeOfType(llvm.GetModuleDataLayout(module), type) : 0;
        if (!size || llvm.IsGlobalConstant(global) || llvm.IsDeclaration(global) || holds_pointer(type) ||
            !*llvm_name_of(global, arena))
            continue;
        if (is_aggregate(type))
            print_bytes(caller, reference_to(global, arena),
                        string_format(arena, "%" PRIu64, size < MEMORY_BYTES ? size : MEMORY_BYTES));
        else
            print_value(
                caller, type,
                emit(caller, "load %s, ptr %s, align 1", spelled(type, arena), reference_to(global, arena)));
    }
}

/* Only those that begin with `prefix`, each after a space. */
static const char *attributes_at(const Caller *caller, LLVMValueRef function, unsigned index,
                                 const char *prefix) {
    Text text = {.arena = caller->code.arena};
    LlvmAttributes attributes = llvm_attributes_at(function, index, text.arena);
    for (size_t i = 0; i < attributes.count; i++) {
        const char *words = llvm_attribute_text(caller->module, attributes.items[i]);
        if (string_starts_with(words, prefix))
            text_printf(&text, " %s", words);
    }
    return text_string(&text);
}

static void add_call(Caller *caller, LLVMValueRef function) {
    Arena *arena = caller->code.arena;
    LLVMTypeRef type = llvm.GlobalGetValueType(function);
    Text operands = {.arena = arena};
    caller->pointers = 0;
    for (unsigned i = 0; i < llvm.CountParams(function); i++) {
        LLVMTypeRef parameter = llvm.TypeOf(llvm.GetParam(function, i));
        text_printf(&operands, "%s%s%s %s", i ? ", " : "", spelled(parameter, arena),
                    attributes_at(caller, function, i + 1, ""), make_value(caller, parameter));
    }
    const char *call =
        string_format(arena, "call cc%u%s %s %s(%s)", llvm.GetFunctionCallConv(function),
                      attributes_at(caller, function, LLVMAttributeReturnIndex, ""), spelled(type, arena),
                      reference_to(function, arena), text_string(&operands));
    if (llvm.GetTypeKind(llvm.GetReturnType(type)) == LLVMVoidTypeKind)
        text_printf(&caller->code, "  %s\n", call);
    else
        print_value(caller, llvm.GetReturnType(type), emit(caller, "%s", call));
    if (caller->pointers)
        print_bytes(caller, "@ubhunt.memory",
                    string_format(arena, "%u", BYTES_OF_A_POINTER * caller->pointers));
    print_variables(caller);
}

static bool is_lacking(LLVMValueRef symbol, Arena *arena) {
    const char *name = llvm_name_of(symbol, arena);
    return llvm.IsDeclaration(symbol) && !string_starts_with(name, "llvm.") && !dlsym(RTLD_DEFAULT, name);
}

/* A function does nothing and returns zero, and a variable holds zeros. */
static void define_what_is_lacking(Module *module) {
    LLVMBuilderRef builder = llvm.CreateBuilderInContext(module->context);
    for (LLVMValueRef function = llvm.GetFirstFunction(module->module); function;
         function = llvm.GetNextFunction(function)) {
        LLVMTypeRef result = llvm.GetReturnType(llvm.GlobalGetValueType(function));
        if (!is_lacking(function, &module->arena))
            continue;
        llvm.SetLinkage(function, LLVMExternalLinkage);
        llvm.PositionBuilderAtEnd(builder, llvm.AppendBasicBlockInContext(module->context, function, ""));
        llvm.BuildRet(builder, llvm.TypeIsSized(result) ? llvm.ConstNull(result) : NULL);
    }
    llvm.DisposeBuilder(builder);
    for (LLVMValueRef global = llvm.GetFirstGlobal(module->module); global;
         global = llvm.GetNextGlobal(global))
        if (is_lacking(global, &module->arena) && llvm.TypeIsSized(llvm.GlobalGetValueType(global))) {
            llvm.SetLinkage(global, LLVMExternalLinkage);
            llvm.SetInitializer(global, llvm.ConstNull(llvm.GlobalGetValueType(global)));
        }
}

static void fill_holes(LLVMValueRef function, HoleFilling filling) {
    for (LLVMBasicBlockRef block = llvm.GetFirstBasicBlock(function); filling && block;
         block = llvm.GetNextBasicBlock(block))
        for (LLVMValueRef user = llvm.GetFirstInstruction(block); user; user = llvm.GetNextInstruction(user))
            for (unsigned i = 0; i < (unsigned)llvm.GetNumOperands(user); i++) {
                LLVMTypeRef type = llvm.TypeOf(llvm.GetOperand(user, i));
                if (llvm.IsUndef(llvm.GetOperand(user, i)) && width_of(scalar_of(type)))
                    llvm.SetOperand(
                        user, i, filling == HOLES_OF_ONES ? llvm.ConstAllOnes(type) : llvm.ConstNull(type));
            }
}

static void add_bytes(Text *text, const char *definition, const Text *bytes) {
    text_printf(text, "%s [%zu x i8] c\"", definition, bytes->length);
    for (size_t i = 0; i < bytes->length; i++)
        text_printf(text, "\\%02X", (unsigned char)bytes->bytes[i]);
    text_printf(text, "\", align %d\n", BYTES_OF_A_POINTER);
}

static void add_data(Text *text, const CallerPlan *plan) {
    Rng rng = rng_stream(0, 0);
    Text bytes = {.arena = text->arena};
    while (bytes.length < 2 * (size_t)LONGEST_VECTOR_BYTES)
        text_add_char(&bytes, (char)(plan->is_mild ? 1 + (rng_next(&rng) % MILDEST) : rng_next(&rng)));
    add_bytes(text, "@ubhunt.numbers = internal global", &bytes);
    bytes.length = MEMORY_BYTES;
    add_bytes(text, "@ubhunt.memory = internal global", &bytes);
    text_printf(text, "@ubhunt.result = internal global [%d x i8] zeroinitializer\n", LONGEST_VECTOR_BYTES);
    if (plan->mask)
        add_bytes(text, "@ubhunt.mask = internal constant", plan->mask);
    text_printf(
        text, "define internal i8 @ubhunt.masked(i8 %%byte, i32 %%place) noinline optnone {\n%s}\n",
        plan->mask
            ? "  %at = getelementptr i8, ptr @ubhunt.mask, i32 %place\n  %mask = load i8, ptr %at\n  %kept = and i8 %byte, %mask\n  ret i8 %kept\n"
            : "  ret i8 %byte\n");
}

static void declare(Text *text, const Module *module, const char *name, const char *declaration) {
    if (!llvm.GetNamedFunction(module->module, name))
        text_printf(text, "declare i32 @%s(%s)\n", name, declaration);
}

const char *caller_program(const char *module, const CallerPlan *plan, Arena *arena) {
    const unsigned whole = (unsigned)LLVMAttributeFunctionIndex;
    Text source = text_view(module);
    Module *parsed = module_parse("module", &source, &(Error){.arena = arena});
    LLVMValueRef function = parsed ? llvm.GetNamedFunction(parsed->module, plan->function) : NULL;
    Caller caller = {parsed, plan, .code = {.arena = arena}, .is_possible = function != NULL};
    Text text = {.arena = arena};
    if (function) {
        define_what_is_lacking(parsed);
        fill_holes(function, plan->holes);
        for (size_t i = 0; i < plan->seeds.count; i++) {
            caller.rng = rng_stream(plan->seeds.items[i], 1);
            add_call(&caller, function);
        }
        text_add(&text, module_print(parsed, arena));
        add_data(&text, plan);
        text_printf(&text, "%sdefine i32 @main()%s%s {\n%s  ret i32 0\n}\n", printer,
                    attributes_at(&caller, function, whole, "\"target-"),
                    attributes_at(&caller, function, whole, "vscale_range"), text_string(&caller.code));
        declare(&text, parsed, "printf", "ptr, ...");
        declare(&text, parsed, "putchar", "i32");
        if (strstr(text_string(&caller.code), "@llvm.vscale.i32"))
            declare(&text, parsed, "llvm.vscale.i32", "");
    }
    module_free(parsed);
    return caller.is_possible ? text_string(&text) : NULL;
}
