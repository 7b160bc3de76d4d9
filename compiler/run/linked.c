/* The linked LLVM, set up as `opt` sets itself up. */
#include "compiler/run/linked.h"

#include "compiler/llvm.h"
#include "compiler/trace/coverage.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Transforms/PassBuilder.h>

static OptResult failed(OptStatus status, const char *message, Arena *arena) {
    return (OptResult){.status = status, .detail = string_first_line(arena, message), .log = message};
}

/* Like `opt`, this does without a machine if a module's own triple is unknown. */
static bool create_machine(const OptConfig *config, LLVMModuleRef module, LLVMTargetMachineRef *machine,
                           Error *error) {
    const char *given = config->triple ? config->triple : LLVMGetTarget(module);
    if (!*given)
        return true;
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    const char *triple = llvm_take_message(LLVMNormalizeTargetTriple(given), error->arena);
    LLVMTargetRef target = NULL;
    char *message = NULL;
    if (LLVMGetTargetFromTriple(triple, &target, &message)) {
        error_format(error, "%s", llvm_take_message(message, error->arena));
        return !config->triple;
    }
    *machine = LLVMCreateTargetMachine(target, triple, config->cpu ? config->cpu : "", "",
                                       LLVMCodeGenLevelDefault, LLVMRelocDefault, LLVMCodeModelDefault);
    LLVMSetTarget(module, triple);
    if (!*LLVMGetDataLayoutStr(module)) {
        LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(*machine);
        LLVMSetModuleDataLayout(module, layout);
        LLVMDisposeTargetData(layout);
    }
    return true;
}

static OptResult run_passes(const OptConfig *config, const char *pipeline, LLVMModuleRef module,
                            Arena *arena) {
    Error error = {.arena = arena};
    LLVMTargetMachineRef machine = NULL;
    if (!create_machine(config, module, &machine, &error))
        return failed(OPT_REJECTED, error.message, arena);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    VEC(const void *) entries = {0};
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (string_starts_with(LLVMGetValueName2(function, &(size_t){0}), BATCH_ENTRY_PREFIX))
            VEC_PUSH(arena, &entries, function);
    coverage_begin_recording(entries.items, entries.count);
    LLVMErrorRef refusal = LLVMRunPasses(module, pipeline, machine, options);
    coverage_end_recording();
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

OptResult linked_run(const OptConfig *config, const char *pipeline, const Text *input, Arena *arena,
                     Module **module) {
    Error error = {.arena = arena};
    *module = module_parse_strictly("<stdin>", input, &error);
    if (!*module)
        return failed(OPT_REJECTED, error.message, arena);
    OptResult result = run_passes(config, pipeline, (*module)->module, arena);
    if (result.status != OPT_DONE) {
        module_free(*module);
        *module = NULL;
    }
    return result;
}

/* A request is the pipeline, a NUL and the module. A reply is the status in a byte, then the module or the
 * log. */
static void serve(void *state, const Text *request, Text *reply) {
    opt_print_stack_on_crash();
    size_t skipped = strlen(request->bytes) + 1;
    Text input = {.bytes = request->bytes + skipped, .length = request->length - skipped};
    Module *module = NULL;
    OptResult result = linked_run(state, request->bytes, &input, reply->arena, &module);
    text_add_char(reply, (char)result.status);
    text_add(reply, module ? module_print(module, reply->arena) : result.log);
    module_free(module);
}

OptResult linked_run_in_child(Helper *helper, OptConfig *config, const char *pipeline, const Text *input,
                              double seconds, Arena *arena) {
    if (!helper->child)
        *helper = (Helper){.function = serve, .state = config, .megabytes = OPT_MEGABYTES};
    Text request = {.arena = arena};
    text_add_bytes(&request, pipeline, strlen(pipeline) + 1);
    text_add_bytes(&request, input->bytes, input->length);
    Error error = {.arena = arena};
    if (!helper_send(helper, &request, seconds, &error))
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
