/* Finding the functions that are modelled, and what the C library does before @main. */
#include "oracle/interpreter/library.h"

#include "oracle/lower/intrinsics.h"

#include <stdlib.h>

const LibraryFunction *library_find(const IrFunction *function, Arena *arena) {
    static const Natives *const registries[] = {&natives_of_runtime, &natives_of_streams, &natives_of_strings,
                                                &natives_of_math};
    const char *name = string_starts_with(function->name, "llvm.")
                           ? string_format(arena, "llvm.%s", intrinsic_stem(function->name, arena))
                           : function->name;
    for (size_t i = 0; i < COUNT_OF(registries); i++)
        for (const LibraryFunction *native = registries[i]->items;
             native < registries[i]->items + registries[i]->count; native++)
            if (string_in_list(name, native->names))
                return native;
    return NULL;
}

static void write_pointer(Interpreter *interpreter, Span span, uint64_t address) {
    span_write(interpreter, span, ir_pointer(&interpreter->program->layout), &(Scalar){.bits = address});
}

static Object *global_object(const Interpreter *interpreter, const IrGlobal *global) {
    return object_of(
        interpreter,
        &(Scalar){.bits = interpreter->global_addresses[global - interpreter->program->globals.items]});
}

static void open_streams(Interpreter *interpreter) {
    static const char *const names[STANDARD_STREAMS] = {"stdin", "stdout", "stderr"};
    for (size_t i = 0; i < STANDARD_STREAMS; i++) {
        Object *stream = object_new(interpreter, OBJECT_EXTERNAL, 0, sizeof(uint64_t));
        stream->name = names[i];
        interpreter->streams[i] = stream->base;
        const IrGlobal *global = ir_find_global(interpreter->program, names[i]);
        Object *variable = global ? global_object(interpreter, global) : NULL;
        if (variable && variable->kind == OBJECT_EXTERNAL) {
            variable->kind = OBJECT_GLOBAL;
            write_pointer(interpreter, (Span){variable, 0}, interpreter->streams[i]);
        }
    }
}

static Scalar make_string_array(Interpreter *interpreter, StringList strings) {
    Scalar array = {.bits = object_new(interpreter, OBJECT_GLOBAL, sizeof(uint64_t) * (strings.count + 1),
                                       sizeof(uint64_t))
                                ->base};
    for (size_t i = 0; i <= strings.count; i++) {
        Scalar string = {
            .bits = i < strings.count
                        ? object_new(interpreter, OBJECT_GLOBAL, strlen(strings.items[i]) + 1, 1)->base
                        : 0};
        if (i < strings.count)
            library_write_bytes(interpreter, string, strings.items[i], strlen(strings.items[i]) + 1);
        write_pointer(interpreter, (Span){object_of(interpreter, &array), sizeof(uint64_t) * i},
                      (uint64_t)string.bits);
    }
    return array;
}

typedef struct {
    uint64_t order; /* its priority, and then its place in the table */
    Scalar function;
} Structor;
typedef VEC(Structor) Structors;

static int compare_structors(const void *one, const void *other) {
    return (((const Structor *)one)->order > ((const Structor *)other)->order) -
           (((const Structor *)one)->order < ((const Structor *)other)->order);
}

/* Each entry of the table has three lanes: a priority, a function and a key. */
static Structors structors_in(Interpreter *interpreter, const char *name) {
    const IrGlobal *table = ir_find_global(interpreter->program, name);
    Structors found = {0};
    for (size_t i = 0; table && i < table->relocations.count; i++) {
        IrRelocation entry = table->relocations.items[i];
        if (entry.lane % 3 == 1)
            VEC_PUSH(interpreter->arena, &found,
                     (Structor){(uint64_t)table->initializer[entry.lane - 1].bits << 32 | entry.lane,
                                {.bits = interpreter->global_addresses[entry.global]}});
    }
    if (found.count)
        qsort(found.items, found.count, sizeof(Structor), compare_structors);
    return found;
}

void library_run_main(Interpreter *interpreter) {
    open_streams(interpreter);
    interpreter->errno_address = object_new(interpreter, OBJECT_GLOBAL, sizeof(int), sizeof(int))->base;
    memory_fill(interpreter, &(Scalar){.bits = interpreter->errno_address}, &(Scalar){0}, sizeof(int));
    Structors destructors = structors_in(interpreter, "llvm.global_dtors");
    for (size_t i = 0; i < destructors.count; i++)
        VEC_PUSH(interpreter->arena, &interpreter->exit_handlers,
                 (ExitHandler){.function = destructors.items[i].function});
    Structors constructors = structors_in(interpreter, "llvm.global_ctors");
    for (size_t i = 0; i < constructors.count; i++)
        call_back(interpreter, &constructors.items[i].function, NULL, 0);
    Scalar operands[] = {{.bits = interpreter->options->arguments.count},
                         make_string_array(interpreter, interpreter->options->arguments),
                         make_string_array(interpreter, (StringList){0})};
    const IrFunction *entry = ir_entry(interpreter->program);
    for (IrRef ref = 0; ref < entry->argument_count; ref++)
        if (ref >= COUNT_OF(operands) || ir_value(entry, ref)->type.count ||
            ir_value(entry, ref)->type.kind != (ref ? IR_POINTER : IR_INTEGER))
            stop_program(interpreter, PROGRAM_UNSUPPORTED, "a @main whose parameters are not those of C");
    Object *function = object_new(interpreter, OBJECT_FUNCTION, 0, 1);
    function->function = 0;
    Scalar code = call_back(interpreter, &(Scalar){.bits = function->base}, operands, entry->argument_count);
    library_exit(interpreter, (int)scalar_defined(interpreter, &code, "the result of @main"));
}
