/* The loaded LLVM, set up as `opt` and `llc` set themselves up. */
#include "compiler/run/loaded.h"

#include "compiler/llvm/releases.h"
#include "compiler/module_inside.h"
#include "compiler/pipeline/llc.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/run/current_case.h"
#include "compiler/run/watchdog.h"

static OptResult failed(OptStatus status, const char *message, Arena *arena) {
    return (OptResult){.status = status, .detail = string_first_line(arena, message), .log = message};
}

/* NULL if LLVM has no back end for the triple. */
static LLVMTargetMachineRef new_machine(LlcOptions options, Error *error) {
    llvm_initialize_targets();
    const char *triple = llvm_take_message(llvm.NormalizeTargetTriple(options.triple), error->arena);
    LLVMTargetRef target = NULL;
    char *message = NULL;
    if (llvm.GetTargetFromTriple(triple, &target, &message)) {
        error_format(error, "%s", llvm_take_message(message, error->arena));
        return NULL;
    }
    return llvm.CreateTargetMachine(target, triple, options.cpu, options.features,
                                    (LLVMCodeGenOptLevel)options.level, LLVMRelocDefault,
                                    LLVMCodeModelDefault);
}

const char *loaded_layout(const char *triple, Arena *arena) {
    LLVMTargetMachineRef machine =
        new_machine((LlcOptions){.triple = triple, .cpu = "", .features = ""}, &(Error){.arena = arena});
    if (!machine)
        return "";
    LLVMTargetDataRef data = llvm.CreateTargetDataLayout(machine);
    const char *layout = llvm_take_message(llvm.CopyStringRepOfTargetData(data), arena);
    llvm.DisposeTargetData(data);
    llvm.DisposeTargetMachine(machine);
    return layout;
}

static void give_to_machine(LLVMModuleRef module, LLVMTargetMachineRef machine, bool keeps_layout,
                            Arena *arena) {
    llvm.SetTarget(module, llvm_take_message(llvm.GetTargetMachineTriple(machine), arena));
    if (keeps_layout && *llvm.GetDataLayoutStr(module))
        return;
    LLVMTargetDataRef layout = llvm.CreateTargetDataLayout(machine);
    llvm.SetModuleDataLayout(module, layout);
    llvm.DisposeTargetData(layout);
}

static void note_current_case(const char *words, size_t length) {
    current_case.number = current_case_in(words, length);
}

/* The user of a stand-in may want LLVM's own gate. */
static bool leaves_gate_alone;

static void begin_run(const Module *module) {
    current_case.is_alone = !llvm.GetNamedFunction(module->module, BATCH_ENTRY_PREFIX "1");
    if (!current_case.is_alone && !leaves_gate_alone)
        llvm_observe_passes(module->context, note_current_case);
    current_case.number = 0;
    current_case.runs++;
    current_case.is_running = true;
}

static OptResult run_passes(const char *passes, LlcOptions target, const Module *parsed, Arena *arena) {
    LLVMModuleRef module = parsed->module;
    Error error = {.arena = arena};
    bool has_own_triple = !*target.triple;
    target.triple = has_own_triple ? llvm.GetTarget(module) : target.triple;
    LLVMTargetMachineRef machine = *target.triple ? new_machine(target, &error) : NULL;
    if (machine)
        give_to_machine(module, machine, true, arena);
    else if (!has_own_triple) /* like `opt`, this does without a machine if a module's own triple is unknown
                               */
        return failed(OPT_REJECTED, error.message, arena);
    LLVMPassBuilderOptionsRef options = llvm.CreatePassBuilderOptions();
    begin_run(parsed);
    LLVMErrorRef refusal = llvm.RunPasses(module, passes, machine, options);
    current_case.is_running = false;
    llvm.DisposePassBuilderOptions(options);
    if (machine)
        llvm.DisposeTargetMachine(machine);
    if (refusal) {
        char *message = llvm.GetErrorMessage(refusal);
        OptResult result = failed(OPT_REJECTED, arena_string(arena, message), arena);
        llvm.DisposeErrorMessage(message);
        return result;
    }
    char *complaint = NULL;
    bool broken = llvm.VerifyModule(module, LLVMReturnStatusAction, &complaint);
    const char *message = llvm_take_message(complaint, arena);
    return broken ? failed(OPT_INVALID, message, arena) : (OptResult){.status = OPT_DONE};
}

bool loaded_takes(const Pipeline *pipeline) {
    const LlcOptions *options = &pipeline->llc;
    return !options->others.count && options->level <= LLVMCodeGenLevelAggressive &&
           (!options->cpu || strcmp(options->cpu, "native") != 0);
}

