/* A failed check calls a handler, whose first argument points to the name of the file and the line. The
 * handlers are written here, as IR. */
#include "triage/program/bare_ubsan.h"

static const char handler_prefix[] = "@__ubsan_handle_";

static void add_handler(Text *handlers, const char *name) {
    const char *check =
        string_format(handlers->arena, "%.*s",
                      (int)(strlen(name) - (string_ends_with(name, "_abort") ? strlen("_abort") : 0)), name);
    const char *format = string_format(handlers->arena, "%%s:%%u: runtime error: %s", check);
    text_printf(handlers, "@format.%s = private constant [%zu x i8] c\"%s\\0A\\00\"\n", name,
                strlen(format) + 2, format);
    text_printf(handlers,
                "define void %s%s(ptr %%place) {\n"
                "  %%file = load ptr, ptr %%place\n"
                "  %%after = getelementptr ptr, ptr %%place, i32 1\n"
                "  %%line = load i32, ptr %%after\n"
                "  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @format.%s, ptr %%file, i32 %%line)\n"
                "  call void @_exit(i32 1)\n"
                "  unreachable\n"
                "}\n",
                handler_prefix, name, name);
}

bool bare_ubsan_run(const NativeProgram *program, const char *options, Sandbox sandbox, NativeRun *run,
                    Error *error) {
    Arena *arena = error->arena;
    const ProgramSources *sources = program->sources;
    if (sources_have(sources, LANGUAGE_IR))
        return FAIL(error, "only source code can be sanitized");
    NativeProgram checked = *program;
    checked.objects = (StringList){0};
    StringList modules = {0};
    StringList names = {0};
    Text handlers = text_of(arena, "declare i32 @dprintf(i32, ptr, ...)\ndeclare void @_exit(i32)\n");
    for (size_t i = 0; i < sources->files.count; i++) {
        SourceFile file = source_file_with(&sources->files.items[i], options, arena);
        Text module = {.arena = arena};
        if (!front_end_emit_ir(sources->compiler, &file, false, &module, error))
            return false;
        VEC_PUSH(arena, &modules, text_string(&module));
        for (const char *at = text_string(&module); (at = strstr(at, handler_prefix)); at++) {
            const char *start = at + strlen(handler_prefix);
            const char *name =
                arena_substring(arena, start, strspn(start, "abcdefghijklmnopqrstuvwxyz0123456789_"));
            if (strings_contain(names, name))
                continue;
            VEC_PUSH(arena, &names, name);
            add_handler(&handlers, name);
        }
    }
    VEC_PUSH(arena, &modules, text_string(&handlers));
    for (size_t i = 0; i < modules.count; i++) {
        const char *object = native_compile(program, modules.items[i], NULL, program->plain, error);
        if (!object)
            return false;
        VEC_PUSH(arena, &checked.objects, object);
    }
    return native_run_anew(&checked, sandbox.seconds, run, error);
}
