/* The standard streams, and printf. There is no way to open another stream. */
#include "ir/float.h"
#include "oracle/interpreter/library.h"

#include <stdlib.h>

enum { STANDARD_OUTPUT = 1, WIDEST_FIELD = 1 << 20 };

typedef struct {
    Scalar start;
    uint64_t size;
} ReadString;
typedef VEC(ReadString) ReadStrings;

/* Where a format takes its values from. */
typedef struct {
    const LibraryCall *call;
    unsigned next;
    bool is_list;
    Scalar list; /* a va_list */
    ReadStrings *strings;
} Values;

static void check_type(const Values *values, IrType wanted) {
    const Step *step = values->call->step;
    if (!step || step->value->operand_count != values->call->count)
        return;
    IrType given = ir_operand(step->function, step->value, values->next)->type;
    /* Programs print pointers as numbers, and every target here passes the two alike. */
    if ((given.kind == IR_FLOAT) != (wanted.kind == IR_FLOAT) || given.width != wanted.width)
        STOP_UNDEFINED(values->call->interpreter,
                       "argument %u of @%s does not have the type that the format asks for", values->next + 1,
                       values->call->callee->name);
}

static Scalar next_value(Values *values, IrType type) {
    Interpreter *interpreter = values->call->interpreter;
    if (values->is_list)
        return arguments_take(interpreter, values->list, type);
    if (values->next == values->call->count)
        STOP_UNDEFINED(interpreter, "the format needs more arguments than it is given");
    check_type(values, type);
    return values->call->operands[values->next++];
}

static const char *read_text(Values *values, Scalar string, uint64_t most) {
    const char *text = library_read_string(values->call->interpreter, string, most);
    VEC_PUSH(&values->call->interpreter->scratch, values->strings,
             (ReadString){string, strlen(text) + (strlen(text) < most)});
    return text;
}

static uint64_t next_number(Values *values, IrKind kind, unsigned width) {
    Scalar value = next_value(values, ir_scalar_type(kind, width));
    return (uint64_t)scalar_defined(values->call->interpreter, &value, "a value that is printed");
}

/* A width or a precision: digits, or a star. */
static int read_field(Values *values, const char **at) {
    char *end = (char *)*at + 1;
    long number = **at == '*' ? (int)next_number(values, IR_INTEGER, 32) : strtol(*at, &end, 10);
    *at = end;
    if (labs(number) > WIDEST_FIELD)
        stop_program(values->call->interpreter, PROGRAM_UNSUPPORTED, "a field of more than %d characters",
                     WIDEST_FIELD);
    return (int)number;
}

/* The format that goes to the host is put together here from parts that have been checked. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Formats the conversion after a percent sign, and returns what follows it. */
static const char *convert(Values *values, const char *at, Text *out) {
    Interpreter *interpreter = values->call->interpreter;
    const char *flags = arena_substring(out->arena, at, strspn(at, "-+ #0"));
    at += strlen(flags);
    int width = read_field(values, &at);
    int precision = -1;
    if (*at == '.') {
        at++;
        precision = read_field(values, &at);
    }
    const char *length = arena_substring(out->arena, at, strspn(at, "hljzt"));
    at += strlen(length);
    unsigned bits = *length == 'h' ? 32U >> strlen(length) : 32U << (*length != '\0');
    if (*at && strchr("diuxXo", *at)) {
        IrBits number = next_number(values, IR_INTEGER, bits < 32 ? 32 : bits) & ir_all_ones(bits);
        text_printf(out, string_format(out->arena, "%%%s*.*ll%c", flags, *at), width, precision,
                    (long long)(strchr("di", *at) ? ir_signed(number, bits) : (IrSigned)number));
    } else if (*at && strchr("fFeEgGaA", *at)) {
        uint64_t number = next_number(values, IR_FLOAT, 64);
        double value = ir_float_value(number & ~ir_float_sign(64), 64);
        text_printf(out, string_format(out->arena, "%%%s*.*%c", flags, *at), width, precision,
                    number & ir_float_sign(64) ? -value : value);
    } else if (*at == 's' && !*length) {
        Scalar string = next_value(values, ir_pointer(&interpreter->program->layout));
        text_printf(out, strchr(flags, '-') ? "%-*s" : "%*s", width,
                    read_text(values, string, precision < 0 ? UINT64_MAX : (uint64_t)precision));
    } else if (*at == 'c' && !*length) {
        text_printf(out, strchr(flags, '-') ? "%-*c" : "%*c", width,
                    (int)(unsigned char)next_number(values, IR_INTEGER, 32));
    } else if (*at == 'p') {
        uint64_t address = next_number(values, IR_INTEGER, 64);
        text_printf(out, "%*s", width,
                    address ? string_format(out->arena, "%#lx", (unsigned long)address) : "(nil)");
    } else if (*at == '%') {
        text_add_char(out, '%');
    } else {
        stop_program(interpreter, PROGRAM_UNSUPPORTED, "the conversion %%%s%.1s in a format", length, at);
    }
    return at + 1;
}

/* On most targets the callee is given the address of a va_list. On RISC-V it is given the one pointer that a
 * va_list is. */
static Scalar list_to_take_from(const LibraryCall *call, Scalar given) {
    Interpreter *interpreter = call->interpreter;
    if (arguments_list_size(interpreter) != sizeof(uint64_t))
        return given;
    Scalar list = {.bits = object_new(interpreter, OBJECT_GLOBAL, sizeof(uint64_t), sizeof(uint64_t))->base};
    library_write_bytes(interpreter, list, &(uint64_t){(uint64_t)given.bits}, sizeof(uint64_t));
    return list;
}