static OptResult emit(LlcOptions options, LLVMTargetMachineRef machine, const Module *module, Arena *arena) {
    if (options.global_isel) {
        llvm.SetTargetMachineGlobalISel(machine, true);
        llvm.SetTargetMachineGlobalISelAbort(machine, LLVMGlobalISelAbortDisable);
    }
    llvm.SetTargetMachineAsmVerbosity(machine, true);
    give_to_machine(module->module, machine, false, arena);
    char *message = NULL;
    LLVMMemoryBufferRef code = NULL;
    begin_run(module);
    bool refused = llvm.TargetMachineEmitToMemoryBuffer(
        machine, module->module, options.emits_object ? LLVMObjectFile : LLVMAssemblyFile, &message, &code);
    current_case.is_running = false;
    OptResult result = {.output = {.arena = arena}, .log = ""};
    text_add_bytes(&result.output, llvm.GetBufferStart(code), llvm.GetBufferSize(code));
    llvm.DisposeMemoryBuffer(code);
    if (refused || module->diagnostic)
        return failed(OPT_REJECTED,
                      refused ? llvm_take_message(message, arena) : arena_string(arena, module->diagnostic),
                      arena);
    return result;
}

OptResult loaded_compile(LlcOptions options, const Text *input, Arena *arena) {
    Error error = {.arena = arena};
    Module *module = module_parse_strictly("<stdin>", input, &error);
    if (module && !*options.triple)
        options.triple = *llvm.GetTarget(module->module)
                             ? llvm.GetTarget(module->module)
                             : llvm_take_message(llvm.GetDefaultTargetTriple(), arena);
    LLVMTargetMachineRef machine =
        module && module_verify(module, input, &error) ? new_machine(options, &error) : NULL;
    OptResult result =
        machine ? emit(options, machine, module, arena) : failed(OPT_REJECTED, error.message, arena);
    module_free(module);
    if (machine)
        llvm.DisposeTargetMachine(machine);
    return result;
}

static bool is_valid(const Text *input, Error *error) {
    Module *module = module_parse_strictly("<stdin>", input, error);
    bool is_verified = module && module_verify(module, input, error);
    module_free(module);
    return is_verified;
}

OptResult loaded_optimize(const char *passes, LlcOptions target, bool verifies_first, const Text *input,
                          Arena *arena, Module **module) {
    Error error = {.arena = arena};
    *module = module_parse_strictly("<stdin>", input, &error);
    OptResult result = *module && (!verifies_first || module_verify(*module, input, &error))
                           ? run_passes(passes, target, *module, arena)
                           : failed(OPT_REJECTED, error.message, arena);
    if (result.status != OPT_DONE) {
        module_free(*module);
        *module = NULL;
    }
    if (result.status == OPT_INVALID && !verifies_first && !is_valid(input, &error))
        return failed(OPT_REJECTED, error.message, arena);
    return result;
}

void loaded_act_as_program(StringList options, Arena *arena) {
    llvm_initialize_targets();
    llvm_set_options(options, arena);
    leaves_gate_alone = arguments_have(options, "opt-bisect") || arguments_have(options, "opt-disable");
    watchdog_start(0);
}

bool loaded_print_pipeline(const char *passes, LlcOptions target, Arena *arena) {
    return llvm_print_pipeline(passes, *target.triple ? new_machine(target, &(Error){.arena = arena}) : NULL);
}

OptResult loaded_run(const OptConfig *config, const Pipeline *pipeline, const Text *input, Arena *arena,
                     Module **module) {
    *module = NULL;
    if (!pipeline->tool->writes_ir)
        return loaded_compile(pipeline->llc, input, arena);
    StringList options = pipeline->options;
    if (options.count)
        llvm_set_options(options, arena);
    LlcOptions target = {LLVMCodeGenLevelDefault, config->triple ? config->triple : "",
                         config->cpu ? config->cpu : "", .features = ""};
    OptResult result = loaded_optimize(pipeline->passes, target, false, input, arena, module);
    if (options.count)
        llvm_reset_options();
    return result;
}

/* A request is the CPU time for each case, the pipeline, a NUL and the module. A reply is the status in a
 * byte, then the module, the code or the log. */
static void serve(void *state, const Text *request, Text *reply) {
    double seconds_for_a_case = 0;
    memcpy(&seconds_for_a_case, request->bytes, sizeof seconds_for_a_case);
    watchdog_start(seconds_for_a_case);
    const Pipeline *pipeline = pipeline_parse(request->bytes + sizeof seconds_for_a_case, reply->arena);
    size_t skipped = sizeof seconds_for_a_case + strlen(pipeline->text) + 1;
    Text input = {.bytes = request->bytes + skipped, .length = request->length - skipped};
    Module *module = NULL;
    OptResult result = loaded_run(state, pipeline, &input, reply->arena, &module);
    text_add_char(reply, (char)result.status);
    text_add(reply, module ? module_print(module, reply->arena) : result.log);
    text_add_bytes(reply, result.output.bytes, result.output.length);
    module_free(module);
}

OptResult loaded_run_in_child(Helper *helper, OptConfig *config, const Pipeline *pipeline, const Text *input,
                              LoadedLimits limits, Arena *arena) {
    if (!helper->child)
        *helper = (Helper){.function = serve, .state = config, .megabytes = OPT_MEGABYTES};
    Text request = {.arena = arena};
    text_add_bytes(&request, &limits.seconds_for_a_case, sizeof limits.seconds_for_a_case);
    text_add_bytes(&request, pipeline->text, strlen(pipeline->text) + 1);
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
