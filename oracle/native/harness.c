/* The harness has one caller for each signature. Narrow integers are passed and returned as whole registers,
 * which gives their unspecified bits to the callee, and leaves few signatures. */
#include "oracle/native/harness.h"

#include "base/hash.h"
#include "compiler/run/batch.h"
#include "ir/edit.h"
#include "ir/print.h"

#include <inttypes.h>

extern const char harness_driver[]; /* driver.ll */
extern const char harness_watch[];  /* watch.ll */

static const char *spelled(IrType type, Arena *arena) {
    Text text = {.arena = arena};
    ir_print_type(&text, type);
    return text_string(&text);
}

/* Makes %name.N from %from.N, by `cast` if their types differ. Returns which of the two holds the value. */
static const char *convert(Text *text, const char *cast, const char *from, size_t number, IrType one,
                           IrType other) {
    const char *value = string_format(text->arena, "%%%s.%zu", from, number);
    if (ir_type_equal(one, other))
        return value;
    text_printf(text, "  %%%s.%zu = %s %s %s to %s\n", cast, number, cast, spelled(one, text->arena), value,
                spelled(other, text->arena));
    return string_format(text->arena, "%%%s.%zu", cast, number);
}

static IrType as_passed(const RecordSlot *slot, unsigned register_width) {
    bool is_widened =
        slot->type.kind == IR_INTEGER && !slot->type.count && slot->type.width <= register_width;
    return is_widened ? ir_integer(register_width) : slot->type;
}

static const char *convention_of(const IrFunction *entry, Arena *arena) {
    return entry->convention ? string_format(arena, "cc%u ", entry->convention) : "";
}

/* The attributes that decide in which registers a vector is passed. */
static const char *target_attributes(const IrFunction *entry) {
    return entry->effects.hints && strstr(entry->effects.hints, " \"") ? strstr(entry->effects.hints, " \"")
                                                                       : "";
}

static void add_call(Text *text, const IrFunction *entry, IrType result, const char *callee,
                     StringList operands) {
    text_printf(text, "  %scall %s%s %s(",
                result.kind == IR_VOID ? "" : "%result.0 = ", convention_of(entry, text->arena),
                spelled(result, text->arena), callee);
    for (size_t i = 0; i < operands.count; i++)
        text_printf(text, "%s%s", i ? ", " : "", operands.items[i]);
    text_add(text, ")\n");
}

/* All but the name. */
static const char *print_caller(const Expectation *expectation, unsigned register_width, Arena *arena) {
    const IrFunction *entry = ir_entry(expectation->subject);
    const RecordLayout *layout = &expectation->layout;
    Text text = {.arena = arena};
    text_printf(&text, "(ptr %%callee, ptr %%record) nounwind%s {\n", target_attributes(entry));
    StringList operands = {0};
    for (size_t i = 0; i < layout->arguments.count; i++) {
        const RecordSlot *slot = &layout->arguments.items[i];
        text_printf(&text, "  %%in.%zu = getelementptr i8, ptr %%record, i64 %u\n", i, slot->offset);
        text_printf(&text, "  %%held.%zu = load %s, ptr %%in.%zu, align 16\n", i,
                    spelled(record_slot_type(slot), arena), i);
        const char *value =
            convert(&text, "trunc", "held", i, record_slot_type(slot), as_passed(slot, register_width));
        VEC_PUSH(arena, &operands,
                 string_format(arena, "%s %s", spelled(as_passed(slot, register_width), arena), value));
    }
    bool has_members = ir_is_aggregate(entry->result);
    IrType result = has_members || !layout->results.count ? entry->result
                                                          : as_passed(layout->results.items, register_width);
    add_call(&text, entry, result, "%callee", operands);
    for (size_t i = 0; i < layout->results.count; i++) {
        const RecordSlot *slot = &layout->results.items[i];
        if (has_members)
            text_printf(&text, "  %%member.%zu = extractvalue %s %%result.0, %zu\n", i,
                        spelled(result, arena), i);
        const char *value = convert(&text, "zext", has_members ? "member" : "result", i,
                                    has_members ? slot->type : result, record_slot_type(slot));
        text_printf(&text, "  %%out.%zu = getelementptr i8, ptr %%record, i64 %u\n", i, slot->offset);
        text_printf(&text, "  store %s %s, ptr %%out.%zu, align 16\n", spelled(record_slot_type(slot), arena),
                    value, i);
    }
    text_add(&text, "  ret void\n}\n");
    return text_string(&text);
}

