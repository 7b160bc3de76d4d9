/* Parsing a module with the loaded LLVM, and saying what is wrong with one that it does not read. */
#include "compiler/module_inside.h"

#include "base/encoding.h"
#include "compiler/foreign.h"
#include "compiler/respell.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_OMISSIONS = 64, LONGEST_QUOTE = 160 };

/* Where the parser stopped. */
typedef struct {
    size_t line; /* from 1; or 0 if it did not say */
    const char *place, *cause;
} Complaint;

/* Without a handler, LLVM prints an error and exits. */
static void note_diagnostic(LLVMDiagnosticInfoRef info, void *state) {
    Module *module = state;
    if (llvm.GetDiagInfoSeverity(info) == LLVMDSError)
        module->diagnostic = llvm_take_message(llvm.GetDiagInfoDescription(info), &module->arena);
}

/* LLVM puts it as "name:3:7: error: what\n...". */
static Complaint read_complaint(const char *name, const char *message, Arena *arena) {
    const char *marker = strstr(message, ": error: ");
    if (!marker)
        return (Complaint){.place = name, .cause = string_first_line(arena, message)};
    const char *place = arena_substring(arena, message, (size_t)(marker - message));
    return (Complaint){strlen(place) > strlen(name) ? strtoul(place + strlen(name) + 1, NULL, 10) : 0, place,
                       string_first_line(arena, marker + strlen(": error: "))};
}

static Module *parse(const char *name, const Text *contents, Complaint *complaint, Arena *for_complaint) {
    Arena arena = {0};
    Module *module = ARENA_NEW(&arena, Module, 1);
    module->arena = arena;
    module->name = arena_string(&module->arena, name);
    module->context = llvm.ContextCreate();
    llvm.ContextSetDiagnosticHandler(module->context, note_diagnostic, module);
    LLVMMemoryBufferRef buffer =
        llvm.CreateMemoryBufferWithMemoryRangeCopy(text_string(contents), contents->length, name);
    char *message = NULL;
    if (llvm.ParseIRInContext(module->context, buffer, &module->module, &message)) {
        *complaint = read_complaint(name, llvm_take_message(message, for_complaint), for_complaint);
        module_free(module);
        return NULL;
    }
    for (LLVMValueRef function = llvm.GetFirstFunction(module->module); function;
         function = llvm.GetNextFunction(function)) {
        size_t length = 0;
        llvm.GetValueName2(function, &length);
        if (!length)
            VEC_PUSH(&module->arena, &module->unnamed, function);
    }
    return module;
}

/* The offset at which a line begins; the length of the text if there is no such line. */
static size_t start_of_line(const Text *text, size_t line) {
    size_t start = 0;
    for (size_t at = 0; at < text->length && line > 1; at++)
        if (text->bytes[at] == '\n') {
            line--;
            start = at + 1;
        }
    return line == 1 ? start : text->length;
}

static void explain(const char *name, Complaint complaint, const Text *contents, Error *error) {
    Arena *arena = error->arena;
    const char *foreign = module_is_bitcode(contents) ? NULL : foreign_describe(name, contents, arena);
    if (foreign) {
        error_format(error, "%s: %s", complaint.place, foreign);
        return;
    }
    const char *line =
        string_first_line(arena, text_string(contents) + start_of_line(contents, complaint.line));
    const char *invisible = encoding_name_invisible(string_before(arena, line, ";"), arena);
    line += strspn(line, " \t");
    Text message = {.arena = arena};
    text_printf(&message, "%s: %s", complaint.place, complaint.cause);
    if (*line)
        text_printf(&message, ", in `%s%s`",
                    string_to_utf8(arena, string_format(arena, "%.*s", LONGEST_QUOTE, line)),
                    strlen(line) > LONGEST_QUOTE ? "..." : "");
    if (invisible)
        text_printf(&message, ", which holds the invisible character %s", invisible);
    error_format(error, "%s", text_string(&message));
}

Module *module_parse_strictly(const char *name, const Text *contents, Error *error) {
    Complaint complaint;
    Module *module = parse(name, contents, &complaint, error->arena);
    if (!module)
        explain(name, complaint, contents, error);
    return module;
}

/* The `define` line of the function that holds the line at `start`; or that line itself. */
static char *start_of_symbol(const Text *text, char *start) {
    for (char *line = start; line >= text->bytes; line--) {
        if (line != text->bytes && line[-1] != '\n')
            continue;
        if (string_starts_with(line, "define "))
            return line;
        if (*line == '}' && line != start)
            break;
    }
    return start;
}

/* Blanks out the definition or declaration that the complaint is about. Whatever uses it draws the next
 * complaint. A group of attributes would not, so it gets one that the importer refuses. */
static bool omit(Text *text, Complaint complaint, Omissions *omissions) {
    char *start = start_of_symbol(text, text->bytes + start_of_line(text, complaint.line));
    bool is_definition = string_starts_with(start, "define ");
    char *end = strstr(start, is_definition ? "\n}" : "\n");
    if (!end || !complaint.line)
        return false;
    if (string_starts_with(start, "attributes #")) {
        Text changed = {.arena = text->arena};
        text_printf(&changed, "%.*s{ \"that our LLVM cannot read\" }%s",
                    (int)(start + strcspn(start, "{") - text->bytes), text->bytes, end);
        *text = changed;
        return true;
    }
    const char *name = start + strcspn(start, "@\n");
    /* Taking a numbered symbol away would renumber the others. */
    if (*start != '!' && (*name != '@' || isdigit((unsigned char)name[1])))
        return false;
    if (is_definition)
        VEC_PUSH(text->arena, omissions,
                 (Omission){string_before(text->arena, name + 1, "("), complaint.cause});
    for (end += is_definition ? strlen("\n}") : 0; start < end; start++)
        *start = *start == '\n' ? '\n' : ' ';
    return true;
}

static Module *parse_leniently(const char *name, const Text *contents, size_t most_omissions, Error *error) {
    Complaint complaint;
    Module *module = parse(name, contents, &complaint, error->arena);
    if (module || module_is_bitcode(contents) || strlen(text_string(contents)) < contents->length) {
        if (!module)
            explain(name, complaint, contents, error);
        return module;
    }
    Text text = respell_newer_syntax(contents, error->arena);
    Omissions omissions = {0};
    module = parse(name, &text, &complaint, error->arena);
    if (!module)
        explain(name, complaint, contents, error);
    for (size_t i = 0; !module && i < most_omissions && omit(&text, complaint, &omissions); i++)
        module = parse(name, &text, &complaint, error->arena);
    for (size_t i = 0; module && i < omissions.count; i++)
        VEC_PUSH(&module->arena, &module->omissions,
                 (Omission){arena_string(&module->arena, omissions.items[i].function),
                            arena_string(&module->arena, omissions.items[i].cause)});
    return module;
}

Module *module_parse(const char *name, const Text *contents, Error *error) {
    return parse_leniently(name, contents, 0, error);
}

Module *module_parse_what_it_can(const char *name, const Text *contents, Error *error) {
    return parse_leniently(name, contents, MOST_OMISSIONS, error);
}
