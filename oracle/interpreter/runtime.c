/* Allocation, exit, variable arguments, sorting, and the intrinsics that serve the same ends. */
#include "oracle/allocators.h"
#include "oracle/interpreter/library.h"

#include <errno.h>

enum { MALLOC_ALIGNMENT = 16 };
enum { PLAIN, ZEROED, ALIGNED };

/* A request that no machine could meet fails, as it would on one. */
static Scalar allocate_bytes(const LibraryCall *call, IrBits size, uint64_t alignment) {
    if (size >> 47 && allocator_family(call->callee->name) != FAMILY_OF_MALLOC)
        stop_program(call->interpreter, PROGRAM_UNSUPPORTED, "the exception that a failing new throws");
    if (size >> 47) {
        library_set_errno(call, ENOMEM);
        return (Scalar){0};
    }
    Object *object = object_new(call->interpreter, OBJECT_HEAP, (uint64_t)size, alignment);
    object->family = (uint8_t)allocator_family(call->callee->name);
    return (Scalar){.bits = object->base};
}

static Scalar allocate(const LibraryCall *call) {
    IrBits size = native_number(call, call->variant != PLAIN) *
                  (IrBits)(call->variant == ZEROED ? native_number(call, 0) : 1);
    uint64_t alignment = call->variant == ALIGNED ? native_number(call, 0) : MALLOC_ALIGNMENT;
    Scalar pointer = ir_count_ones(alignment) == 1 ? allocate_bytes(call, size, alignment) : (Scalar){0};
    if (pointer.bits && call->variant == ZEROED)
        memory_fill(call->interpreter, &pointer, &(Scalar){0}, (uint64_t)size);
    return pointer;
}

static Object *allocation_at(const LibraryCall *call) {
    Object *object = object_of(call->interpreter, call->operands);
    if (!object || object->kind != OBJECT_HEAP || !object->alive || object->base != call->operands->bits)
        STOP_UNDEFINED(call->interpreter, object && object->kind == OBJECT_HEAP && !object->alive
                                              ? "it frees memory twice"
                                              : "it frees what was not allocated");
    if (object->family != allocator_family(call->callee->name))
        STOP_UNDEFINED(call->interpreter, "it gives @%s memory that another kind of allocator made",
                       call->callee->name);
    return object;
}

static Scalar release(const LibraryCall *call) {
    if (native_number(call, 0))
        object_release(call->interpreter, allocation_at(call));
    return (Scalar){0};
}

static Scalar reallocate(const LibraryCall *call) {
    uint64_t size = native_number(call, 1);
    uint64_t old_size = native_number(call, 0) ? allocation_at(call)->size : 0;
    Scalar pointer = allocate_bytes(call, size, MALLOC_ALIGNMENT);
    if (pointer.bits) {
        memory_copy(call->interpreter, &pointer, call->operands, size < old_size ? size : old_size, false);
        release(call);
    }
    return pointer;
}

static Scalar duplicate(const LibraryCall *call) {
    const char *string = library_read_string(call->interpreter, call->operands[0],
                                             call->variant ? native_number(call, 1) : UINT64_MAX);
    Scalar pointer = allocate_bytes(call, strlen(string) + 1, MALLOC_ALIGNMENT);
    library_write_bytes(call->interpreter, pointer, string, strlen(string) + 1);
    return pointer;
}

void library_exit(Interpreter *interpreter, int code) {
    while (interpreter->exit_handlers.count) {
        ExitHandler handler = interpreter->exit_handlers.items[--interpreter->exit_handlers.count];
        call_back(interpreter, &handler.function, &handler.argument, handler.has_argument);
    }
    interpreter->run.code = code & UINT8_MAX;
    stop_program(interpreter, PROGRAM_EXITED, "with code %d", interpreter->run.code);
}

static Scalar exit_program(const LibraryCall *call) {
    call->interpreter->exit_handlers.count *= !call->variant;
    library_exit(call->interpreter, (int)native_number(call, 0));
}

static Scalar abort_program(const LibraryCall *call) {
    if (call->variant)
        stop_program(call->interpreter, PROGRAM_ABORTED, "the assertion `%s` failed",
                     library_read_string(call->interpreter, call->operands[0], UINT64_MAX));
    stop_program(call->interpreter, PROGRAM_ABORTED, "it calls @%s", call->callee->name);
}

static Scalar add_exit_handler(const LibraryCall *call) {
    VEC_PUSH(call->interpreter->arena, &call->interpreter->exit_handlers,
             (ExitHandler){call->operands[0], call->operands[call->variant], call->variant});
    return (Scalar){0};
}

static Scalar nothing(const LibraryCall *call) {
    (void)call;
    return (Scalar){0};
}

static Scalar errno_address(const LibraryCall *call) {
    return (Scalar){.bits = call->interpreter->errno_address};
}

void library_set_errno(const LibraryCall *call, int number) {
    if (number && !call->interpreter->oldest_writable) /* which -fno-math-errno makes a call say */
        library_write_bytes(call->interpreter, errno_address(call), &number, sizeof number);
}

/* The first byte of a C++ guard says whether its static variable has been made. */
static Scalar use_guard(const LibraryCall *call) {
    if (call->variant)
        library_write_bytes(call->interpreter, call->operands[0], "\1", 1);
    return native_result(call, !*library_read_bytes(call->interpreter, call->operands[0], 1));
}

static Scalar draw(const LibraryCall *call) {
    int32_t number = 0;
    if (call->variant)
        srandom_r((unsigned)native_number(call, 0), &call->interpreter->random);
    else
        random_r(&call->interpreter->random, &number);
    return native_result(call, (uint64_t)number);
}