static bool is_new(Map *written, const char *what, Arena *arena) {
    bool was_missing = !map_get(written, hash_string(what));
    map_put(written, arena, hash_string(what), written);
    return was_missing;
}

static bool is_unknown(const IrFunction *function) {
    return !function->blocks.count && !ir_is_builtin(function);
}

/* Each unknown function is defined, so that its name can never lead to a function of the host. */
static void define_unknown_functions(Text *text, HarnessCase compiled, Map *written) {
    const IrCase *subject = compiled.expectation->subject;
    for (size_t f = 0; f < subject->functions.count; f++) {
        Text name = {.arena = text->arena};
        if (!is_unknown(subject->functions.items[f]))
            continue;
        const char *suffixes[] = {"", batch_suffix(compiled.symbol)};
        for (size_t i = 0; i < COUNT_OF(suffixes); i++, text_clear(&name)) {
            ir_print_name(&name, "@", subject->functions.items[f]->name, suffixes[i]);
            if (is_new(written, text_string(&name), text->arena))
                text_printf(text, "%s = weak alias void (), ptr @ubhunt.nothing\n", text_string(&name));
        }
    }
}

/* It marks the record in hand. It names no symbol, because on PowerPC that takes a register which its callers
 * do not set. */
static void define_stand_in(Text *text) {
    text_printf(
        text,
        "define void @" HARNESS_STAND_IN "() {\n  %%file = inttoptr i64 %" PRIu64
        " to ptr\n  %%done = load volatile i64, ptr %%file\n"
        "  %%place = add i64 %%done, %zu\n  %%mark = getelementptr i8, ptr %%file, i64 %%place\n  store i32 1, ptr %%mark\n  ret void\n}\n",
        RECORDS_ADDRESS, FIRST_RECORD + offsetof(RecordHeader, lacked_function));
}

const char *harness_print(const HarnessCase *cases, size_t count, uint64_t length, unsigned register_width,
                          Arena *arena) {
    Text text = text_of(arena, harness_driver);
    Text table = {.arena = arena};
    Map written = {0};
    bool watches = false;
    define_stand_in(&text);
    text_add(&text, "define void @ubhunt.nothing() {\n  ret void\n}\n");
    for (size_t i = 0; i < count; i++) {
        const char *caller = print_caller(cases[i].expectation, register_width, arena);
        const char *name = string_format(arena, "@ubhunt.call.%" PRIx64, hash_string(caller));
        if (is_new(&written, name, arena))
            text_printf(&text, "define internal void %s%s", name, caller);
        Text callee = {.arena = arena};
        ir_print_name(&callee, "@", cases[i].symbol, "");
        if (is_new(&written, text_string(&callee), arena))
            text_printf(&text, "declare void %s()\n", text_string(&callee));
        watches |= cases[i].expectation->kind == RECORD_WATCHED;
        text_printf(&table, "%s{ ptr, ptr } { ptr %s, ptr %s }", i ? ", " : "", name, text_string(&callee));
        define_unknown_functions(&text, cases[i], &written);
    }
    text_add(&text,
             watches
                 ? harness_watch
                 : "define internal void @ubhunt.watch(ptr %end, i32 %size, ptr %counts) {\n  ret void\n}\n");
    text_printf(&text, "@ubhunt.functions = internal constant [%zu x { ptr, ptr }] [%s]\n", count,
                text_string(&table));
    text_printf(&text, "@ubhunt.address = internal constant i64 %" PRIu64 "\n", RECORDS_ADDRESS);
    text_printf(&text, "@ubhunt.length = internal constant i64 %" PRIu64 "\n", length);
    return text_string(&text);
}

/* The program for people. Its arguments are loaded as volatile, so that nothing is known of them. */
typedef struct {
    const Expectation *expectation;
    const uint8_t *input;
    unsigned release;
    bool is_staged; /* the objects lie where they did in the harness, and not in @memory */
    Text globals, code;
} Program;

static const char *pointer_to(const Program *program, uint64_t address) {
    const RecordLayout *layout = &program->expectation->layout;
    uint64_t offset = address - record_memory_address(layout);
    return !program->is_staged && offset <= program->expectation->size
               ? string_format(program->code.arena, "getelementptr (i8, ptr @memory, i64 %" PRIu64 ")",
                               offset)
               : string_format(program->code.arena, "inttoptr (i64 %" PRId64 " to ptr)", (int64_t)address);
}

