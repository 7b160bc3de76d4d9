/* A shared LLVM is opened at run time, the default one too, so that no process holds two. */
#include "compiler/llvm/api.h"

#include "base/file.h"
#include "compiler/llvm/releases.h"
#include "ir/release.h"

#include <assert.h>
#include <dlfcn.h>
#include <stdlib.h>

Llvm llvm;

static struct {
    Arena arena;
    const char *library, *version;
    unsigned release;
    bool is_static;
} loaded;

LlvmFunction *llvm_symbol(const char *name) {
#ifdef UBHUNT_STATIC_LLVM
    if (loaded.is_static)
        return llvm_static_symbol(name);
#endif
    return (LlvmFunction *)dlsym(RTLD_DEFAULT, name);
}

/* LLVMGetVersion came with LLVM 16. */
static bool read_version(const char *path, Error *error) {
    unsigned parts[3] = {0};
    llvm.GetVersion = (__typeof__(llvm.GetVersion))llvm_symbol("LLVMGetVersion");
    if (!llvm.GetVersion && !llvm_symbol("LLVMContextCreate"))
        return FAIL(error, "%s: it is a shared library, but not LLVM's", path);
    if (llvm.GetVersion)
        llvm.GetVersion(&parts[0], &parts[1], &parts[2]);
    loaded.release = parts[0];
    loaded.version = string_format(&loaded.arena, "%u.%u.%u", parts[0], parts[1], parts[2]);
    return loaded.release >= LLVM_OLDEST_LIBRARY ||
           FAIL(error,
                "%s: LLVM %s is too old to be loaded; --libllvm takes %d and later, and --opt older ones",
                path, loaded.release ? loaded.version : "before 16", LLVM_OLDEST_LIBRARY);
}

static bool fill_table(const char *path, Error *error) {
    static const struct {
        const char *name;
        void *slot;
    } functions[] = {
#define F(name) {"LLVM" #name, (void *)&llvm.name},
#include "compiler/llvm/functions.def"
#undef F
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        LlvmFunction *function = llvm_symbol(functions[i].name);
        if (!function)
            return FAIL(error, "%s: LLVM %s lacks the function %s; test its opt with --opt instead", path,
                        loaded.version, functions[i].name);
        memcpy(functions[i].slot, (const void *)&function, sizeof function);
    }
    return true;
}

bool llvm_is_default_library(const char *path) {
    return file_is_same(path, UBHUNT_LLVM_LIBRARY);
}

bool llvm_load(const char *library, Error *error) {
    assert(!llvm.ContextCreate); /* two in one process would take each other's symbols */
    loaded.library =
        library && !llvm_is_default_library(library) ? file_absolute(&loaded.arena, library) : NULL;
    const char *path = loaded.library ? loaded.library : UBHUNT_LLVM_LIBRARY;
    loaded.is_static = !*path;
    if (!loaded.is_static && !dlopen(path, RTLD_LAZY | RTLD_GLOBAL))
        return FAIL(error, "LLVM cannot be loaded: %s", dlerror());
    return read_version(path, error) && fill_table(path, error) && llvm_adapt_to_release(path, error);
}

const char *llvm_library(void) {
    return loaded.library;
}

unsigned llvm_release(void) {
    return loaded.release;
}

unsigned llvm_release_for_rules(void) {
    if (!loaded.library)
        return IR_DEFAULT_RELEASE;
    return loaded.release < IR_NEWEST_RELEASE ? loaded.release : IR_NEWEST_RELEASE;
}

const char *llvm_version(void) {
    return loaded.version;
}

/* LLVM-C's own functions for this are inline, and list the back ends of the build that made the headers. */
void llvm_initialize_targets(void) {
    static const char targets[] =
        "All AArch64 AMDGPU ARC ARM AVR BPF CSKY DirectX Hexagon Lanai LoongArch M68k Mips MSP430 NVPTX PowerPC RISCV "
        "Sparc SPIRV SystemZ VE WebAssembly X86 XCore Xtensa";
    static const char *const parts[] = {"TargetInfo", "Target",    "TargetMC",
                                        "AsmPrinter", "AsmParser", "Disassembler"};
    static bool is_done;
    Arena arena = {0};
    StringList names = string_split(&arena, is_done ? "" : targets, " ");
    for (size_t part = 0; part < COUNT_OF(parts); part++)
        for (size_t i = 0; i < names.count; i++) {
            LlvmFunction *initialize =
                llvm_symbol(string_format(&arena, "LLVMInitialize%s%s", names.items[i], parts[part]));
            if (initialize)
                initialize();
        }
    arena_free(&arena);
    is_done = true;
}

const char *llvm_name_of(LLVMValueRef value, Arena *arena) {
    size_t length = 0;
    const char *bytes = llvm.GetValueName2(value, &length);
    return arena_substring(arena, bytes, length);
}

bool llvm_is_internal(LLVMValueRef symbol) {
    return llvm.GetLinkage(symbol) == LLVMInternalLinkage || llvm.GetLinkage(symbol) == LLVMPrivateLinkage;
}

const char *llvm_take_message(char *message, Arena *arena) {
    const char *copy = arena_string(arena, message ? message : "");
    llvm.DisposeMessage(message);
    return copy;
}

/* LLVM-C returns 32 bits, so it gives the largest alignment as 0. */
uint64_t llvm_alignment_of(LLVMValueRef value, Arena *arena) {
    unsigned alignment = llvm.GetAlignment(value);
    return alignment || !strstr(llvm_take_message(llvm.PrintValueToString(value), arena), " align 4294967296")
               ? alignment
               : (uint64_t)1 << 32;
}
