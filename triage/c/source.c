/* Each array ends where a page begins that cannot be accessed, so that a read past its end is a crash. The C
 * library is declared by hand, because the headers of another target may not be installed. */
#include "triage/c/source.h"

#include "triage/c/accesses.h"
#include "triage/c/translate.h"

#include <inttypes.h>

enum { ELEMENTS_ON_A_LINE = 8 };

/* 64 KB is a whole number of pages on every target. */
static const char allocator[] =
    "void *aligned_alloc(unsigned long, unsigned long);\n"
    "void *mmap(void *, unsigned long, int, int, int, long);\n"
    "int mprotect(void *, unsigned long, int);\n\n"
    "/* Zeroed memory that ends at a page which cannot be accessed. */\n"
    "static void *allocate(unsigned long size) {\n"
    "#ifdef " C_WITHOUT_GUARD_PAGES "\n"
    "  return __builtin_memset(aligned_alloc((size | 128) & -(size | 128), size), 0, size);\n"
    "#else\n"
    "  char *start = mmap(0, 2 << 16, 3 /* PROT_READ | PROT_WRITE */, 0x22 /* MAP_PRIVATE | MAP_ANONYMOUS */, -1, 0);\n"
    "  mprotect(start + (1 << 16), 1 << 16, 0 /* PROT_NONE */);\n"
    "  return start + (1 << 16) - size;\n"
    "#endif\n"
    "}\n\n";

/* An object as main sees it. Its ends are rounded, so that it stays aligned wherever it is put. */
typedef struct {
    CObject object;
    const char *name;
    IrType element;
    uint64_t element_size, start, length;
} Array;

typedef struct {
    Text text;
    CTypes types;
    const IrCase *subject;
    const CInput *input;
    VEC(Array) arrays;
} Main;

static bool points_into(IrLane pointer, const CObject *object) {
    return (uint64_t)pointer.bits - object->base <= object->size;
}

static void lay_out(Main *main, const CObject *object) {
    const IrFunction *entry = ir_entry(main->subject);
    const IrLane *lanes = main->input->arguments;
    CAccesses accesses = {.alignment = 1};
    for (IrRef ref = 0; ref < entry->argument_count; lanes += ir_lane_count(ir_value(entry, ref++)->type))
        if (ir_value(entry, ref)->type.kind == IR_POINTER && points_into(*lanes, object) && !object->global)
            c_add_accesses(&accesses, entry, ref, main->text.arena);
    bool has_one_type =
        !accesses.are_mixed && (accesses.type.kind == IR_INTEGER || accesses.type.kind == IR_FLOAT);
    main->types.mixes_types |= accesses.type.kind && (!has_one_type || accesses.type.count);
    Array array = {*object, string_format(main->text.arena, "a%zu", main->arrays.count),
                   has_one_type ? ir_with_count(accesses.type, 0) : ir_integer(8),
                   .start = object->base & -accesses.alignment};
    array.element_size = array.element.width / 8U;
    array.length =
        (((object->base + object->size + accesses.alignment - 1) & -accesses.alignment) - array.start) /
        array.element_size;
    VEC_PUSH(main->text.arena, &main->arrays, array);
}

/* Only the elements that are not zero are set. */
static void add_contents(Main *main, const Array *array) {
    unsigned written = 0;
    for (uint64_t index = 0; index < array->length; index++) {
        IrLane lane = {0};
        for (uint64_t byte = array->element_size; byte--;) {
            uint64_t offset = array->start + (index * array->element_size) + byte - array->object.base;
            lane.bits = lane.bits << 8 | (offset < array->object.size ? array->object.bytes[offset].bits : 0);
        }
        if (!lane.bits)
            continue;
        text_add(&main->text, written && written % ELEMENTS_ON_A_LINE == 0 ? "\n" : "");
        text_printf(&main->text, "%s%s[%" PRIu64 "] = %s;", written++ % ELEMENTS_ON_A_LINE ? " " : "  ",
                    array->name, index, c_initializer(&main->types, array->element, &lane));
    }
    text_add(&main->text, written ? "\n" : "");
}

static bool is_constant(const Array *array) {
    return array->object.global && array->object.global->constant;
}