static void add_initializer(Program *program, const RecordSlot *slot) {
    RecordSlot whole = *slot;
    whole.type = record_slot_type(slot);
    IrLane *lanes = ARENA_NEW(program->globals.arena, IrLane, ir_lane_count(slot->type));
    for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++) {
        lanes[lane].bits = record_get_lane(program->input, &whole, lane);
        if (slot->type.kind != IR_POINTER)
            continue;
        text_add(&program->globals, !slot->type.count ? "" : lane ? ", ptr " : "<ptr ");
        text_add(&program->globals, pointer_to(program, (uint64_t)lanes[lane].bits));
        text_add(&program->globals, lane + 1 == slot->type.count ? ">" : "");
    }
    if (slot->type.kind != IR_POINTER)
        ir_print_constant(&program->globals, whole.type, lanes, program->release);
}

static const char *add_argument(Program *program, size_t number) {
    Arena *arena = program->code.arena;
    const RecordSlot *slot = &program->expectation->layout.arguments.items[number];
    const char *held = spelled(record_slot_type(slot), arena);
    text_printf(&program->globals, "@input.%zu = global %s ", number, held);
    add_initializer(program, slot);
    text_add_char(&program->globals, '\n');
    text_printf(&program->code, "  %%held.%zu = load volatile %s, ptr @input.%zu\n", number, held, number);
    const char *value = convert(&program->code, "trunc", "held", number, record_slot_type(slot), slot->type);
    const char *extension = slot->marks & IR_SIGNEXT ? " signext" : "";
    return string_format(arena, "%s%s %s", spelled(slot->type, arena),
                         slot->marks & IR_ZEROEXT ? " zeroext" : extension, value);
}

static void add_stage(Program *program) {
    const RecordLayout *layout = &program->expectation->layout;
    Text *code = &program->code;
    text_add(&program->globals,
             "declare ptr @mmap(ptr, i64, i32, i32, i32, i64)\ndeclare i32 @mprotect(ptr, ptr, i32)\n");
    text_add(code, "  ; The function gets a copy of @memory that ends at a page which cannot be accessed.\n");
    text_printf(code, "  call ptr @mmap(ptr %s, i64 %d, i32 0, i32 50, i32 -1, i64 0)\n",
                pointer_to(program, RECORDS_ADDRESS), FIRST_RECORD);
    text_printf(code, "  call i32 @mprotect(ptr %s, ptr inttoptr (i32 %d to ptr), i32 3)\n",
                pointer_to(program, RECORDS_ADDRESS), STAGE_END);
    text_printf(
        code,
        "  br label %%copy\n\ncopy:\n  %%i = phi i64 [ 0, %%entry ], [ %%next, %%copy ]\n"
        "  %%from = getelementptr i8, ptr @memory, i64 %%i\n  %%to = getelementptr i8, ptr %s, i64 %%i\n"
        "  %%byte = load volatile i8, ptr %%from\n  store volatile i8 %%byte, ptr %%to\n  %%next = add i64 %%i, 1\n"
        "  %%is_done = icmp eq i64 %%next, %u\n  br i1 %%is_done, label %%call, label %%copy\n\ncall:\n",
        pointer_to(program, record_memory_address(layout)), layout->memory_size);
}

static bool is_count(const Program *program, const RecordPlace *place) {
    return place && !place->slot && place->offset < program->expectation->layout.memory;
}

static void add_memory(Program *program, const RecordPlace *place) {
    const RecordLayout *layout = &program->expectation->layout;
    if (!layout->memory_size)
        return;
    text_printf(&program->globals, "@memory = global [%u x i8] c\"", layout->memory_size);
    for (uint32_t i = 0; i < layout->memory_size; i++)
        text_printf(&program->globals, "\\%02X", program->input[layout->memory + i]);
    text_printf(&program->globals, "\", align %d\n", RECORD_ALIGNMENT);
    if (program->is_staged)
        add_stage(program);
    if (!is_count(program, place))
        return;
    text_printf(&program->globals, "@counts = global [%u x i8] zeroinitializer\n\n%s\n",
                2 * layout->memory_size, harness_watch);
    text_printf(&program->code, "  call void @ubhunt.watch(ptr %s, i32 %u, ptr @counts)\n",
                pointer_to(program, RECORDS_ADDRESS + STAGE_END), layout->memory_size);
}

static const char *add_sum(Program *program, const RecordPlace *place) {
    const RecordLayout *layout = &program->expectation->layout;
    Text *code = &program->code;
    const char *sum = NULL;
    for (uint32_t i = 0, offset = place->offset; i < place->length; i++, offset++) {
        const char *pointer =
            is_count(program, place)
                ? string_format(code->arena, "getelementptr (i8, ptr @counts, i64 %u)",
                                offset - record_count_offset(layout, 0, false))
                : pointer_to(program, record_memory_address(layout) + offset - layout->memory);
        text_printf(code, "  %%byte.%u = load volatile i8, ptr %s\n", i, pointer);
        if (sum)
            text_printf(code, "  %%sum.%u = add i8 %s, %%byte.%u\n", i, sum, i);
        sum = string_format(code->arena, "%%%s.%u", sum ? "sum" : "byte", i);
    }
    return sum;
}

