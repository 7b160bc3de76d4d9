/* Reading a failed run. A crash is known by its assertion, else its fatal error, else its stack. */
#include "compiler/run/result.h"

#include "compiler/demangle.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>

enum { FRAMES_IN_SIGNATURE = 2 };
enum { SHELL_SIGNAL_BASE = 128 }; /* a script around `opt` exits with this plus the signal */

static const char *line_from(const char *log, const char *marker, Arena *arena) {
    const char *found = strstr(log, marker);
    return found ? string_first_line(arena, found) : NULL;
}

/* The signature of a function template begins with the type that it returns. */
static const char *without_return_type(const char *signature) {
    const char *name = signature;
    const char *at = signature;
    for (int depth = 0; *at && (depth || *at != '('); at++) {
        depth += (*at == '<') - (*at == '>');
        name = *at == ' ' && !depth ? at + 1 : name;
    }
    return *at && at > signature && at[-1] == '>' ? name : signature;
}

/* The function in a line of a stack dump, with or without a symbolizer:
 *   " #4 0x00007f00 llvm::Foo::bar(int) (/usr/lib/libLLVM.so+0x12)"
 *   "4  libLLVM.so 0x00007f00 llvm::Foo::bar(int) + 18"
 * or as a sanitizer prints it:
 *   "    #4 0x00007f00 in llvm::Foo::bar(int) Foo.cpp:12:3" */
static const char *function_in_frame(const char *line, Arena *arena) {
    line += strspn(line, " #");
    const char *address = isdigit((unsigned char)*line) ? strstr(line, " 0x") : NULL;
    if (!address)
        return NULL;
    const char *name = address + 1 + strcspn(address + 1, " ");
    name += strspn(name, " ");
    name += string_starts_with(name, "in ") ? strlen("in ") : 0;
    if (string_starts_with(name, "(anonymous namespace)::"))
        name += strlen("(anonymous namespace)::");
    name = string_before(arena, without_return_type(name), "(<");
    static const char *const plumbing[] = {"llvm::sys::", "llvm::report_", "llvm::llvm_unreachable",
                                           "__",          "SignalHandler", "raise",
                                           "gsignal",     "abort",         "pthread_kill"};
    for (size_t i = 0; i < COUNT_OF(plumbing); i++)
        if (string_starts_with(name, plumbing[i]))
            return NULL;
    return *name ? string_before(arena, name, " +") : NULL;
}

/* A back end prints the whole node or instruction that it fails on, of which only the operation is the same
 * each time. */
static const char *without_nodes(const char *line, Arena *arena) {
    static const char *const complaints[] = {
        "Cannot select: ", "cannot select: ", "unable to legalize instruction: "};
    for (size_t i = 0; i < COUNT_OF(complaints); i++) {
        const char *node = strstr(line, complaints[i]);
        const char *operation = node ? strstr(node, " = ") : NULL;
        if (operation)
            return string_format(arena, "%.*s%.*s", (int)(node + strlen(complaints[i]) - line), line,
                                 (int)strcspn(operation + strlen(" = "), " <"), operation + strlen(" = "));
    }
    return line;
}

static const char *crash_signature(const ProcessResult *process, const char *log, Arena *arena) {
    static const char *const markers[] = {"Assertion ", "UNREACHABLE executed", "LLVM ERROR: "};
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (strstr(log, markers[i]))
            return without_nodes(line_from(log, markers[i], arena), arena);
    Text signature = text_of(arena, process_describe_end(process, arena));
    StringList lines = string_split(arena, log, "\n");
    for (size_t i = 0, frames = 0; i < lines.count && frames < FRAMES_IN_SIGNATURE; i++) {
        const char *function = function_in_frame(lines.items[i], arena);
        if (function)
            text_printf(&signature, frames++ ? ", from %s" : " in %s", function);
    }
    return text_string(&signature);
}

/* An address differs from one run to the next. */
static const char *without_addresses(const char *detail, Arena *arena) {
    enum { LEAST_DIGITS = 7 };
    Text text = {.arena = arena};
    while (*detail) {
        size_t digits = string_starts_with(detail, "0x") ? strspn(detail + 2, "0123456789abcdef") : 0;
        text_add_bytes(&text, digits >= LEAST_DIGITS ? "0x..." : detail,
                       digits >= LEAST_DIGITS ? strlen("0x...") : 1);
        detail += digits >= LEAST_DIGITS ? 2 + digits : 1;
    }
    return text_string(&text);
}

/* The watchdog ends each line of a stack with a symbol, since a signal handler can do no more. */
static const char *with_plain_names(const char *log, Arena *arena) {
    Text text = {.arena = arena};
    for (const char *symbol = strstr(log, " _Z"); symbol; symbol = strstr(log, " _Z")) {
        const char *mangled = string_before(arena, symbol + 1, " \n");
        text_printf(&text, "%.*s %s", (int)(symbol - log), log, demangle(mangled, arena));
        log = symbol + 1 + strlen(mangled);
    }
    text_add(&text, log);
    return text_string(&text);
}

OptResult opt_failure(const ProcessResult *process, Arena *arena) {
    const char *log = with_plain_names(text_string(&process->errors), arena);
    const char *named = strstr(log, OPT_NAMES_CASE);
    OptResult result = {.status = OPT_CRASHED,
                        .log = log,
                        .suspect = named ? 1 + strtoul(named + strlen(OPT_NAMES_CASE), NULL, 10) : 0};
    bool was_stuck = process->end == PROCESS_SIGNALLED && process->code == SIGVTALRM;
    if (was_stuck || process->end == PROCESS_TIMED_OUT || process->end == PROCESS_OUT_OF_MEMORY ||
        strstr(log, "out of memory") || strstr(log, "bad_alloc")) {
        result.status = OPT_HUNG;
        result.detail = "it does not finish within its time and memory";
    } else if (process->end == PROCESS_TOO_MUCH_OUTPUT) {
        result.status = OPT_HUNG;
        result.detail = "it prints without end";
    } else if (strstr(log, "Broken module found") || strstr(log, "Broken function found")) {
        result.status = OPT_INVALID;
        result.detail = without_addresses(string_first_line(arena, log), arena);
    } else if (strstr(log, "*** Bad machine code: ")) {
        result.status = OPT_INVALID;
        result.detail = line_from(log, "Bad machine code: ", arena);
        result.detail = arena_substring(arena, result.detail, strlen(result.detail) - strlen(" ***"));
    } else if (process->end == PROCESS_EXITED && process->code < SHELL_SIGNAL_BASE &&
               !strstr(log, "LLVM ERROR") && !strstr(log, "Assertion ") && !strstr(log, "Sanitizer")) {
        result.status = OPT_REJECTED;
        result.detail = *log ? string_first_line(arena, log) : process_describe_end(process, arena);
    } else {
        result.detail = without_addresses(crash_signature(process, log, arena), arena);
    }
    return result;
}
