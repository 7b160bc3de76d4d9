/* ubhunt-libopt: an `opt` for a library that comes without one. Under the name ubhunt-libllc it is an `llc`.
 *
 * Its first argument is -libllvm=PATH. It reads one file, or else its standard input, and always prints text,
 * unless an object is asked for. An option that it does not know goes to the library's own parser. */
#include "base/file.h"
#include "compiler/run/loaded.h"
#include "compiler/setup/run_line.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *input, *output, *passes;
    bool is_silent, prints_pipeline, prints_version;
    StringList others;
} Request;

static _Noreturn void fail(const char *message) {
    fprintf(stderr, "%s%s", message, string_ends_with(message, "\n") ? "" : "\n");
    exit(EXIT_FAILURE);
}

static Request read_request(StringList words, bool is_llc, Arena *arena) {
    Request request = {"-", "-", .passes = "verify"};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *name = word + strspn(word, "-");
        const char *value = NULL;
        if (*word != '-' || !*name)
            request.input = word;
        else if ((value = argument_value(words, &i, "o")))
            request.output = value;
        else if ((value = argument_value(words, &i, "passes")))
            request.passes = value;
        else if (!is_llc && string_in_list(name, "O0 O1 O2 O3 Os Oz"))
            request.passes = string_format(arena, "default<%s>", name);
        else if (!string_in_list(name, "S version disable-output disable-verify print-pipeline-passes"))
            VEC_PUSH(arena, &request.others, word);
        request.is_silent |= strcmp(name, "disable-output") == 0;
        request.prints_pipeline |= strcmp(name, "print-pipeline-passes") == 0;
        request.prints_version |= strcmp(name, "version") == 0;
    }
    return request;
}

static OptResult run(const Request *request, LlcOptions target, bool is_llc, const Text *input,
                     Arena *arena) {
    if (is_llc)
        return loaded_compile(target, input, arena);
    Module *module = NULL;
    OptResult result = loaded_optimize(request->passes, target, true, input, arena, &module);
    if (module && !request->is_silent)
        result.output = text_of(arena, module_print(module, arena));
    return result;
}

int main(int count, char **words) {
    static Arena arena;
    Error error = {.arena = &arena};
    StringList arguments = {(const char **)words + 1, (size_t)count - 1, 0};
    size_t last = 0;
    const char *library = count > 1 ? argument_value(arguments, &last, "libllvm") : NULL;
    if (!library)
        fail("usage: ubhunt-libopt -libllvm=PATH [arguments of opt]; or ubhunt-libllc, with those of llc");
    if (!llvm_load(library, &error))
        fail(error.message);
    bool is_llc = string_ends_with(words[0], "llc");
    Request request =
        read_request((StringList){arguments.items + last + 1, arguments.count - last - 1, 0}, is_llc, &arena);
    if (request.prints_version)
        return printf("LLVM version %s\n", llvm_version()) < 0;
    LlcOptions target = llc_options_of_arguments(request.others, "", &arena);
    loaded_act_as_program(target.others, &arena);
    Text input = {.arena = &arena};
    /* A tracer waits for the first read of that very descriptor. */
    if (strcmp(request.input, "-") == 0
            ? !file_read_all(STDIN_FILENO, &input) && !FAIL(&error, "cannot read the input")
            : !file_read(request.input, &input, &error))
        fail(error.message);
    if (request.prints_pipeline)
        return !loaded_print_pipeline(request.passes, target, &arena);
    OptResult result = run(&request, target, is_llc, &input, &arena);
    if (result.status == OPT_INVALID)
        fail(string_format(&arena, "%sLLVM ERROR: Broken module found, compilation aborted!", result.log));
    if (result.status != OPT_DONE)
        fail(result.log);
    bool is_written =
        strcmp(request.output, "-") == 0
            ? file_write_all(STDOUT_FILENO, result.output.bytes, result.output.length) ||
                  FAIL(&error, "cannot write the output")
            : file_write_bytes(request.output, result.output.bytes, result.output.length, &error);
    if (!is_written)
        fail(error.message);
    _exit(EXIT_SUCCESS); /* LLVM's destructors take longer than many a run */
}
