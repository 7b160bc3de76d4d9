/* The functions of <string.h> and <ctype.h>, and those that read numbers. The host's do the work, on a copy
 * of the bytes that has been checked. */
#include "oracle/interpreter/library.h"

#include "ir/float.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

static char read_byte(Interpreter *interpreter, Scalar pointer, uint64_t offset, bool may_be_padding) {
    Scalar byte = span_read(memory_check(interpreter, (Scalar[]){pointer_plus(pointer, offset)}, 1, 1, false),
                            ir_integer(8));
    byte.undef = may_be_padding ? 0 : byte.undef;
    return (char)scalar_defined(interpreter, &byte, "a byte that the C library reads");
}

const char *library_read_string(Interpreter *interpreter, Scalar pointer, uint64_t most) {
    Text text = {.arena = &interpreter->scratch};
    for (char byte = 0; text.length < most && (byte = read_byte(interpreter, pointer, text.length, false));)
        text_add_char(&text, byte);
    return text_string(&text);
}

const char *library_read_bytes(Interpreter *interpreter, Scalar pointer, uint64_t size) {
    Text text = {.arena = &interpreter->scratch};
    while (text.length < size)
        text_add_char(&text, read_byte(interpreter, pointer, text.length, true));
    return text_string(&text);
}

void library_write_bytes(Interpreter *interpreter, Scalar pointer, const void *bytes, uint64_t size) {
    memory_fill(interpreter, &pointer, &(Scalar){0}, size);
    const Object *object = object_of(interpreter, &pointer);
    if (size)
        memcpy(object->bytes + ((uint64_t)pointer.bits - object->base), bytes, size);
}

void library_forbid_overlap(const LibraryCall *call, Scalar one, uint64_t size, Scalar other,
                            uint64_t other_size) {
    if (size && other_size && one.bits < other.bits + other_size && other.bits < one.bits + size)
        STOP_UNDEFINED(call->interpreter, "what @%s reads and what it writes overlap", call->callee->name);
}

static const char *string_at(const LibraryCall *call, unsigned index) {
    return library_read_string(call->interpreter, call->operands[index], UINT64_MAX);
}

/* The operand that limits the length, for a variant that has one. */
static uint64_t limit_at(const LibraryCall *call, unsigned index) {
    return call->count > index ? native_number(call, index) : UINT64_MAX;
}

static Scalar measure(const LibraryCall *call) {
    return native_result(
        call, strlen(library_read_string(call->interpreter, call->operands[0], limit_at(call, 1))));
}

/* Only the sign is promised, so another seed gives another size. */
static Scalar compare(const LibraryCall *call) {
    bool ends_at_nul = call->variant;
    uint64_t limit = limit_at(call, 2);
    for (unsigned i = 0; !ends_at_nul && limit && i < 2; i++)
        memory_check(call->interpreter, &call->operands[i], limit, 1, false);
    for (uint64_t i = 0; i < limit; i++) {
        int one = (unsigned char)read_byte(call->interpreter, call->operands[0], i, !ends_at_nul);
        int other = (unsigned char)read_byte(call->interpreter, call->operands[1], i, !ends_at_nul);
        if (one != other || (ends_at_nul && !one))
            return native_result(call, (uint64_t)(int64_t)(one - other) *
                                           (call->interpreter->options->seed ? 2 : 1));
    }
    return native_result(call, 0);
}

enum { COPY, MOVE, COPY_TO_END };

static Scalar copy_bytes(const LibraryCall *call) {
    memory_copy(call->interpreter, &call->operands[0], &call->operands[1], native_number(call, 2),
                call->variant == MOVE);
    return pointer_plus(call->operands[0], call->variant == COPY_TO_END ? native_number(call, 2) : 0);
}

static Scalar fill(const LibraryCall *call) {
    memory_fill(call->interpreter, &call->operands[0], &call->operands[1], native_number(call, 2));
    return call->operands[0];
}

enum { STRING_COPY, STRING_COPY_TO_END, STRING_PADDED, STRING_APPEND };

static Scalar copy_string(const LibraryCall *call) {
    uint64_t limit = limit_at(call, 2);
    uint64_t length = strlen(library_read_string(call->interpreter, call->operands[1], limit));
    Scalar to =
        pointer_plus(call->operands[0], call->variant == STRING_APPEND ? strlen(string_at(call, 0)) : 0);
    library_forbid_overlap(call, to, call->variant == STRING_PADDED ? limit : length + 1, call->operands[1],
                           length + (length < limit));
    memory_copy(call->interpreter, &to, &call->operands[1], length, false);
    to = pointer_plus(to, length);
    memory_fill(call->interpreter, &to, &(Scalar){0}, call->variant == STRING_PADDED ? limit - length : 1);
    return call->variant == STRING_COPY_TO_END ? to : call->operands[0];
}

static Scalar find_byte(const LibraryCall *call) {
    for (uint64_t i = 0; i < native_number(call, 2); i++)
        if (read_byte(call->interpreter, call->operands[0], i, true) == (char)native_number(call, 1))
            return pointer_plus(call->operands[0], i);
    return (Scalar){0};
}

enum { FIRST_CHARACTER, LAST_CHARACTER, SUBSTRING, ANY_OF };

static Scalar find_in_string(const LibraryCall *call) {
    const char *string = string_at(call, 0);
    const char *found =
        call->variant <= LAST_CHARACTER
            ? (call->variant == FIRST_CHARACTER ? strchr : strrchr)(string, (int)native_number(call, 1))
            : (call->variant == SUBSTRING ? strstr : strpbrk)(string, string_at(call, 1));
    return found ? pointer_plus(call->operands[0], (uint64_t)(found - string)) : (Scalar){0};
}