static Scalar save_stack(const LibraryCall *call) {
    return (Scalar){.bits = call->interpreter->locals.count};
}

static Scalar restore_stack(const LibraryCall *call) {
    if (native_number(call, 0) >= current_activation(call->interpreter)->first_local)
        release_locals(call->interpreter, native_number(call, 0));
    return (Scalar){0};
}

/* It is always right to say that the size is not known. */
static Scalar object_size(const LibraryCall *call) {
    return native_result(call, native_number(call, 1) ? 0 : UINT64_MAX);
}

static Scalar load_relative(const LibraryCall *call) {
    uint32_t offset = 0;
    memcpy(&offset,
           library_read_bytes(call->interpreter, pointer_plus(call->operands[0], native_number(call, 1)),
                              sizeof offset),
           sizeof offset);
    if (offset >> RELATIVE_PLACE_BITS >= call->interpreter->program->globals.count)
        stop_program(call->interpreter, PROGRAM_UNSUPPORTED,
                     "llvm.load.relative of what is no table of offsets");
    return (Scalar){.bits = call->interpreter->global_addresses[offset >> RELATIVE_PLACE_BITS] +
                            (offset % (1U << RELATIVE_PLACE_BITS))};
}

static Scalar start_arguments(const LibraryCall *call) {
    arguments_start_list(call->interpreter, call->operands[0]);
    return (Scalar){0};
}

static Scalar copy_arguments(const LibraryCall *call) {
    memory_copy(call->interpreter, &call->operands[0], &call->operands[1],
                arguments_list_size(call->interpreter), false);
    return (Scalar){0};
}

/* The operands of qsort. */
typedef struct {
    Interpreter *interpreter;
    Scalar base, compare, spare;
    uint64_t size;
} Sorting;

/* A merge sort, which like glibc's keeps equal elements in order. */
static void sort_range(const Sorting *sorting, uint64_t first, uint64_t end) {
    if (end - first < 2)
        return;
    uint64_t middle = (first + end) / 2;
    uint64_t next[] = {first, middle};
    sort_range(sorting, first, middle);
    sort_range(sorting, middle, end);
    for (uint64_t i = first; i < end; i++) {
        Scalar pair[] = {pointer_plus(sorting->base, next[0] * sorting->size),
                         pointer_plus(sorting->base, next[1] * sorting->size)};
        bool takes_second = next[0] == middle;
        if (next[0] < middle && next[1] < end)
            takes_second = (int32_t)scalar_defined(
                               sorting->interpreter,
                               (Scalar[]){call_back(sorting->interpreter, &sorting->compare, pair, 2)},
                               "the result of a comparison") > 0;
        memory_copy(sorting->interpreter, (Scalar[]){pointer_plus(sorting->spare, i * sorting->size)},
                    &pair[takes_second], sorting->size, false);
        next[takes_second]++;
    }
    memory_copy(sorting->interpreter, (Scalar[]){pointer_plus(sorting->base, first * sorting->size)},
                (Scalar[]){pointer_plus(sorting->spare, first * sorting->size)},
                (end - first) * sorting->size, false);
}

static Scalar sort(const LibraryCall *call) {
    uint64_t count = native_number(call, 1);
    Sorting sorting = {call->interpreter, call->operands[0], call->operands[3],
                       .size = native_number(call, 2)};
    sorting.spare = allocate_bytes(call, (IrBits)count * sorting.size, MALLOC_ALIGNMENT);
    if (!sorting.spare.bits)
        STOP_UNDEFINED(call->interpreter, "it sorts more than any object holds");
    sort_range(&sorting, 0, sorting.size ? count : 0);
    object_release(call->interpreter, object_of(call->interpreter, &sorting.spare));
    return (Scalar){0};
}

static const LibraryFunction natives[] = {
    {"malloc _Znwm _Znam", allocate, 1, PLAIN},
    {"calloc", allocate, 2, ZEROED},
    {"aligned_alloc memalign", allocate, 2, ALIGNED},
    {"realloc", reallocate, 2, 0},
    {"free _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm", release, 1, 0},
    {"strdup", duplicate, 1, false},
    {"strndup", duplicate, 2, true},
    {"exit", exit_program, 1, false},
    {"_Exit _exit", exit_program, 1, true},
    {"abort llvm.trap llvm.ubsantrap _ZSt9terminatev", abort_program, 0, false},
    {"__assert_fail", abort_program, 1, true},
    {"atexit", add_exit_handler, 1, false},
    {"__cxa_atexit", add_exit_handler, 2, true},
    {"__cxa_guard_acquire", use_guard, 1, false},
    {"__cxa_guard_release", use_guard, 1, true},
    {"__errno_location", errno_address, 0, 0},
    {"rand", draw, 0, false},
    {"srand", draw, 1, true},
    {"qsort", sort, 4, 0},
    {"getenv llvm.va_end llvm.sideeffect llvm.prefetch llvm.invariant.start llvm.invariant.end llvm.fake.use",
     nothing, 0, 0},
    {"llvm.stacksave", save_stack, 0, 0},
    {"llvm.stackrestore", restore_stack, 1, 0},
    {"llvm.objectsize", object_size, 2, 0},
    {"llvm.load.relative", load_relative, 2, 0},
    {"llvm.va_start", start_arguments, 1, 0},
    {"llvm.va_copy", copy_arguments, 2, 0},
};

const Natives natives_of_runtime = {natives, COUNT_OF(natives)};
