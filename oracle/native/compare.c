/* A lane that is certain must be equal. One that depends on a choice goes to the solver if it looks wrong. */
#include "oracle/native/compare.h"

#include "ir/edit.h"
#include "ir/float.h"
#include "ir/print.h"
#include "oracle/native/harness.h"
#include "oracle/native/watch.h"

#include <inttypes.h>

enum { MOST_LOOKS_AT_CHOICES = 3 };

static const double solver_seconds = 0.2;

typedef struct {
    const Executor *executor;
    const IrCase *subject;
    const Expectation *expectation;
    size_t record;
    const uint8_t *input, *expected, *rules, *actual;
    Arena *arena;
} Comparison;

static void turn_to(Comparison *comparison, size_t record, const uint8_t *records) {
    size_t offset = record * comparison->expectation->size;
    comparison->record = record;
    comparison->input = comparison->expectation->inputs + offset;
    comparison->expected = comparison->expectation->outputs + offset;
    comparison->rules = comparison->expectation->rules + offset;
    comparison->actual = records + offset;
}

/* A pointer is told as its distance from the start of the memory. */
static IrBits told_bits(const Comparison *comparison, const uint8_t *record, const RecordSlot *slot,
                        unsigned lane) {
    uint64_t memory = record_memory_address(&comparison->expectation->layout);
    IrBits bits = record_get_lane(record, slot, lane);
    return slot->type.kind == IR_POINTER ? (uint64_t)bits - memory : bits;
}

static const char *lane_in_words(const Comparison *comparison, const uint8_t *record, const RecordSlot *slot,
                                 unsigned lane) {
    Text text = {.arena = comparison->arena};
    IrBits bits = told_bits(comparison, record, slot, lane);
    ByteRule rule =
        record == comparison->expected ? comparison->rules[record_lane_offset(slot, lane)] : BYTE_EXACT;
    if (rule != BYTE_EXACT)
        text_add(&text, rule == BYTE_NAN
                            ? "NaN"
                            : (const char *[]){"poison", "(one of several values)"}[rule == BYTE_CHOSEN]);
    else if (slot->type.kind == IR_FLOAT)
        text_add(&text, ir_float_in_words((uint64_t)bits, slot->type.width, comparison->arena));
    else if (slot->type.kind != IR_POINTER)
        ir_print_constant(&text, ir_with_count(slot->type, 0), &(IrLane){.bits = bits},
                          comparison->executor->release);
    else if (record_get_lane(record, slot, lane))
        text_printf(&text, "@memory + %" PRId64, (int64_t)bits);
    else
        text_add(&text, "null");
    return text_string(&text);
}

static const char *slot_in_words(const Comparison *comparison, const uint8_t *record,
                                 const RecordSlot *slot) {
    Text text = text_of(comparison->arena, slot->type.count ? "<" : "");
    for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++)
        text_printf(&text, "%s%s", lane ? ", " : "", lane_in_words(comparison, record, slot, lane));
    text_add(&text, slot->type.count ? ">" : "");
    return text_string(&text);
}

static Execution went_wrong(const Comparison *comparison, ExecutionOutcome outcome, const RecordPlace *place,
                            const char *what, const char *expected, const char *actual) {
    Arena *arena = comparison->arena;
    const RecordSlots *arguments = &comparison->expectation->layout.arguments;
    Text details = {.arena = arena};
    unsigned lane_count = 0;
    for (IrRef ref = 0; ref < arguments->count; ref++) {
        lane_count += ir_lane_count(arguments->items[ref].type);
        const char *name = ir_value(ir_entry(comparison->subject), ref)->name;
        text_add(&details, ref ? "          " : "input     ");
        ir_print_type(&details, arguments->items[ref].type);
        text_printf(&details, " %%%s = %s\n", name ? name : string_format(arena, "%u", ref),
                    slot_in_words(comparison, comparison->input, &arguments->items[ref]));
    }
    text_printf(&details, "expected  %s\nactual    %s\n", expected, actual);
    return (Execution){outcome,
                       what,
                       text_string(&details),
                       .program = harness_print_program(comparison->subject, comparison->expectation,
                                                        comparison->record, place,
                                                        comparison->executor->release, arena),
                       .arguments = expect_arguments(comparison->expectation, comparison->input, arena),
                       .lane_count = lane_count};
}

