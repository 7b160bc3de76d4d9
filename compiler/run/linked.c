/* The linked LLVM, set up as `opt` and `llc` set themselves up. */
#include "compiler/run/linked.h"

#include "compiler/llvm.h"
#include "compiler/run/llc.h"
#include "compiler/run/pipeline.h"
#include "compiler/run/watchdog.h"
#include "compiler/trace/suspect.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

static OptResult failed(OptStatus status, const char *message, Arena *arena) {
    return (OptResult){.status = status, .detail = string_first_line(arena, message), .log = message};
}

/* NULL if LLVM has no back end for the triple. */
static LLVMTargetMachineRef new_machine(LlcOptions options, Error *error) {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    const char *triple = llvm_take_message(LLVMNormalizeTargetTriple(options.triple), error->arena);
    LLVMTargetRef target = NULL;
    char *message = NULL;
    if (LLVMGetTargetFromTriple(triple, &target, &message)) {
        error_format(error, "%s", llvm_take_message(message, error->arena));
        return NULL;
    }
    return LLVMCreateTargetMachine(target, triple, options.cpu, options.features,
                                   (LLVMCodeGenOptLevel)options.level, LLVMRelocDefault,
                                   LLVMCodeModelDefault);
}

const char *linked_layout(const char *triple, Arena *arena) {
    LLVMTargetMachineRef machine =
        new_machine((LlcOptions){.triple = triple, .cpu = "", .features = ""}, &(Error){.arena = arena});
    if (!machine)
        return "";
    LLVMTargetDataRef data = LLVMCreateTargetDataLayout(machine);
    const char *layout = llvm_take_message(LLVMCopyStringRepOfTargetData(data), arena);
    LLVMDisposeTargetData(data);
    LLVMDisposeTargetMachine(machine);
    return layout;
}

static void give_to_machine(LLVMModuleRef module, LLVMTargetMachineRef machine, bool keeps_layout,
                            Arena *arena) {
    LLVMSetTarget(module, llvm_take_message(LLVMGetTargetMachineTriple(machine), arena));
    if (keeps_layout && *LLVMGetDataLayoutStr(module))
        return;
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
}

static void begin_run(LLVMModuleRef module, Arena *arena) {
    VEC(const void *) entries = {0};
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (string_starts_with(LLVMGetValueName2(function, &(size_t){0}), BATCH_ENTRY_PREFIX))
            VEC_PUSH(arena, &entries, function);
    suspects_begin_run(entries.items, entries.count);
}

/* llvm::cl::ResetAllOptionOccurrences, which LLVM-C lacks. */
void reset_llvm_options(void) __asm__("_ZN4llvm2cl25ResetAllOptionOccurrencesEv");

/* LLVM's options are global, so the caller resets them after the run. */
static void set_options(StringList options, Arena *arena) {
    StringList words = {0};
    VEC_PUSH(arena, &words, "opt");
    for (size_t i = 0; i < options.count; i++)
        VEC_PUSH(arena, &words, options.items[i]);
    LLVMParseCommandLineOptions((int)words.count, words.items, "");
}

static OptResult run_passes(const OptConfig *config, const char *pipeline, LLVMModuleRef module,
                            Arena *arena) {
    Error error = {.arena = arena};
    LlcOptions target = {LLVMCodeGenLevelDefault, config->triple ? config->triple : LLVMGetTarget(module),
                         config->cpu ? config->cpu : "", .features = ""};
    LLVMTargetMachineRef machine = *target.triple ? new_machine(target, &error) : NULL;
    if (machine)
        give_to_machine(module, machine, true, arena);
    else if (config->triple) /* like `opt`, this does without a machine if a module's own triple is unknown */
        return failed(OPT_REJECTED, error.message, arena);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    begin_run(module, arena);
    LLVMErrorRef refusal = LLVMRunPasses(module, pipeline, machine, options);
    suspects_end_run();
    LLVMDisposePassBuilderOptions(options);
    if (machine)
        LLVMDisposeTargetMachine(machine);
    if (refusal) {
        char *message = LLVMGetErrorMessage(refusal);
        OptResult result = failed(OPT_REJECTED, arena_string(arena, message), arena);
        LLVMDisposeErrorMessage(message);
        return result;
    }
    char *complaint = NULL;
    bool broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &complaint);
    const char *message = llvm_take_message(complaint, arena);
    return broken ? failed(OPT_INVALID, message, arena) : (OptResult){.status = OPT_DONE};
}

bool linked_takes(const char *pipeline, Arena *arena) {
    LlcOptions options = pipeline_is_llc(pipeline) ? llc_options(pipeline, arena) : (LlcOptions){.cpu = ""};
    return !options.others.count && options.level <= LLVMCodeGenLevelAggressive &&
           strcmp(options.cpu, "native") != 0;
}

