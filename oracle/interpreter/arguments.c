/* Variable arguments. Front ends read them by the rules of the target, so they are laid out by those rules:
 * in the place where registers are saved, and then on the stack. Only x86-64 needs registers, because it
 * aligns a struct on the stack that it does not align in them. */
#include "oracle/interpreter/library.h"

enum { SLOT = 8, VECTOR_SLOT = 16, INTEGER_END = 6 * SLOT, REGISTERS_END = INTEGER_END + (8 * VECTOR_SLOT) };

/* A va_list of x86-64. Those of the other targets begin with `stack`, and the zeros after it say that their
 * registers are used up. */
typedef struct {
    uint32_t integer_offset, float_offset;
    uint64_t stack, registers;
} ArgumentList;

static bool is_target(const Interpreter *interpreter, const char *architectures) {
    const char *triple = interpreter->program->triple;
    return string_in_list(string_before((Arena *)&interpreter->scratch, triple, "-"), architectures);
}

static bool has_registers(const Interpreter *interpreter) {
    return !is_target(interpreter, "aarch64 arm64 riscv64");
}

uint64_t arguments_list_size(const Interpreter *interpreter) {
    if (has_registers(interpreter))
        return sizeof(ArgumentList);
    return is_target(interpreter, "riscv64") ? SLOT : 4 * SLOT;
}

ArgumentCursor arguments_begin(const Interpreter *interpreter) {
    return has_registers(interpreter) ? (ArgumentCursor){0, INTEGER_END, REGISTERS_END}
                                      : (ArgumentCursor){INTEGER_END, REGISTERS_END, REGISTERS_END};
}

uint64_t arguments_place(const Interpreter *interpreter, ArgumentCursor *cursor, IrType type,
                         bool is_in_memory) {
    const IrLayout *layout = &interpreter->program->layout;
    uint64_t size = (ir_allocation_size(layout, type) + SLOT - 1) & ~(uint64_t)(SLOT - 1);
    bool is_float = type.kind == IR_FLOAT || ir_is_vector(type);
    uint32_t *offset = is_float ? &cursor->float_offset : &cursor->integer_offset;
    uint32_t step = is_float ? VECTOR_SLOT : (uint32_t)size;
    if (!is_in_memory && !ir_is_aggregate(type) && size <= VECTOR_SLOT &&
        *offset + step <= (is_float ? REGISTERS_END : INTEGER_END))
        return (*offset += step) - step;
    cursor->stack += ir_alignment(layout, type) > SLOT ? cursor->stack % VECTOR_SLOT : 0;
    return (cursor->stack += size) - size;
}

void arguments_start_list(Interpreter *interpreter, Scalar list) {
    const Activation *frame = current_activation(interpreter);
    ArgumentCursor cursor = frame->first_variable_argument;
    ArgumentList contents = {cursor.integer_offset, cursor.float_offset,
                             frame->variable_arguments + cursor.stack, frame->variable_arguments};
    memory_fill(interpreter, &list, &(Scalar){0}, arguments_list_size(interpreter));
    if (has_registers(interpreter))
        library_write_bytes(interpreter, list, &contents, sizeof contents);
    else
        library_write_bytes(interpreter, list, &contents.stack, sizeof contents.stack);
}

Scalar arguments_take(Interpreter *interpreter, Scalar list, IrType type) {
    ArgumentList contents = {INTEGER_END, .float_offset = REGISTERS_END};
    void *part = has_registers(interpreter) ? (void *)&contents : &contents.stack;
    size_t size = has_registers(interpreter) ? sizeof contents : sizeof contents.stack;
    memcpy(part, library_read_bytes(interpreter, list, size), size);
    ArgumentCursor cursor = {contents.integer_offset, contents.float_offset, contents.stack};
    uint64_t place = arguments_place(interpreter, &cursor, type, false);
    Scalar address = {.bits = cursor.stack == contents.stack ? contents.registers + place : place};
    contents = (ArgumentList){cursor.integer_offset, cursor.float_offset, cursor.stack, contents.registers};
    library_write_bytes(interpreter, list, part, size);
    return span_read(memory_check(interpreter, &address, type.width / 8, 1, false), type);
}
