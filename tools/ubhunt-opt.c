/* ubhunt-opt: the `opt` of the loaded LLVM, made from its static libraries. The packaged `opt` has no
 * symbols. This one keeps them, so a trace of it can name the function that makes a rewrite.
 * Under the name ubhunt-llc it is a plain `llc`, which compiles its standard input to assembly or to an
 * object. */

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* From libLLVMOptDriver. The last two parameters are an empty llvm::ArrayRef of callbacks. */
int optMain(int count, char **words, const void *callbacks, size_t callback_count);

/* llvm::PassPluginLibraryInfo. */
typedef struct {
    uint32_t interface_version;
    const char *name, *version;
    void (*register_passes)(void *builder);
    void *before_code_generation;
} PluginInfo;

static void register_no_passes(void *builder) {
    (void)builder;
}

/* Debian's LLVM asks for Polly, whose libraries are in another package. No pipeline uses it by default. */
// NOLINTNEXTLINE(misc-use-internal-linkage): LLVM calls it
PluginInfo *stand_in_for_polly(PluginInfo *result) __asm__("_Z18getPollyPluginInfov");

/* The caller provides the room for the result, which before LLVM 22 lacks the last member. */
PluginInfo *stand_in_for_polly(PluginInfo *result) {
    result->interface_version = 1;
    result->name = result->version = "";
    result->register_passes = register_no_passes;
#if UBHUNT_LLVM_MAJOR >= 22
    result->before_code_generation = NULL;
#endif
    return result;
}

/* What follows that beginning of the last argument that has it; or "". */
static const char *value_of(int count, char **words, const char *beginning) {
    while (--count)
        if (strncmp(words[count], beginning, strlen(beginning)) == 0)
            return words[count] + strlen(beginning);
    return "";
}

/* `opt` has all of llc's options that matter here, so LLVM's own parser takes them. */
static bool compile(int count, char **words) {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllAsmPrinters();
    LLVMInitializeAllAsmParsers();
    LLVMParseCommandLineOptions(count, (const char *const *)words, "");
    char *message = NULL;
    const char *triple = LLVMNormalizeTargetTriple(value_of(count, words, "-mtriple="));
    LLVMMemoryBufferRef buffer = NULL;
    LLVMModuleRef module = NULL;
    LLVMTargetRef target = NULL;
    if (LLVMCreateMemoryBufferWithSTDIN(&buffer, &message) ||
        LLVMParseIRInContext(LLVMContextCreate(), buffer, &module, &message) ||
        LLVMGetTargetFromTriple(triple, &target, &message))
        return false;
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        target, triple, value_of(count, words, "-mcpu="), value_of(count, words, "-mattr="),
        (LLVMCodeGenOptLevel)(*value_of(count, words, "-O") - '0'), LLVMRelocDefault, LLVMCodeModelDefault);
    LLVMSetTarget(module, triple);
    for (int i = 1; i < count; i++)
        if (strcmp(words[i], "-global-isel") == 0) {
            LLVMSetTargetMachineGlobalISel(machine, true);
            LLVMSetTargetMachineGlobalISelAbort(machine, LLVMGlobalISelAbortDisable);
        }
    LLVMSetModuleDataLayout(module, LLVMCreateTargetDataLayout(machine));
    bool emits_object = strcmp(value_of(count, words, "-filetype="), "obj") == 0;
    return !LLVMTargetMachineEmitToMemoryBuffer(
               machine, module, emits_object ? LLVMObjectFile : LLVMAssemblyFile, &message, &buffer) &&
           fwrite(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer), 1, stdout) == 1;
}

/* Destroying LLVM's thousands of options takes longer than many a run. What is made after main has begun,
 * such as LLVM's output stream, is destroyed before this is called. */
static void end_at_once(int status, void *unused) {
    (void)unused;
    _exit(fflush(NULL) == 0 ? status : EXIT_FAILURE);
}

int main(int count, char **words) {
    on_exit(end_at_once, NULL);
    return strcmp(basename(words[0]), "ubhunt-llc") == 0 ? !compile(count, words)
                                                         : optMain(count, words, NULL, 0);
}
