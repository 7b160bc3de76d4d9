/* Holding a program to !tbaa, noalias and readonly. A load must suit the tag of the store that it reads from.
 * While a function with a noalias argument runs, a byte that is written may be accessed either only through
 * that argument, or never through it. */
#include "ir/aliasing.h"

#include "oracle/interpreter/state.h"

/* The guards that are in force, and that the pointer is based on. */
static uint32_t live_guards(const Interpreter *interpreter, Lineage lineage) {
    uint32_t live = 0;
    for (uint32_t i = 0;
         lineage.guards && i < interpreter->guard_count && interpreter->guards[i].stamp <= lineage.stamp; i++)
        live |= lineage.guards & 1U << i;
    return live;
}

void aliasing_guard(Interpreter *interpreter, Scalar *argument, IrType type, unsigned marks) {
    if (!(marks & (IR_NOALIAS | IR_NO_WRITE)) || type.count)
        return;
    Object *object = argument->poison ? NULL : object_of(interpreter, argument);
    bool is_from_number =
        argument->lineage.guards && !argument->lineage.stamp; /* which it must stay known as */
    if (!object || !object->alive || is_from_number || interpreter->options->ignores_aliasing ||
        interpreter->guard_count == MOST_GUARDS || interpreter->last_stamp == UINT32_MAX)
        return;
    argument->lineage =
        (Lineage){live_guards(interpreter, argument->lineage) | 1U << interpreter->guard_count,
                  ++interpreter->last_stamp};
    interpreter->guards[interpreter->guard_count++] = (Guard){interpreter->last_stamp, object->home, marks};
    object->uses = object->uses ? object->uses : object_shadow(interpreter, object, sizeof(ByteUse));
}

/* `differing` has the guards that just one of the two accesses is based on. */
static void check_guards(Interpreter *interpreter, const Object *object, uint32_t earlier_stamp,
                         uint32_t differing) {
    for (uint32_t i = 0;
         differing && i < interpreter->guard_count && interpreter->guards[i].stamp <= earlier_stamp; i++)
        if (differing >> i & 1 && interpreter->guards[i].home == object->home &&
            interpreter->guards[i].marks & IR_NOALIAS)
            STOP_UNDEFINED(
                interpreter,
                "memory is changed, and is accessed both through a noalias (restrict) argument and in another way");
}

/* What may only be written can be read back. */
static void check_direction(Interpreter *interpreter, uint32_t guards, bool writes) {
    unsigned forbidding = writes ? IR_NO_WRITE : IR_NO_WRITE | IR_NO_READ;
    for (uint32_t i = 0; i < interpreter->guard_count; i++)
        if (guards >> i & 1 && (interpreter->guards[i].marks & forbidding) == forbidding)
            STOP_UNDEFINED(interpreter, writes ? "it writes through a readonly argument"
                                               : "it reads through a readnone argument");
}

static const char *type_name(const IrCase *program, uint16_t tag) {
    IrNode type = program->nodes.items[program->nodes.items[tag - 1].items[1].node - 1];
    return type.count && type.items[0].string ? type.items[0].string : "?";
}

static void check_tags(Interpreter *interpreter, uint16_t stored, uint16_t loaded) {
    uint64_t key = (uint64_t)stored << 16 | loaded;
    if (!stored || stored == loaded || map_get(&interpreter->compatible_tags, key))
        return;
    if (!ir_tags_may_alias(interpreter->program, stored, loaded))
        STOP_UNDEFINED(interpreter,
                       "it loads as \"%s\" what was stored as \"%s\", against !tbaa (strict aliasing)",
                       type_name(interpreter->program, loaded), type_name(interpreter->program, stored));
    map_put(&interpreter->compatible_tags, interpreter->arena, key, interpreter);
}

void aliasing_check(Interpreter *interpreter, Span span, uint64_t size, Lineage lineage, uint16_t tag,
                    bool writes) {
    Object *object = span.object;
    if (writes && tag && !object->tags)
        object->tags = object_shadow(interpreter, object, sizeof *object->tags);
    for (uint64_t i = span.offset; object->tags && (writes || tag) && i < span.offset + size; i++) {
        if (writes)
            object->tags[i] = tag;
        else if (i == span.offset || object->tags[i] != object->tags[i - 1])
            check_tags(interpreter, object->tags[i], tag);
    }
    bool is_from_number = lineage.guards && !lineage.stamp;
    if (!object->uses || !interpreter->guard_count || is_from_number)
        return;
    Lineage now = {live_guards(interpreter, lineage), interpreter->last_stamp};
    check_direction(interpreter, now.guards, writes);
    for (ByteUse *use = object->uses + span.offset; use < object->uses + span.offset + size; use++) {
        uint32_t differing = use->mixed_readers | (use->reader.guards ^ now.guards);
        check_guards(interpreter, object, use->writer.stamp, use->writer.guards ^ now.guards);
        if (writes)
            check_guards(interpreter, object, use->reader.stamp, differing);
        else
            use->mixed_readers = live_guards(interpreter, (Lineage){differing, use->reader.stamp});
        *(writes ? &use->writer : &use->reader) = now;
    }
}

void aliasing_check_invariant(Interpreter *interpreter, Span span, uint64_t size, bool promises) {
    Object *object = span.object;
    if (promises && !object->uses && object->kind != OBJECT_CONSTANT)
        object->uses = object_shadow(interpreter, object, sizeof(ByteUse));
    for (uint64_t i = span.offset; object->uses && i < span.offset + size; i++) {
        ByteUse *use = &object->uses[i];
        if (use->is_invariant && use->invariant_value != object->bytes[i])
            STOP_UNDEFINED(interpreter, "memory that was loaded with !invariant.load has changed");
        use->is_invariant |= promises && !object->undef[i];
        use->invariant_value = object->bytes[i];
    }
}