/* Returns the value that holds the place, and sets its type, which is an integer. */
static const char *select_place(Program *program, IrType result, const RecordPlace *place, IrType *type) {
    Text *code = &program->code;
    Arena *arena = code->arena;
    const RecordLayout *layout = &program->expectation->layout;
    *type = ir_integer(place->slot ? place->slot->type.width : 8);
    if (!place->slot)
        return add_sum(program, place);
    const char *value = "result";
    if (ir_is_aggregate(result)) {
        text_printf(code, "  %%member.0 = extractvalue %s %%result.0, %td\n", spelled(result, arena),
                    place->slot - layout->results.items);
        value = "member";
    }
    if (place->slot->type.count) {
        text_printf(code, "  %%lane.0 = extractelement %s %%%s.0, i64 %u\n",
                    spelled(place->slot->type, arena), value, place->lane);
        value = "lane";
    }
    const char *bits = convert(code, place->slot->type.kind == IR_POINTER ? "ptrtoint" : "bitcast", value, 0,
                               ir_with_count(place->slot->type, 0), *type);
    if (place->slot->type.kind != IR_POINTER)
        return bits;
    text_printf(code, "  %%offset = sub i64 %s, ptrtoint (ptr %s to i64)\n", bits,
                pointer_to(program, record_memory_address(layout)));
    return "%offset";
}

static void add_printing(Program *program, IrType result, const RecordPlace *place) {
    IrType type = ir_integer(64);
    const char *bits = place ? select_place(program, result, place, &type) : "0";
    Text *code = &program->code;
    const char *name = spelled(type, code->arena);
    const char *low = type.width == 64 ? bits : "%low";
    if (type.width != 64)
        text_printf(code, "  %%low = %s %s %s to i64\n", type.width < 64 ? "zext" : "trunc", name, bits);
    if (type.width > 64)
        text_printf(code, "  %%shifted = lshr %s %s, 64\n  %%high = trunc %s %%shifted to i64\n", name, bits,
                    name);
    text_add(&program->globals, "@format = constant [15 x i8] c\"%.0llx%016llx\\0A\\00\"\n");
    text_printf(code, "  %%printed = call i32 (ptr, ...) @printf(ptr @format, i64 %s, i64 %s)\n",
                type.width > 64 ? "%high" : "0", low);
}

const char *harness_spell_bits(IrBits bits, Arena *arena) {
    return string_format(arena, "%.0" PRIx64 "%016" PRIx64, (uint64_t)(bits >> 64), (uint64_t)bits);
}

static IrCase *with_idle_callees(const IrCase *subject, Arena *arena) {
    IrCase *copy = ir_copy(subject, arena);
    for (size_t f = 0; f < copy->functions.count; f++) {
        IrFunction *callee = copy->functions.items[f];
        if (is_unknown(callee))
            ir_append(callee, ir_add_block(callee), ir_add_instruction(callee, OP_RET, (IrType){0}, NULL, 0));
    }
    return copy;
}

const char *harness_print_program(const IrCase *subject, const Expectation *expectation, size_t record,
                                  const RecordPlace *place, unsigned release, Arena *arena) {
    const IrFunction *entry = ir_entry(subject);
    size_t offset = record * expectation->size;
    Program program = {
        expectation,      expectation->inputs + offset,
        release,          expectation->needs_addresses || expectation->kind != RECORD_PLAIN || !place,
        {.arena = arena}, {.arena = arena}};
    StringList operands = {0};
    for (size_t i = 0; i < entry->argument_count; i++)
        VEC_PUSH(arena, &operands, add_argument(&program, i));
    add_memory(&program, place);
    Text callee = {.arena = arena};
    ir_print_name(&callee, "@", entry->name, "");
    add_call(&program.code, entry, entry->result, text_string(&callee), operands);
    add_printing(&program, entry->result, place);
    return string_format(
        arena, "%s\n%s\ndefine i32 @main()%s {\nentry:\n%s  ret i32 0\n}\n\ndeclare i32 @printf(ptr, ...)\n",
        ir_print(with_idle_callees(subject, arena), release, arena), text_string(&program.globals),
        target_attributes(entry), text_string(&program.code));
}