static Execution wrong_lane(const Comparison *comparison, RecordPlace place) {
    Arena *arena = comparison->arena;
    const RecordSlot *slot = place.slot;
    const RecordSlots *results = &comparison->expectation->layout.results;
    ByteRule rule = comparison->rules[place.offset];
    const char *part = results->count > 1
                           ? string_format(arena, "member %td of the result", slot - results->items)
                           : "the result";
    /* Each of several lanes may be allowed by itself. */
    const char *what =
        rule == BYTE_CHOSEN
            ? string_format(
                  arena,
                  "In the compiled code, %s is %s, but the source cannot give that, whatever it chooses.",
                  part, slot_in_words(comparison, comparison->actual, slot))
            : string_format(arena, "In the compiled code, %s%s is %s, but it must be %s.",
                            slot->type.count ? string_format(arena, "lane %u of ", place.lane) : "", part,
                            lane_in_words(comparison, comparison->actual, slot, place.lane),
                            lane_in_words(comparison, comparison->expected, slot, place.lane));
    Execution execution = went_wrong(comparison, EXECUTION_WRONG_RESULT, &place, what,
                                     slot_in_words(comparison, comparison->expected, slot),
                                     slot_in_words(comparison, comparison->actual, slot));
    execution.expected =
        rule == BYTE_EXACT
            ? harness_spell_bits(told_bits(comparison, comparison->expected, slot, place.lane), arena)
            : NULL;
    execution.actual = harness_spell_bits(told_bits(comparison, comparison->actual, slot, place.lane), arena);
    return execution;
}

static Execution wrong_byte(const Comparison *comparison, uint32_t offset) {
    Arena *arena = comparison->arena;
    const char *expected = string_format(arena, "0x%02x", comparison->expected[offset]);
    const char *actual = string_format(arena, "0x%02x", comparison->actual[offset]);
    const char *what =
        string_format(arena, "The compiled code leaves %s at @memory + %u, which must hold %s.", actual,
                      offset - comparison->expectation->layout.memory, expected);
    Execution execution = went_wrong(comparison, EXECUTION_WRONG_MEMORY,
                                     &(RecordPlace){.offset = offset, .length = 1}, what, expected, actual);
    execution.expected = harness_spell_bits(comparison->expected[offset], arena);
    execution.actual = harness_spell_bits(comparison->actual[offset], arena);
    return execution;
}

static const char *accesses_in_words(const ExpectedAccess *access, unsigned count, Arena *arena) {
    return string_counted(arena, count, access->writes ? "store" : "load");
}

static Execution wrong_access(const Comparison *comparison, WatchFault fault) {
    Arena *arena = comparison->arena;
    const ExpectedAccess *access = fault.access;
    RecordPlace place = {.offset =
                             record_count_offset(&comparison->expectation->layout,
                                                 fault.part ? fault.part : access->offset, access->writes),
                         .length = fault.part ? 1 : access->size};
    unsigned made = fault.part ? comparison->actual[place.offset] : fault.made;
    const char *bytes = string_format(arena, "%s at @memory + %u",
                                      string_counted(arena, access->size, "byte"), access->offset);
    const char *where = fault.part ? string_format(arena, "at @memory + %u", fault.part) : "of those bytes";
    const char *what = string_format(arena, "The compiled code %s %s of %s.",
                                     fault.part ? "splits an atomic" : "drops a volatile",
                                     access->writes ? "store" : "load", bytes);
    Execution execution =
        went_wrong(comparison, fault.part ? EXECUTION_SPLIT : EXECUTION_DROPPED, &place, what,
                   string_format(arena, "%s %s", accesses_in_words(access, fault.needed, arena), where),
                   accesses_in_words(access, made, arena));
    execution.expected = fault.part ? harness_spell_bits(0, arena) : NULL;
    execution.actual = harness_spell_bits(made, arena);
    return execution;
}

/* Asks whether a function that just returns the result refines the case, with its arguments made
 * constants. */
static bool solver_refutes(const Comparison *comparison, const IrLane *arguments, const IrLane *result) {
    IrCase *source = ir_copy(comparison->expectation->subject, comparison->arena);
    IrFunction *entry = ir_entry(source);
    for (IrRef ref = 0; ref < entry->argument_count; ref++) {
        IrType type = ir_value(entry, ref)->type;
        ir_replace_uses(entry, ref, ir_add_constant(entry, type, arguments));
        arguments += ir_lane_count(type);
    }
    ir_tidy_fully(source);
    IrCase *target = ir_case_new(comparison->arena);
    target->layout = source->layout;
    IrFunction *returns = ir_add_function(target, entry->name, entry->result);
    IrRef constant = ir_add_constant(returns, entry->result, result);
    ir_append(returns, ir_add_block(returns), ir_add_instruction(returns, OP_RET, (IrType){0}, &constant, 1));
    OracleOptions options = {comparison->executor->release, EFFORT_DECIDE, .seconds = solver_seconds,
                             .unroll = {ORACLE_DEFAULT_UNROLL, ORACLE_DEFAULT_UNROLL}};
    Verdict verdict = oracle_check(comparison->executor->oracle, source, target, &options, comparison->arena);
    return verdict.kind == VERDICT_INCORRECT && verdict.witness.mismatch.place == AT_RESULT;
}