static OptResult emit(LlcOptions options, LLVMTargetMachineRef machine, const Module *module, Arena *arena) {
    LLVMInitializeAllAsmPrinters();
    LLVMInitializeAllAsmParsers();
    if (options.global_isel) {
        LLVMSetTargetMachineGlobalISel(machine, true);
        LLVMSetTargetMachineGlobalISelAbort(machine, LLVMGlobalISelAbortDisable);
    }
    LLVMSetTargetMachineAsmVerbosity(machine, true);
    give_to_machine(module->module, machine, false, arena);
    char *message = NULL;
    LLVMMemoryBufferRef code = NULL;
    begin_run(module->module, arena);
    bool refused = LLVMTargetMachineEmitToMemoryBuffer(
        machine, module->module, options.emits_object ? LLVMObjectFile : LLVMAssemblyFile, &message, &code);
    suspects_end_run();
    OptResult result = {.output = {.arena = arena}, .log = ""};
    text_add_bytes(&result.output, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
    LLVMDisposeMemoryBuffer(code);
    if (refused || module->diagnostic)
        return failed(OPT_REJECTED,
                      refused ? llvm_take_message(message, arena) : arena_string(arena, module->diagnostic),
                      arena);
    return result;
}

OptResult linked_compile(const char *pipeline, const Text *input, Arena *arena) {
    Error error = {.arena = arena};
    LlcOptions options = llc_options(pipeline, arena);
    Module *module = module_parse_strictly("<stdin>", input, &error);
    LLVMTargetMachineRef machine =
        module && module_verify(module, input, &error) ? new_machine(options, &error) : NULL;
    OptResult result =
        machine ? emit(options, machine, module, arena) : failed(OPT_REJECTED, error.message, arena);
    module_free(module);
    if (machine)
        LLVMDisposeTargetMachine(machine);
    return result;
}

static bool is_valid(const Text *input, Error *error) {
    Module *module = module_parse_strictly("<stdin>", input, error);
    bool is_verified = module && module_verify(module, input, error);
    module_free(module);
    return is_verified;
}

OptResult linked_run(const OptConfig *config, const char *pipeline, const Text *input, Arena *arena,
                     Module **module) {
    *module = NULL;
    if (pipeline_is_llc(pipeline))
        return linked_compile(pipeline, input, arena);
    Error error = {.arena = arena};
    *module = module_parse_strictly("<stdin>", input, &error);
    if (!*module)
        return failed(OPT_REJECTED, error.message, arena);
    StringList options = pipeline_options(pipeline, arena);
    if (options.count)
        set_options(options, arena);
    OptResult result = run_passes(config, pipeline_passes(pipeline, arena), (*module)->module, arena);
    if (options.count)
        reset_llvm_options();
    if (result.status != OPT_DONE) {
        module_free(*module);
        *module = NULL;
    }
    if (result.status == OPT_INVALID && !is_valid(input, &error)) /* `opt` would have looked at that first */
        return failed(OPT_REJECTED, error.message, arena);
    return result;
}

/* A request is the CPU time for each case, the pipeline, a NUL and the module. A reply is the status in a
 * byte, then the module, the code or the log. */
static void serve(void *state, const Text *request, Text *reply) {
    double seconds_for_a_case = 0;
    memcpy(&seconds_for_a_case, request->bytes, sizeof seconds_for_a_case);
    watchdog_start(seconds_for_a_case);
    const char *pipeline = request->bytes + sizeof seconds_for_a_case;
    size_t skipped = sizeof seconds_for_a_case + strlen(pipeline) + 1;
    Text input = {.bytes = request->bytes + skipped, .length = request->length - skipped};
    Module *module = NULL;
    OptResult result = linked_run(state, pipeline, &input, reply->arena, &module);
    text_add_char(reply, (char)result.status);
    text_add(reply, module ? module_print(module, reply->arena) : result.log);
    text_add_bytes(reply, result.output.bytes, result.output.length);
    module_free(module);
}

OptResult linked_run_in_child(Helper *helper, OptConfig *config, const char *pipeline, const Text *input,
                              LinkedLimits limits, Arena *arena) {
    if (!helper->child)
        *helper = (Helper){.function = serve, .state = config, .megabytes = OPT_MEGABYTES};
    Text request = {.arena = arena};
    text_add_bytes(&request, &limits.seconds_for_a_case, sizeof limits.seconds_for_a_case);
    text_add_bytes(&request, pipeline, strlen(pipeline) + 1);
    text_add_bytes(&request, input->bytes, input->length);
    Error error = {.arena = arena};
    if (!helper_send(helper, &request, limits.seconds, &error))
        return failed(OPT_REJECTED, error.message, arena);
    ProcessResult answer;
    helper_receive(helper, arena, &answer);
    if (!process_succeeded(&answer))
        return opt_failure(&answer, arena);
    if (answer.output.bytes[0] != OPT_DONE)
        return failed((OptStatus)answer.output.bytes[0], answer.output.bytes + 1, arena);
    return (OptResult){
        .log = text_string(&answer.errors),
        .output = {.arena = arena, .bytes = answer.output.bytes + 1, .length = answer.output.length - 1}};
}