static void add_array(Main *main, const Array *array) {
    text_printf(&main->text, "  %s *%s = ", c_type_in_memory(&main->types, array->element), array->name);
    if (array->object.global)
        text_printf(&main->text, "(void *)&g%td;\n",
                    ir_find_global(main->subject, array->object.global->name) - main->subject->globals.items);
    else
        text_printf(&main->text, "allocate(%" PRIu64 " * sizeof *%s);\n", array->length, array->name);
    if (!is_constant(array))
        add_contents(main, array);
}

static const char *pointer_argument(const Main *main, IrLane pointer) {
    Arena *arena = main->text.arena;
    for (const Array *array = main->arrays.items; array < main->arrays.items + main->arrays.count; array++) {
        uint64_t offset = (uint64_t)pointer.bits - array->start;
        if (!points_into(pointer, &array->object))
            continue;
        if (offset % array->element_size)
            return string_format(arena, "(char *)%s + %" PRIu64, array->name, offset);
        return offset ? string_format(arena, "%s + %" PRIu64, array->name, offset / array->element_size)
                      : array->name;
    }
    return "0";
}

static void add_call(Main *main) {
    const IrFunction *entry = ir_entry(main->subject);
    const IrLane *lanes = main->input->arguments;
    text_add(&main->text, "  ");
    if (entry->result.kind != IR_VOID)
        text_printf(&main->text, "%s result = ", c_type(&main->types, entry->result, false));
    text_add(&main->text, "f(");
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        IrType type = ir_value(entry, ref)->type;
        text_printf(&main->text, "%s%s", ref ? ", " : "",
                    type.kind == IR_POINTER ? pointer_argument(main, *lanes)
                                            : c_literal(&main->types, type, lanes, false));
        lanes += ir_lane_count(type);
    }
    text_add(&main->text, ");\n");
    c_add_print(&main->text, entry->result, "result");
}

static bool writes_memory(const IrCase *subject) {
    return ir_contains(subject, OP_STORE) || ir_contains(subject, OP_MEMSET) ||
           ir_contains(subject, OP_MEMCPY) || ir_contains(subject, OP_MEMMOVE);
}

static void add_main(Main *main) {
    const Array *end = main->arrays.items + main->arrays.count;
    text_add(&main->text, "int main(void) {\n");
    for (const Array *array = main->arrays.items; array < end; array++)
        add_array(main, array);
    add_call(main);
    for (const Array *array = main->arrays.items; writes_memory(main->subject) && array < end; array++) {
        if (is_constant(array))
            continue;
        text_printf(&main->text, "  for (int i = 0; i < %" PRIu64 "; i++)\n  ", array->length);
        c_add_print(&main->text, array->element, string_format(main->text.arena, "%s[i]", array->name));
    }
    text_add(&main->text, "}\n");
}

static void add_globals(Main *main) {
    for (size_t i = 0; i < main->subject->globals.count; i++) {
        const IrGlobal *global = &main->subject->globals.items[i];
        text_printf(&main->text, "%s %sg%zu%s%s;\n", c_type_in_memory(&main->types, global->type),
                    global->constant ? "const " : "", i, global->constant ? " = " : "",
                    global->constant ? c_initializer(&main->types, global->type, global->initializer) : "");
    }
    text_add(&main->text, main->subject->globals.count ? "\n" : "");
}

const char *c_source(const IrCase *restricted, const CInput *input, Arena *arena) {
    /* A local or a global has a type of its own, which need not be the one that it is accessed as. */
    Main main = {
        {.arena = arena},
        {{.arena = arena}, .mixes_types = restricted->globals.count || ir_contains(restricted, OP_ALLOCA)},
        restricted,
        .input = input};
    for (size_t i = 0; input && i < input->objects.count; i++)
        lay_out(&main, &input->objects.items[i]);
    add_globals(&main);
    c_add_functions(&main.text, &main.types, restricted);
    if (input)
        add_main(&main);
    const char *code = text_string(&main.text);
    Text program = text_of(arena, strstr(code, "printf(") ? "int printf(const char *, ...);\n" : "");
    text_printf(&program, "%s%s%s", text_string(&main.types.definitions),
                program.length || main.types.definitions.length ? "\n" : "",
                strstr(code, "allocate(") ? allocator : "");
    text_add(&program, code);
    return text_string(&program);
}
