/* The table of objects. A slot rests for a while before it is used again, and then has another home, so that
 * a pointer to its old object is known to dangle. */
#include "oracle/interpreter/state.h"

#include <stdlib.h>

enum { RESTING_SLOTS = 1024, MOST_KEPT_BYTES = 256 };

static const uint64_t middle = (uint64_t)1 << 30;

void hold_bytes(Interpreter *interpreter, uint64_t more) {
    interpreter->bytes_held += more;
    if (interpreter->bytes_held >> 20 >= interpreter->options->megabytes)
        stop_program(interpreter, PROGRAM_OUT_OF_MEMORY, "it needs more than %lu MB",
                     (unsigned long)interpreter->options->megabytes);
}

static void *allocate(Interpreter *interpreter, uint64_t bytes) {
    hold_bytes(interpreter, bytes);
    void *memory = calloc(bytes + 1, 1);
    if (!memory)
        stop_program(interpreter, PROGRAM_OUT_OF_MEMORY, "the machine has no more memory");
    return memory;
}

void *object_shadow(Interpreter *interpreter, const Object *object, size_t each) {
    return allocate(interpreter, object->size * each);
}

static void drop_shadows(Interpreter *interpreter, Object *object) {
    size_t each = (object->marks ? sizeof(ByteMark) : 0) + (object->tags ? sizeof(uint16_t) : 0) +
                  (object->uses ? sizeof(ByteUse) : 0);
    interpreter->bytes_held -= each * object->size;
    free(object->marks);
    free(object->tags);
    free(object->uses);
    object->marks = NULL;
    object->tags = NULL;
    object->uses = NULL;
}

static void drop_bytes(Interpreter *interpreter, Object *object) {
    interpreter->bytes_held -= 2 * object->capacity;
    free(object->bytes);
    object->bytes = NULL;
    object->capacity = 0;
}

static Object *take_slot(Interpreter *interpreter) {
    if (interpreter->free_count > RESTING_SLOTS) {
        Object *object = &interpreter->objects.items[interpreter->first_free];
        interpreter->first_free = object->next_free;
        interpreter->free_count--;
        object->home =
            (object->home & ~((1U << HOME_USE_BITS) - 1)) | ((object->home + 1) % (1U << HOME_USE_BITS));
        return object;
    }
    if (!interpreter->objects.count) /* for null */
        VEC_PUSH(interpreter->arena, &interpreter->objects, (Object){0});
    if (interpreter->objects.count >> (HOME_SLOT_BITS - 1))
        stop_program(interpreter, PROGRAM_OUT_OF_MEMORY, "it has more than %zu objects at once",
                     interpreter->objects.count);
    VEC_PUSH(
        interpreter->arena, &interpreter->objects,
        (Object){.home = ((uint32_t)interpreter->objects.count ^ interpreter->slot_order) << HOME_USE_BITS});
    return &interpreter->objects.items[interpreter->objects.count - 1];
}

void object_make_undef(Interpreter *interpreter, Object *object) {
    drop_shadows(interpreter, object);
    memset(object->bytes, (uint8_t)sample_bits(interpreter), object->size);
    memset(object->undef, UINT8_MAX, object->size);
}

Object *object_new(Interpreter *interpreter, ObjectKind kind, uint64_t size, uint64_t alignment) {
    if (size > middle || alignment > middle)
        stop_program(interpreter, PROGRAM_OUT_OF_MEMORY, "it makes an object of more than 1 GB");
    Object *object = take_slot(interpreter);
    if (size > object->capacity || !object->bytes) {
        drop_bytes(interpreter, object);
        object->bytes = allocate(interpreter, 2 * size);
        object->capacity = size;
    }
    object->undef = object->bytes + object->capacity;
    object->kind = kind;
    object->alive = true;
    object->is_hidden = false;
    object->birth = interpreter->run.steps;
    object->name = NULL;
    object->size = size;
    object->base = ((uint64_t)object->home << 32) + middle +
                   (interpreter->options->seed ? 0 : alignment); /* no more aligned than it must be */
    object_make_undef(interpreter, object);
    return object;
}

void object_release(Interpreter *interpreter, Object *object) {
    uint32_t slot = (uint32_t)(object - interpreter->objects.items);
    object->alive = false;
    drop_shadows(interpreter, object);
    if (object->capacity > MOST_KEPT_BYTES)
        drop_bytes(interpreter, object);
    *(interpreter->free_count++ ? &interpreter->objects.items[interpreter->last_free].next_free
                                : &interpreter->first_free) = slot;
    interpreter->last_free = slot;
}

void objects_free(Interpreter *interpreter) {
    for (size_t i = 0; i < interpreter->objects.count; i++) {
        drop_shadows(interpreter, &interpreter->objects.items[i]);
        drop_bytes(interpreter, &interpreter->objects.items[i]);
    }
}