static bool no_choice_explains(const Comparison *comparison) {
    const Expectation *expectation = comparison->expectation;
    const RecordSlots *slots = &expectation->layout.results;
    if (expectation->size > expectation->layout.memory)
        return false;
    VEC(IrLane) result = {0};
    for (const RecordSlot *slot = slots->items; slot < slots->items + slots->count; slot++)
        for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++)
            VEC_PUSH(comparison->arena, &result,
                     (IrLane){.bits = record_get_lane(comparison->actual, slot, lane)});
    IrLane *arguments = expect_arguments(expectation, comparison->input, comparison->arena);
    return expect_rules_out(&comparison->executor->oracle->evaluator, expectation->subject,
                            comparison->executor->release, arguments, result.items, comparison->arena) &&
           solver_refutes(comparison, arguments, result.items);
}

/* The first lane that breaks its rule; or else the first that is chosen, and differs from the evaluator's
 * choice. With neither, the place has no slot. */
static RecordPlace find_differing_lane(const Comparison *comparison) {
    const RecordSlots *slots = &comparison->expectation->layout.results;
    RecordPlace chosen = {0};
    for (const RecordSlot *slot = slots->items; slot < slots->items + slots->count; slot++) {
        for (unsigned lane = 0; lane < ir_lane_count(slot->type); lane++) {
            RecordPlace place = {slot, lane, .offset = record_lane_offset(slot, lane)};
            ByteRule rule = comparison->rules[place.offset];
            IrBits actual = record_get_lane(comparison->actual, slot, lane);
            if (rule == BYTE_ANY ||
                (rule == BYTE_NAN ? ir_float_is_nan((uint64_t)actual, slot->type.width)
                                  : actual == record_get_lane(comparison->expected, slot, lane)))
                continue;
            if (rule != BYTE_CHOSEN)
                return place;
            chosen = chosen.slot ? chosen : place;
        }
    }
    return chosen;
}

Execution compare_records(const Executor *executor, const IrCase *subject, const Expectation *expectation,
                          const uint8_t *records, Arena *arena) {
    Comparison comparison = {executor, subject, expectation, .arena = arena};
    unsigned looks_left = MOST_LOOKS_AT_CHOICES;
    for (size_t record = 0; record < expectation->count; record++) {
        turn_to(&comparison, record, records);
        if (((const RecordHeader *)comparison.actual)->lacked_function)
            return (Execution){EXECUTION_NOT_RUN,
                               .summary = "a call of a function that this machine's libraries lack"};
        RecordPlace place = find_differing_lane(&comparison);
        bool is_chosen = comparison.rules[place.offset] == BYTE_CHOSEN;
        if (place.slot && (!is_chosen || (looks_left && no_choice_explains(&comparison))))
            return wrong_lane(&comparison, place);
        looks_left -= is_chosen && looks_left;
        for (uint32_t offset = expectation->layout.memory; offset < expectation->size; offset++)
            if (comparison.actual[offset] != comparison.expected[offset] &&
                comparison.rules[offset] == BYTE_EXACT)
                return wrong_byte(&comparison, offset);
        WatchFault fault = expectation->kind == RECORD_WATCHED
                               ? watch_find_fault(subject, expectation, records)
                               : (WatchFault){0};
        if (fault.access)
            return wrong_access(&comparison, fault);
    }
    return (Execution){EXECUTION_AGREED,
                       .summary = string_format(arena, "the compiled code is right on %s",
                                                string_counted(arena, expectation->count, "input"))};
}

Execution compare_unfinished(const Executor *executor, const IrCase *subject, const Expectation *expectation,
                             size_t record, const ProcessResult *end, Arena *arena) {
    Comparison comparison = {executor, subject, expectation, .arena = arena};
    turn_to(&comparison, record, expectation->inputs);
    bool is_endless = end->end == PROCESS_TIMED_OUT;
    const char *actual = is_endless
                             ? "it runs on and on"
                             : string_format(arena, "it ends with %s", process_describe_end(end, arena));
    const RecordLayout *layout = &expectation->layout;
    const char *guard =
        expectation->kind == RECORD_PLAIN || is_endless
            ? ""
            : string_format(
                  arena, " The source stays below @memory + %u, where a page that cannot be accessed begins.",
                  layout->memory_size);
    return went_wrong(&comparison, is_endless ? EXECUTION_ENDLESS : EXECUTION_TRAPPED, NULL,
                      string_format(arena, "The compiled code must return, but %s.%s", actual, guard),
                      "it returns", actual);
}
