/* The interpreter gives the evaluator's result, with its shortcuts and without them. */
#include "compiler/module.h"
#include "gen/grammar.h"
#include "ir/print.h"
#include "oracle/interpreter/interpreter.h"
#include "oracle/native/expect.h"

#include "tests/unit/support.h"

enum { CASES_PER_PROFILE = 400, INPUTS_PER_CASE = 3 };

static bool is_number(IrType type) {
    return type.kind == IR_INTEGER || type.kind == IR_FLOAT;
}

static bool is_comparable(const IrCase *subject) {
    const IrFunction *function = ir_entry(subject);
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        if (!is_number(ir_value(function, ref)->type) || ir_value(function, ref)->type.scalable)
            return false;
    /* The interpreter stops where C leaves abs undefined, and the evaluator goes on with poison. */
    if (ir_find_function(subject, "abs") || ir_find_function(subject, "labs"))
        return false;
    return is_number(function->result) && !function->result.scalable && !subject->globals.count;
}

static const char *type_name(IrType type, Arena *arena) {
    Text text = {.arena = arena};
    ir_print_type(&text, type);
    return text_string(&text);
}

static void add_call(Text *text, const Expectation *expected, const uint8_t *input) {
    const IrFunction *function = ir_entry(expected->subject);
    const IrLane *lanes = expect_arguments(expected, input, text->arena);
    text_printf(text, "%%r = call %s @%s(", type_name(function->result, text->arena), function->name);
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        IrType type = ir_value(function, ref)->type;
        text_printf(text, "%s%s ", ref ? ", " : "", type_name(type, text->arena));
        ir_print_constant(text, type, lanes, IR_DEFAULT_RELEASE);
        lanes += ir_lane_count(type);
    }
    text_add(text, ")\n");
}

/* The case, and a `main` that exits with 1 unless each lane that is certain has its value. */
static Text program_for(const IrCase *subject, const Expectation *expected, size_t record, Arena *arena) {
    const RecordSlot *slot = expected->layout.results.items;
    size_t start = record * expected->size;
    IrType type = ir_entry(subject)->result;
    IrType lane_type = ir_integer(type.width);
    const char *lanes = string_format(arena, "<%u x i%u>", ir_lane_count(type), type.width);
    Text text = text_of(arena, ir_print(subject, IR_DEFAULT_RELEASE, arena));
    text_add(&text, "define i32 @main() {\n");
    add_call(&text, expected, expected->inputs + start);
    text_printf(&text, "%%bits = bitcast %s %%r to %s\n", type_name(type, arena), lanes);
    for (unsigned lane = 0; lane < ir_lane_count(type); lane++) {
        if (expected->rules[start + record_lane_offset(slot, lane)] != BYTE_EXACT)
            continue;
        text_printf(&text, "%%lane%u = extractelement %s %%bits, i32 %u\n", lane, lanes, lane);
        text_printf(&text, "switch i%u %%lane%u, label %%wrong [i%u ", type.width, lane, type.width);
        ir_print_constant(&text, lane_type,
                          &(IrLane){.bits = record_get_lane(expected->outputs + start, slot, lane)},
                          IR_DEFAULT_RELEASE);
        text_printf(&text, ", label %%right%u]\nright%u:\n", lane, lane);
    }
    text_add(&text, "ret i32 0\nwrong:\nret i32 1\n}\n");
    return text;
}

/* False if the interpreter does not model it. */
static bool check_program(const Text *text, bool takes_no_shortcuts, Arena *arena) {
    Error error = {.arena = arena};
    Module *module = module_parse("test", text, &error);
    if (!module)
        fail_msg("%s\n%s", error.message, text->bytes);
    IrCase *program = module_import_program(module, arena, &error);
    module_free(module);
    ProgramOptions options = {IR_DEFAULT_RELEASE, .steps = PROGRAM_DEFAULT_STEPS,
                              .megabytes = PROGRAM_DEFAULT_MEGABYTES,
                              .takes_no_shortcuts = takes_no_shortcuts};
    ProgramRun run =
        program ? interpreter_run(program, &options, arena) : (ProgramRun){.end = PROGRAM_UNSUPPORTED};
    if (run.end != PROGRAM_UNSUPPORTED && (run.end != PROGRAM_EXITED || run.code))
        fail_msg("%s\n%s", run.end == PROGRAM_EXITED ? "another result" : run.why, text->bytes);
    return run.end == PROGRAM_EXITED;
}

static void generated_cases_give_the_evaluators_result(void **state) {
    (void)state;
    Arena lasting = {0};
    Arena arena = {0};
    Evaluator evaluator = {0};
    const Grammar *grammar = gen_grammar(&lasting);
    size_t compared = 0;
    const GenProfile *profile = gen_profiles + 1;
    for (; !gen_profile_is_large(profile); profile++) {
        for (uint64_t number = 0; number < CASES_PER_PROFILE; number++, arena_reset(&arena)) {
            const IrCase *subject = gen_case(grammar, profile, IR_DEFAULT_RELEASE, 1, number, &arena);
            Expectations expected;
            RunPlan plan = {IR_DEFAULT_RELEASE, 1, FIRST_RECORD, .most_strict = RECORD_PLAIN};
            if (!is_comparable(subject) ||
                !expect_runs(&evaluator, subject, plan, &expected, &(Error){.arena = &arena}))
                continue;
            for (size_t record = 0; record < expected.items->count && record < INPUTS_PER_CASE; record++) {
                Text text = program_for(subject, expected.items, record, &arena);
                compared += check_program(&text, false, &arena) && check_program(&text, true, &arena);
            }
        }
    }
    assert_true(compared > CASES_PER_PROFILE * (size_t)(profile - gen_profiles));
    evaluator_free(&evaluator);
    arena_free(&arena);
    arena_free(&lasting);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(generated_cases_give_the_evaluators_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