static Scalar span(const LibraryCall *call) {
    return native_result(call, (call->variant ? strspn : strcspn)(string_at(call, 0), string_at(call, 1)));
}

enum { SIGNED_NUMBER, UNSIGNED_NUMBER };

/* atoi and its like have neither the second operand nor the third. */
static Scalar parse_number(const LibraryCall *call) {
    const char *string = string_at(call, 0);
    char *end = (char *)string;
    int base = call->count > 2 ? (int)native_number(call, 2) : 10;
    uint64_t bits = 0;
    errno = 0;
    if (call->callee->result.kind == IR_FLOAT)
        bits = ir_float_bits(call->callee->result.width == 32 ? strtof(string, &end) : strtod(string, &end),
                             call->callee->result.width);
    else
        bits = call->variant == SIGNED_NUMBER ? (uint64_t)strtoll(string, &end, base)
                                              : strtoull(string, &end, base);
    int failure = errno;
    unsigned width = call->callee->result.width;
    if (call->count == 1 && call->callee->result.kind == IR_INTEGER &&
        (failure == ERANGE || ir_signed(bits & ir_all_ones(width), width) != (int64_t)bits))
        STOP_UNDEFINED(call->interpreter, "it gives @%s a number that is out of range", call->callee->name);
    library_set_errno(call, failure);
    IrType pointer = ir_pointer(&call->interpreter->program->layout);
    if (call->count > 1 && native_number(call, 1))
        span_write(call->interpreter,
                   memory_check(call->interpreter, &call->operands[1], sizeof(uint64_t), 1, true), pointer,
                   (Scalar[]){pointer_plus(call->operands[0], (uint64_t)(end - string))});
    return native_result(call, bits);
}

static Scalar classify(const LibraryCall *call) {
    static const struct {
        const char *name;
        int (*run)(int);
    } functions[] = {{"isalnum", isalnum},   {"isalpha", isalpha}, {"isdigit", isdigit}, {"islower", islower},
                     {"isprint", isprint},   {"ispunct", ispunct}, {"isspace", isspace}, {"isupper", isupper},
                     {"isxdigit", isxdigit}, {"tolower", tolower}, {"toupper", toupper}};
    int character = (int)native_number(call, 0);
    if (character < -1 || character > UINT8_MAX)
        STOP_UNDEFINED(call->interpreter, "it passes %d to @%s", character, call->callee->name);
    size_t i = 0;
    while (i + 1 < COUNT_OF(functions) && strcmp(functions[i].name, call->callee->name) != 0)
        i++;
    return native_result(call, (uint64_t)functions[i].run(character));
}

/* glibc's headers turn those functions into lookups, in tables that are indexed from -128 to 255. */
static Scalar character_table(const LibraryCall *call) {
    enum { BELOW_ZERO = 128, ENTRIES = 384 };
    Interpreter *interpreter = call->interpreter;
    uint64_t *holder = &interpreter->character_tables[call->variant];
    if (!*holder) {
        const void *zeros[] = {*__ctype_b_loc(), *__ctype_tolower_loc(), *__ctype_toupper_loc()};
        size_t each = call->variant ? sizeof(int32_t) : sizeof(uint16_t);
        Scalar table = {.bits = object_new(interpreter, OBJECT_GLOBAL, each * ENTRIES, each)->base};
        library_write_bytes(interpreter, table, (const char *)zeros[call->variant] - (each * BELOW_ZERO),
                            each * ENTRIES);
        *holder = object_new(interpreter, OBJECT_GLOBAL, sizeof(uint64_t), sizeof(uint64_t))->base;
        library_write_bytes(interpreter, (Scalar){.bits = *holder},
                            &(uint64_t){(uint64_t)table.bits + (each * BELOW_ZERO)}, sizeof(uint64_t));
    }
    return (Scalar){.bits = *holder};
}

static const LibraryFunction natives[] = {
    {"strlen strnlen", measure, 1, 0},
    {"strcmp strncmp", compare, 2, true},
    {"memcmp bcmp", compare, 3, false},
    {"memcpy llvm.memcpy.inline", copy_bytes, 3, COPY},
    {"memmove", copy_bytes, 3, MOVE},
    {"mempcpy", copy_bytes, 3, COPY_TO_END},
    {"memset llvm.memset.inline", fill, 3, 0},
    {"strcpy", copy_string, 2, STRING_COPY},
    {"stpcpy", copy_string, 2, STRING_COPY_TO_END},
    {"strncpy", copy_string, 3, STRING_PADDED},
    {"strcat strncat", copy_string, 2, STRING_APPEND},
    {"memchr", find_byte, 3, 0},
    {"strchr", find_in_string, 2, FIRST_CHARACTER},
    {"strrchr", find_in_string, 2, LAST_CHARACTER},
    {"strstr", find_in_string, 2, SUBSTRING},
    {"strpbrk", find_in_string, 2, ANY_OF},
    {"strspn", span, 2, true},
    {"strcspn", span, 2, false},
    {"atoi atol atoll atof strtol strtoll strtod strtof __isoc23_strtol __isoc23_strtoll", parse_number, 1,
     SIGNED_NUMBER},
    {"strtoul strtoull __isoc23_strtoul __isoc23_strtoull", parse_number, 1, UNSIGNED_NUMBER},
    {"isalnum isalpha isdigit islower isprint ispunct isspace isupper isxdigit tolower toupper", classify, 1,
     0},
    {"__ctype_b_loc", character_table, 0, 0},
    {"__ctype_tolower_loc", character_table, 0, 1},
    {"__ctype_toupper_loc", character_table, 0, 2},
};

const Natives natives_of_strings = {natives, COUNT_OF(natives)};
