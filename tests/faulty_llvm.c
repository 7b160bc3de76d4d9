/* A library for LD_PRELOAD that gives the loaded LLVM the faults of mock-opt, and starts mock-opt in place of
 * the `opt` that came with that LLVM. It reads the same variables, and knows the faults swap, segv and hang.
 *
 * If MOCK_LOG names a file, it gets a line for each large batch: the parent, the process, and a hash of the
 * module. */
#include "base/hash.h"

#include <dlfcn.h>
#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <regex.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGE_BATCH_BYTES = 50000, MEGABYTE = 1 << 20 };

static const char *setting(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

static bool matches(const char *pattern, const char *text) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        abort();
    bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static void swap_divisions(LLVMBasicBlockRef block, LLVMBuilderRef builder) {
    for (LLVMValueRef next = LLVMGetFirstInstruction(block), old; (old = next);) {
        next = LLVMGetNextInstruction(old);
        if (LLVMGetInstructionOpcode(old) != LLVMUDiv)
            continue;
        LLVMPositionBuilderBefore(builder, old);
        LLVMValueRef swapped = LLVMBuildSDiv(builder, LLVMGetOperand(old, 0), LLVMGetOperand(old, 1), "");
        if (LLVMIsAInstruction(swapped))
            LLVMSetExact(swapped, LLVMGetExact(old));
        LLVMReplaceAllUsesWith(old, swapped);
        LLVMInstructionEraseFromParent(old);
    }
}

static void swap_in_module(LLVMModuleRef module) {
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            swap_divisions(block, builder);
    LLVMDisposeBuilder(builder);
}

/* As a pass that runs away does, it takes about a gigabyte a second. */
static _Noreturn void run_away(void) {
    for (char *volatile last = NULL;; usleep(1000)) {
        last = malloc(MEGABYTE); // NOLINT(clang-analyzer-unix.Malloc)
        if (last)
            memset(last, 1, MEGABYTE);
    }
}

static void log_batch(const char *text) {
    FILE *log = strlen(text) > LARGE_BATCH_BYTES ? fopen(setting("MOCK_LOG", ""), "ae") : NULL;
    if (!log)
        return;
    fprintf(log, "%d %d %llx\n", getppid(), getpid(), (unsigned long long)hash_string(text));
    fclose(log);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
LLVMErrorRef LLVMRunPasses(LLVMModuleRef module, const char *passes, LLVMTargetMachineRef machine,
                           LLVMPassBuilderOptionsRef options) {
    char *text = LLVMPrintModuleToString(module);
    bool strikes =
        matches(setting("MOCK_PASS", ""), passes) && strstr(text, setting("MOCK_TRIGGER", "define"));
    const char *fault = strikes ? setting("MOCK_FAULT", "") : "";
    log_batch(text);
    LLVMDisposeMessage(text);
    if (strcmp(fault, "swap") == 0)
        swap_in_module(module);
    if (strcmp(fault, "segv") == 0)
        raise(SIGSEGV);
    if (strcmp(fault, "hang") == 0)
        run_away();
    return ((__typeof__(&LLVMRunPasses))dlsym(RTLD_NEXT, "LLVMRunPasses"))(module, passes, machine, options);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int execvp(const char *program, char *const *words) {
    if (strcmp(program, "opt-" LINKED_RELEASE) == 0 || strcmp(program, LINKED_OPT) == 0) {
        setenv("MOCK_OPT", program, 1);
        unsetenv("LD_PRELOAD");
        program = "mock-opt";
    }
    return ((__typeof__(&execvp))dlsym(RTLD_NEXT, "execvp"))(program, words);
}
