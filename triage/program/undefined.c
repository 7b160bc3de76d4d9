/* Sanitized code cannot start a symbolizer in the sandbox, so it prints addresses, and those are looked up
 * afterwards. */
#include "triage/program/undefined.h"

#include "base/clock.h"
#include "base/file.h"
#include "compiler/program/source_line.h"
#include "triage/program/bare_ubsan.h"

#include <math.h>
#include <stdlib.h>

enum { TIMES_AS_LONG = 10, SECONDS_TO_SYMBOLIZE = 30, MOST_FRAMES = 12 };

static const char sanitizer_settings[] =
    "ASAN_OPTIONS=symbolize=0:disable_coredump=0:detect_leaks=0:detect_odr_violation=0:allocator_may_return_null=1 UBSAN_OPTIONS=symbolize=0:disable_coredump=0:print_stacktrace=1 "
    "MSAN_OPTIONS=symbolize=0:disable_coredump=0:allocator_may_return_null=1 TYSAN_OPTIONS=symbolize=0:disable_coredump=0:print_stacktrace=1";

static bool behaves_with(const NativeProgram *program, const char *options, Arena *arena) {
    NativeRun run;
    return native_run_built_with(program, options, (Sandbox){.seconds = native_seconds_allowed(program)},
                                 &run, &(Error){.arena = arena}) &&
           native_is_as_reference(program, &run);
}

/* The compiler alone must show the difference, or any option would seem to mend it. */
static bool is_mended_by(const NativeProgram *program, const char *option, Arena *arena) {
    return behaves_with(program, option, arena) && !behaves_with(program, "", arena);
}

/* Unwritten locals and new blocks of the heap are filled in two ways. */
static bool depends_on_unwritten_memory(const NativeProgram *program, Arena *arena) {
    Error error = {.arena = arena};
    double seconds = native_seconds_allowed(program);
    NativeRun runs[2];
    return native_run_built_with(
               program, "-O0 -ftrivial-auto-var-init=zero",
               (Sandbox){seconds, .environment =
                                      "GLIBC_TUNABLES=glibc.malloc.perturb=255:glibc.malloc.tcache_count=0"},
               &runs[0], &error) &&
           native_run_built_with(
               program, "-O0 -ftrivial-auto-var-init=pattern",
               (Sandbox){seconds,
                         .environment = "GLIBC_TUNABLES=glibc.malloc.perturb=85:glibc.malloc.tcache_count=0"},
               &runs[1], &error) &&
           !native_runs_equal(&runs[0], &runs[1], &program->leniency);
}

/* MemorySanitizer does not see what another library writes, but it knows the C library. */
static bool memory_report_is_sound(const NativeProgram *program, Arena *arena) {
    const ProgramSources *sources = program->sources;
    return (!sources_have(sources, LANGUAGE_CXX) && !sources->link_arguments.count) ||
           depends_on_unwritten_memory(program, arena);
}

/* TypeSanitizer objects to some defined code too, such as a union's. */
static bool type_report_is_sound(const NativeProgram *program, Arena *arena) {
    return is_mended_by(program, "-fno-strict-aliasing", arena);
}

typedef struct {
    const char *name, *options;
    const char *markers[3]; /* in a report, each comes just before what is wrong */
    bool (*is_sound)(const NativeProgram *program, Arena *arena); /* NULL if its reports always are */
    bool is_for_rust, is_slow;
    bool is_bare; /* it needs no runtime library, and is used only if no other has run */
} Sanitizer;

