/* Verifying, printing and looking into modules, through LLVM-C. */
#include "compiler/module_inside.h"

#include <stdlib.h>

static bool begins_with(const Text *contents, const char *magic) {
    return contents->length >= strlen(magic) && memcmp(contents->bytes, magic, strlen(magic)) == 0;
}

bool module_is_bitcode(const Text *contents) {
    return begins_with(contents, "BC\xc0\xde") || begins_with(contents, "\xde\xc0\x17\x0b");
}

/* The verifier knows no lines, but it quotes what is wrong: an instruction, or a function by its name. */
static size_t line_of_quote(const char *text, const char *quote, Arena *arena) {
    quote += strspn(quote, " ");
    const char *assignment = strstr(quote, " = ");
    const char *symbol = strchr(quote, '@');
    const char *found = strstr(text, quote);
    if (!found && assignment)
        found = strstr(text, arena_substring(arena, quote, (size_t)(assignment - quote) + 2));
    if (!found && symbol)
        found = strstr(text, symbol);
    size_t line = found != NULL;
    for (const char *at = text; found && at < found; at++)
        line += *at == '\n';
    return line;
}

bool module_verify(const Module *module, const Text *contents, Error *error) {
    char *raw = NULL;
    bool broken = llvm.VerifyModule(module->module, LLVMReturnStatusAction, &raw);
    StringList lines = string_split(error->arena, llvm_take_message(raw, error->arena), "\n");
    if (!broken)
        return true;
    const char *cause = lines.count ? lines.items[0] : "rejected by the verifier";
    const char *quote = lines.count > 1 ? lines.items[1] + strspn(lines.items[1], " ") : "";

    size_t line = *quote && !module_is_bitcode(contents)
                      ? line_of_quote(text_string(contents), quote, error->arena)
                      : 0;
    return FAIL(error, "%s%s: invalid IR: %s %s", module->name,
                line ? string_format(error->arena, ":%zu", line) : "", cause, quote);
}

void module_free(Module *module) {
    if (!module)
        return;
    llvm.ContextDispose(module->context); /* with the modules in it */
    Arena arena = module->arena;
    arena_free(&arena);
}

const char *module_print(const Module *module, Arena *arena) {
    return llvm_take_message(llvm.PrintModuleToString(module->module), arena);
}

Text module_assemble(const Text *text, Arena *arena) {
    Text bitcode = {.arena = arena};
    Module *module = module_parse("module", text, &(Error){.arena = arena});
    LLVMMemoryBufferRef buffer = module ? llvm.WriteBitcodeToMemoryBuffer(module->module) : NULL;
    if (buffer) {
        text_add_bytes(&bitcode, llvm.GetBufferStart(buffer), llvm.GetBufferSize(buffer));
        llvm.DisposeMemoryBuffer(buffer);
    }
    module_free(module);
    return bitcode;
}

size_t module_count_instructions(const char *text) {
    size_t count = 0;
    for (; (text = strstr(text, "\n  ")); text++)
        count += text[3] == '%' || (text[3] >= 'a' && text[3] <= 'z');
    return count;
}

StringList module_functions(const Module *module, Arena *arena) {
    StringList names = {0};
    size_t unnamed = 0;
    for (LLVMValueRef function = llvm.GetFirstFunction(module->module); function;
         function = llvm.GetNextFunction(function)) {
        size_t length = 0;
        const char *name = llvm.GetValueName2(function, &length);
        name = length ? arena_substring(arena, name, length) : string_format(arena, "%zu", unnamed++);
        if (!llvm.IsDeclaration(function))
            VEC_PUSH(arena, &names, name);
    }
    return names;
}

LLVMValueRef module_find(const Module *module, const char *name) {
    LLVMValueRef function = llvm.GetNamedFunction(module->module, name);
    char *end = NULL;
    size_t number = strtoul(name, &end, 10);
    if (!function && *name && !*end && number < module->unnamed.count)
        function = module->unnamed.items[number];
    return function && !llvm.IsDeclaration(function) ? function : NULL;
}

bool module_defines(const Module *module, const char *name) {
    return module_find(module, name) != NULL;
}

bool module_is_internal(const Module *module, const char *name) {
    LLVMValueRef function = module_find(module, name);
    return function && llvm_is_internal(function);
}

bool module_takes_address(const Module *module, const char *name) {
    LLVMValueRef function = module_find(module, name);
    for (LLVMUseRef use = function ? llvm.GetFirstUse(function) : NULL; use; use = llvm.GetNextUse(use)) {
        LLVMValueRef user = llvm.GetUser(use);
        if ((!llvm.IsACallInst(user) && !llvm.IsAInvokeInst(user)) || llvm.GetCalledValue(user) != function ||
            llvm.GetCalledFunctionType(user) != llvm.GlobalGetValueType(function) ||
            llvm.GetInstructionCallConv(user) != llvm.GetFunctionCallConv(function) ||
            llvm.GetOperandUse(user, (unsigned)llvm.GetNumOperands(user) - 1) != use)
            return true;
    }
    return false;
}

static void add_exporters(LLVMValueRef address, StringList *names, Arena *arena) {
    for (LLVMUseRef use = llvm.GetFirstUse(address); use; use = llvm.GetNextUse(use)) {
        LLVMValueRef user = llvm.GetUser(use);
        bool is_call = llvm.IsACallInst(user) || llvm.IsAInvokeInst(user);
        LLVMValueRef holder = llvm.IsAGlobalValue(user) ? user : NULL;
        if (llvm.IsAReturnInst(user) || (llvm.IsAStoreInst(user) && llvm.GetOperand(user, 0) == address) ||
            (is_call && llvm.GetCalledValue(user) != address))
            holder = llvm.GetBasicBlockParent(llvm.GetInstructionParent(user));
        if (holder && llvm.GetLinkage(holder) != LLVMInternalLinkage &&
            llvm.GetLinkage(holder) != LLVMPrivateLinkage)
            VEC_PUSH(arena, names, arena_string(arena, llvm.GetValueName2(holder, &(size_t){0})));
        else if (!holder && llvm.IsAConstant(user))
            add_exporters(user, names, arena);
    }
}

StringList module_exporters_of(const Module *module, const char *name, Arena *arena) {
    StringList names = {0};
    add_exporters(module_find(module, name), &names, arena);
    return names;
}

uint64_t module_alignment_of(const Module *module, const char *name, Arena *arena) {
    LLVMValueRef variable = llvm.GetNamedGlobal(module->module, name);
    return variable ? llvm_alignment_of(variable, arena) : 0;
}

bool module_may_drop(const Module *module, const char *name) {
    LLVMLinkage linkage = llvm.GetLinkage(module_find(module, name));
    return module_is_internal(module, name) || linkage == LLVMLinkOnceODRLinkage ||
           linkage == LLVMLinkOnceAnyLinkage || linkage == LLVMAvailableExternallyLinkage;
}

bool module_omits(const Module *module, const char *name) {
    for (size_t i = 0; i < module->omissions.count; i++)
        if (strcmp(module->omissions.items[i].function, name) == 0)
            return true;
    return false;
}

bool module_omits_any(const Module *module) {
    return module->omissions.count;
}