/* The names of those that take a va_list begin with v. */
static Text format(const LibraryCall *call, unsigned index, ReadStrings *strings) {
    Interpreter *interpreter = call->interpreter;
    Values values = {call, index + 1, .is_list = *call->callee->name == 'v', .strings = strings};
    if (values.is_list)
        values.list = list_to_take_from(call, call->operands[index + 1]);
    Text out = {.arena = &interpreter->scratch};
    for (const char *at = read_text(&values, call->operands[index], UINT64_MAX); *at;) {
        size_t plain = strcspn(at, "%");
        text_add_bytes(&out, at, plain);
        at = at[plain] ? convert(&values, at + plain + 1, &out) : at + plain;
    }
    return out;
}

static int stream_at(const LibraryCall *call, unsigned index) {
    for (int stream = 0; stream < STANDARD_STREAMS; stream++)
        if (native_number(call, index) == call->interpreter->streams[stream])
            return stream;
    STOP_UNDEFINED(call->interpreter, "it passes something other than a stream to @%s", call->callee->name);
}

static void emit(const LibraryCall *call, int stream, const char *bytes, size_t length) {
    const ProgramOptions *options = call->interpreter->options;
    if (stream)
        options->write(options->state, stream, bytes, length);
}

/* The variant is the index of the format. */
static Scalar print(const LibraryCall *call) {
    Text out = format(call, (unsigned)call->variant, &(ReadStrings){0});
    emit(call, call->variant ? stream_at(call, 0) : STANDARD_OUTPUT, text_string(&out), out.length);
    return native_result(call, out.length);
}

static Scalar print_to_string(const LibraryCall *call) {
    ReadStrings strings = {0};
    Text out = format(call, (unsigned)call->variant, &strings);
    uint64_t room = call->variant == 2 ? native_number(call, 1) : UINT64_MAX;
    uint64_t length = out.length < room ? out.length : room - 1;
    for (size_t i = 0; room && i < strings.count; i++)
        library_forbid_overlap(call, call->operands[0], length + 1, strings.items[i].start,
                               strings.items[i].size);
    if (room) {
        library_write_bytes(call->interpreter, call->operands[0], text_string(&out), length);
        library_write_bytes(call->interpreter, pointer_plus(call->operands[0], length), "", 1);
    }
    return native_result(call, out.length);
}

/* In these, the variant says whether the last operand is a stream. */
static Scalar put_string(const LibraryCall *call) {
    const char *string = library_read_string(call->interpreter, call->operands[0], UINT64_MAX);
    string = call->variant ? string : string_format(&call->interpreter->scratch, "%s\n", string);
    emit(call, call->variant ? stream_at(call, 1) : STANDARD_OUTPUT, string, strlen(string));
    return native_result(call, call->variant ? 1 : strlen(string));
}

static Scalar put_character(const LibraryCall *call) {
    char character = (char)native_number(call, 0);
    emit(call, call->variant ? stream_at(call, 1) : STANDARD_OUTPUT, &character, 1);
    return native_result(call, (unsigned char)character);
}

static int read_input(const LibraryCall *call, unsigned stream) {
    const ProgramOptions *options = call->interpreter->options;
    return options->read && (!call->variant || !stream_at(call, stream)) ? options->read(options->state) : -1;
}

static Scalar get_character(const LibraryCall *call) {
    return native_result(call, (uint64_t)read_input(call, 0));
}

static Scalar get_line(const LibraryCall *call) {
    Text line = {.arena = &call->interpreter->scratch};
    for (int byte = 0; byte != '\n' && (int64_t)line.length + 1 < (int)native_number(call, 1) &&
                       (byte = read_input(call, 2)) >= 0;)
        text_add_char(&line, (char)byte);
    if (!line.length && (int)native_number(call, 1) != 1)
        return (Scalar){0};
    library_write_bytes(call->interpreter, call->operands[0], text_string(&line), line.length + 1);
    return call->operands[0];
}

static Scalar put_bytes(const LibraryCall *call) {
    uint64_t size = native_number(call, 1) * native_number(call, 2);
    emit(call, stream_at(call, 3), library_read_bytes(call->interpreter, call->operands[0], size), size);
    return native_result(call, size ? native_number(call, 2) : 0);
}

static Scalar succeed(const LibraryCall *call) {
    return native_result(call, 0);
}

static const LibraryFunction natives[] = {
    {"printf", print, 1, 0},
    {"vprintf", print, 2, 0},
    {"fprintf", print, 2, 1},
    {"vfprintf", print, 3, 1},
    {"sprintf", print_to_string, 2, 1},
    {"vsprintf", print_to_string, 3, 1},
    {"snprintf", print_to_string, 3, 2},
    {"vsnprintf", print_to_string, 4, 2},
    {"puts", put_string, 1, false},
    {"fputs", put_string, 2, true},
    {"putchar", put_character, 1, false},
    {"putc fputc", put_character, 2, true},
    {"fwrite", put_bytes, 4, 0},
    {"getchar", get_character, 0, false},
    {"getc fgetc", get_character, 1, true},
    {"fgets", get_line, 3, true},
    {"fflush setbuf setvbuf", succeed, 0, 0},
};

const Natives natives_of_streams = {natives, COUNT_OF(natives)};