static const Sanitizer sanitizers[] = {
    {"ASan with UBSan", "-O0 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all",
     .markers = {" runtime error: ", "ERROR: AddressSanitizer: "}},
    {"UBSan",
     "-O0 -fsanitize=undefined,float-cast-overflow -fno-sanitize=vptr,function -fno-sanitize-recover=all",
     .markers = {" runtime error: "}, .is_bare = true},
    {"MSan",
     "-O0 -g -fsanitize=memory",
     {"WARNING: MemorySanitizer: "},
     memory_report_is_sound,
     .is_slow = true},
    {"TySan", "-O0 -g -fsanitize=type", {"ERROR: TypeSanitizer: "}, type_report_is_sound, .is_slow = true},
    {"rustc's own checks",
     "-Copt-level=0 -Cdebug-assertions=on -Coverflow-checks=off",
     {"unsafe precondition(s) violated", "misaligned pointer dereference", "null pointer dereference"},
     .is_for_rust = true},
};

/* A frame of a report reads "#0 0x4f2a1b  (/the/program+0x4f2a1b)". */
static SourceLine place_in_report(const NativeProgram *program, const char *report, Arena *arena) {
    const char *binary = native_binary(program, arena);
    const char *symbolizer = optimizer_companion(program->optimizer, "llvm-symbolizer", arena);
    StringList command = {0};
    VEC_PUSH(arena, &command, symbolizer ? symbolizer : "llvm-symbolizer");
    VEC_PUSH(arena, &command, string_format(arena, "--obj=%s", binary));
    for (const char *at = report; command.count < MOST_FRAMES && (at = strstr(at, "+0x")); at++)
        VEC_PUSH(arena, &command, string_before(arena, at + 1, ")"));
    ProcessResult result;
    if (!process_run(&command, &(Text){0}, (ProcessLimits){.seconds = SECONDS_TO_SYMBOLIZE}, arena, &result,
                     &(Error){.arena = arena}))
        return (SourceLine){0};
    StringList lines = string_split(arena, text_string(&result.output), "\n");
    for (size_t i = 0; i + 1 < lines.count; i += 2) {
        StringList parts = string_split(arena, lines.items[i + 1], ":");
        unsigned long line = parts.count == 3 ? strtoul(parts.items[1], NULL, 10) : 0;
        if (line && !source_is_of_library(parts.items[0]))
            return (SourceLine){string_before(arena, lines.items[i], "("), .file = parts.items[0],
                                .line = line};
    }
    return (SourceLine){0};
}

static const char *describe_report(const NativeProgram *program, const Sanitizer *sanitizer, const char *log,
                                   const char *marker, Arena *arena) {
    const char *start = strstr(log, marker);
    const char *what = string_first_line(arena, start + (sanitizer->is_for_rust ? 0 : strlen(marker)));
    const char *address = strstr(what, " on address ");
    what = address ? arena_substring(arena, what, (size_t)(address - what)) : what;
    const char *panic = strstr(log, "panicked at ");
    const char *where =
        sanitizer->is_for_rust && panic
            ? string_format(arena, " at %s", string_first_line(arena, panic + strlen("panicked at ")))
            : ":";
    SourceLine place = sanitizer->is_for_rust || sanitizer->is_bare ? (SourceLine){0}
                                                                    : place_in_report(program, start, arena);
    if (sanitizer->is_bare) {
        const char *line = start;
        while (line > log && line[-1] != '\n')
            line--;
        where = string_format(arena, " at %.*s", (int)(start - line), line);
    }
    if (place.line)
        where = string_format(arena, " in %s:", source_line_describe(place, arena));
    return string_to_utf8(
        arena,
        string_format(
            arena, "undefined behaviour%s %s\nTo see it, build the program with %s%s", where, what,
            sanitizer->options,
            strstr(marker, "runtime error")
                ? "\nIf it does no harm, turn that check off with --cc-arg=-fno-sanitize=NAME, and try again"
                : ""));
}

/* The user may turn a check off, to get past a fault that does no harm. */
static const char *options_of(const Sanitizer *sanitizer, const ProgramSources *sources, Arena *arena) {
    Text options = text_of(arena, sanitizer->options);
    StringList arguments = sources->files.items[0].arguments;
    for (size_t i = 0; i < arguments.count; i++)
        if (string_starts_with(arguments.items[i], "-fno-sanitize="))
            text_printf(&options, " %s", arguments.items[i]);
    return text_string(&options);
}

static void run_sanitizer(const NativeProgram *program, const Sanitizer *sanitizer, double deadline,
                          UndefinedSearch *search, Arena *arena) {
    Sandbox sandbox = {
        fmin((double)TIMES_AS_LONG * native_seconds_allowed(program), (deadline - clock_now()) / 2),
        .environment = sanitizer_settings, .is_sanitized = true};
    NativeRun run;
    if (!(sanitizer->is_bare ? bare_ubsan_run : native_run_built_with)(
            program, options_of(sanitizer, program->sources, arena), sandbox, &run, &(Error){.arena = arena}))
        return;
    const char *log = string_to_utf8(arena, text_string(&run.end.errors));
    search->overflows_stack |= strstr(log, "Sanitizer: stack-overflow") != NULL;
    for (size_t i = 0; i < COUNT_OF(sanitizer->markers) && sanitizer->markers[i] && !search->overflows_stack;
         i++) {
        const char *marker = sanitizer->markers[i];
        if (!strstr(log, marker) || strstr(text_string(&program->reference.end.errors), marker))
            continue;
        const char *report =
            describe_report(program, sanitizer, log, marker, arena); /* while that build is still there */
        search->found = !sanitizer->is_sound || sanitizer->is_sound(program, arena) ? report : NULL;
        return;
    }
    if (native_ends_equal(&program->reference, &run) && native_run_is_whole(&run))
        VEC_PUSH(arena, &search->clean, sanitizer->name);
}

UndefinedSearch undefined_search(const NativeProgram *program, bool misbehaves, double deadline,
                                 Arena *arena) {
    UndefinedSearch search = {0};
    bool is_rust = sources_have(program->sources, LANGUAGE_RUST);
    for (const Sanitizer *sanitizer = sanitizers;
         sanitizer < sanitizers + COUNT_OF(sanitizers) && !search.found && !search.overflows_stack &&
         clock_now() < deadline;
         sanitizer++)
        if (sanitizer->is_for_rust == is_rust && (misbehaves || !sanitizer->is_slow) &&
            !(sanitizer->is_bare && search.clean.count))
            run_sanitizer(program, sanitizer, deadline, &search, arena);
    if (!search.found && !search.overflows_stack && misbehaves && !is_rust && clock_now() < deadline &&
        depends_on_unwritten_memory(program, arena))
        search.found =
            "undefined behaviour: even without optimization, what it does depends on memory that it never wrote\n"
            "To see it, build the program with -O0 -ftrivial-auto-var-init=pattern, or run it under Valgrind";
    return search;
}

const char *undefined_hidden_by_option(const NativeProgram *program, double deadline, Arena *arena) {
    static const struct {
        const char *option, *mistake;
    } options[] = {
        {"-fno-strict-aliasing", "an object that is accessed as another type"},
        {"-fwrapv -fwrapv-pointer", "an overflow of a signed integer or of a pointer"},
        {"-ftrivial-auto-var-init=zero", "a local that is read before it is written"},
        {"-fno-delete-null-pointer-checks", "a null pointer that is used, or passed where none may be"},
        {"-fno-finite-loops", "a loop without effects that never ends"},
        {"-Drestrict= -D__restrict= -D__restrict__=", "pointers that overlap in spite of `restrict`"},
        {"-fno-fast-math -ffp-contract=off", "arithmetic on floats that the compiler was allowed to change"},
    };
    if (sources_have(program->sources, LANGUAGE_RUST) || clock_now() > deadline ||
        behaves_with(program, "", arena))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(options) && clock_now() < deadline; i++)
        if (behaves_with(program, options[i].option, arena))
            return string_format(arena, "With %s it does as it should, so look for %s.", options[i].option,
                                 options[i].mistake);
    return NULL;
}
