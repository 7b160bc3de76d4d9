/* Values are shown as LLVM writes them, except that floats are decimal and pointers name their object. */
#include "oracle/explain.h"

#include "ir/print.h"
#include "oracle/eval/listing.h"

#include <ctype.h>
#include <inttypes.h>

enum { NOTES_IN_A_SENTENCE = 3, MOST_STORES_KEPT = 3 };

typedef struct {
    const Pair *pair;
    const Witness *witness;
    Arena *arena;
    Side side;           /* whose locals are meant */
    bool knows_no_value; /* that only the target can give, though there is one */
} Explainer;

static const char *object_name(const Explainer *explainer, unsigned object) {
    const Pair *pair = explainer->pair;
    const PairLocal *local = pair_local(pair, explainer->side, object);
    if (object >= OBJECT_FIRST_LOCAL && !local && explainer->pair->has_unknown_calls)
        return "an allocation";
    if (object >= OBJECT_FIRST_LOCAL)
        return local && local->site->name ? string_format(explainer->arena, "%%%s", local->site->name)
                                          : "a local";
    if (object <= pair->globals.count)
        return string_format(explainer->arena, "@%s", pair->globals.items[object - 1].name);
    return string_format(explainer->arena, "object%zu", object - pair->globals.count);
}

static void print_pointer(const Explainer *explainer, Text *text, IrBits pointer) {
    const World *world = &explainer->witness->input.world;
    unsigned object = pointer_object(pointer);
    if (object == OBJECT_NONE || (object >= world->object_count && object < OBJECT_FIRST_LOCAL)) {
        text_add(text, (uint64_t)pointer ? string_format(text->arena, "address 0x%" PRIx64 " of no object",
                                                         (uint64_t)pointer)
                                         : "null");
        return;
    }
    uint64_t base =
        object < OBJECT_FIRST_LOCAL ? world->objects[object].base : (uint64_t)object << LOCAL_SPACING_BITS;
    unsigned width = explainer->pair->sides[SOURCE]->layout.pointer_width;
    int64_t offset = (int64_t)ir_signed(((uint64_t)pointer - base) & ir_all_ones(width), width);
    text_printf(text, "&%s", object_name(explainer, object));
    if (offset)
        text_printf(text, "%+" PRId64, offset);
}

static void print_value(const Explainer *explainer, Text *text, IrType type, const IrLane *lanes) {
    if (type.count || ir_is_aggregate(type)) {
        const char *brackets = type.kind == IR_STRUCT ? "{}" : "[]";
        text_add_char(text, ir_is_vector(type) ? '<' : brackets[0]);
        for (unsigned i = 0; i < type.count; i++) {
            IrType member = ir_member(type, i);
            text_add(text, i ? ", " : "");
            print_value(explainer, text, member, lanes);
            lanes += ir_lane_count(member);
        }
        text_add_char(text, ir_is_vector(type) ? '>' : brackets[1]);
    } else if (lanes->state == LANE_DEFINED && type.kind == IR_POINTER) {
        print_pointer(explainer, text, lanes->bits);
    } else if (lanes->state == LANE_DEFINED && type.kind == IR_FLOAT) {
        text_add(text, ir_float_in_words((uint64_t)lanes->bits, type.width, text->arena));
    } else {
        ir_print_constant(text, type, lanes, IR_DEFAULT_RELEASE);
    }
}

static const char *value_text(const Explainer *explainer, IrType type, const IrLane *lanes) {
    Text text = {.arena = explainer->arena};
    print_value(explainer, &text, type, lanes);
    return text_string(&text);
}

static const char *take(IrPrinter *printer) {
    const char *string = arena_string(printer->text->arena, text_string(printer->text));
    text_clear(printer->text);
    return string;
}

static void explain_object(const Explainer *explainer, unsigned number, Explanation *explanation) {
    const World *world = &explainer->witness->input.world;
    if (number <= explainer->pair->globals.count || number >= world->object_count)
        return;
    WorldObject object = world->objects[number];
    const char *fact = string_format(explainer->arena, "%s has %" PRIu64 " bytes at 0x%" PRIx64 "%s%s",
                                     object_name(explainer, number), object.size, object.base,
                                     object.alive ? "" : ", and has been freed",
                                     object.writable ? "" : ", and is read-only");
    for (size_t i = 0; i < explanation->world.count; i++)
        if (strcmp(explanation->world.items[i], fact) == 0)
            return;
    VEC_PUSH(explainer->arena, &explanation->world, fact);
}

static void explain_inputs(const Explainer *explainer, const bool *irrelevant, Explanation *explanation) {
    const IrFunction *function = ir_entry(explainer->pair->sides[SOURCE]);
    const IrLane *lanes = explainer->witness->input.arguments;
    Text text = {.arena = explainer->arena};
    IrPrinter printer = ir_printer(&text, explainer->pair->release);
    ir_printer_enter(&printer, function);
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        IrType type = ir_value(function, ref)->type;
        ExplainedInput input = {.value = value_text(explainer, type, lanes), .matters = !irrelevant[ref]};
        ir_print_operand(&printer, ref);
        input.name = take(&printer);
        ir_print_type(&text, type);
        input.type = take(&printer);
        for (unsigned lane = 0; lane < ir_lane_count(type); lane++, lanes++)
            if (ir_lane_type(type, lane).kind == IR_POINTER)
                explain_object(explainer, pointer_object(lanes->bits), explanation);
        VEC_PUSH(explainer->arena, &explanation->inputs, input);
    }
}

/* The few bytes that the source uses, as they are when it begins. */
static void explain_contents(const Explainer *explainer, Evaluator *evaluator, Explanation *explanation) {
    enum { FUEL = 1100, MOST_BYTES = 24 };
    const Pair *pair = explainer->pair;
    const Mismatch *mismatch = &explainer->witness->mismatch;
    const World *world = &explainer->witness->input.world;
    Input fitted = explainer->witness->input;
    bool matters = ir_contains(pair->given[SOURCE], OP_LOAD) ||
                   (mismatch->place == AT_MEMORY && mismatch->target.state == LANE_POISON);
    const IrLane **contents = matters && !pair->has_unknown_calls
                                  ? eval_fit_objects(evaluator, pair, &fitted, FUEL, explainer->arena)
                                  : NULL;
    for (unsigned object = OBJECT_NONE + 1; contents && object < world->object_count; object++) {
        WorldObject used = fitted.world.objects[object];
        if (!contents[object] || !used.size || used.size > MOST_BYTES)
            continue;
        Text fact = {.arena = explainer->arena};
        text_printf(&fact, "%s starts with these bytes at offset %" PRIu64 ":",
                    object_name(explainer, object), used.base - world->objects[object].base);
        for (const IrLane *byte = contents[object]; byte < contents[object] + used.size; byte++)
            text_add(&fact, byte->state == LANE_POISON
                                ? " poison"
                                : string_format(fact.arena, " %02x", (unsigned)byte->bits));
        VEC_PUSH(explainer->arena, &explanation->world, text_string(&fact));
    }
}

static const char *step_value(const Explainer *explainer, const TraceStep *step) {
    IrType type = ir_value(step->function, step->ref)->type;
    Text text = {.arena = explainer->arena};
    print_value(explainer, &text, type, step->lanes);
    for (unsigned i = 0; i < step->other_count && i + 1 < TRACE_SAMPLES; i++) {
        text_add(&text, " or ");
        print_value(explainer, &text, type, step->others[i]);
    }
    text_add(&text, step->other_count == TRACE_SAMPLES ? " or ..." : "");
    return text_string(&text);
}

static const char *instruction_text(IrPrinter *printer, const IrFunction *function, IrRef ref) {
    if (printer->function != function)
        ir_printer_enter(printer, function);
    ir_print_instruction(printer, ref);
    const char *whole = take(printer);
    return strchr(whole, '\n') ? string_format(printer->text->arena, "%s ... ]",
                                               string_first_line(printer->text->arena, whole))
                               : whole;
}

static const char *describe_ending(const Explainer *explainer, IrPrinter *printer, const Trace *trace) {
    static const char *const endings[] = {[END_RETURNED] = "returns",
                                          [END_DIVERGED] = "loops for ever",
                                          [END_HALTED] = "stays in a callee that never returns",
                                          [END_UNWOUND] = "unwinds",
                                          [END_GAVE_UP] = "runs on",
                                          [END_NONE] = "",
                                          [END_UNDEFINED] = ""};
    if (trace->ending == END_UNDEFINED && !trace->instruction)
        return string_format(explainer->arena, "has undefined behaviour on entry: %s", trace->why);
    if (trace->ending == END_UNDEFINED)
        return string_format(explainer->arena, "has undefined behaviour at `%s`: %s",
                             instruction_text(printer, trace->function,
                                              (IrRef)(trace->instruction - trace->function->values.items)),
                             trace->why);
    if ((trace->ending == END_UNWOUND || trace->ending == END_HALTED) && trace->instruction &&
        trace->instruction->op == OP_CALL)
        return string_format(explainer->arena, "%s, at `%s`", endings[trace->ending],
                             instruction_text(printer, trace->function,
                                              (IrRef)(trace->instruction - trace->function->values.items)));
    IrType type = ir_entry(explainer->pair->sides[SOURCE])->result;
    if (trace->ending != END_RETURNED || !ir_lane_count(type))
        return endings[trace->ending];
    const Mismatch *mismatch = &explainer->witness->mismatch;
    bool is_open = mismatch->place == AT_RESULT &&
                   (explainer->side == SOURCE ? mismatch->source_is_open : mismatch->target_is_open);
    IrLane *lanes = ARENA_COPY(explainer->arena, IrLane, trace->result, ir_lane_count(type));
    if (is_open && explainer->side == TARGET && !explainer->knows_no_value)
        lanes[mismatch->lane] = mismatch->target;
    if (is_open && explainer->side == TARGET && mismatch->reason == REASON_UNDEF && mismatch->source_is_open)
        return "returns a value that may differ at each use";
    return string_format(explainer->arena, "%s %s", is_open ? "may return" : "returns",
                         value_text(explainer, type, lanes));
}

/* A select makes no poison of its own, and other poison may have steered it. */
static const char *remark_on_origin(const TraceStep *step) {
    const IrValue *value = ir_value(step->function, step->ref);
    bool picks = value->op == OP_SELECT && (ir_has_lane(ir_operand(step->function, value, 1), LANE_POISON) ||
                                            ir_has_lane(ir_operand(step->function, value, 2), LANE_POISON));
    return picks && !value->flags ? "this picks the poison of a constant" : "poison begins here";
}

static ExplainedRun explain_run(const Explainer *explainer) {
    const Trace *trace = &explainer->witness->traces[explainer->side];
    const IrFunction *entry = ir_entry(explainer->pair->sides[explainer->side]);
    Arena *arena = explainer->arena;
    Text text = {.arena = arena};
    IrPrinter printer = ir_printer(&text, explainer->pair->release);
    ExplainedRun run = {0};
    unsigned stores_kept = 0;
    const TraceStep *origin = explainer->side == TARGET ? witness_poison_origin(explainer->witness) : NULL;
    ir_printer_enter(&printer, entry);
    ir_print_label(&printer, 0);
    VEC_PUSH(arena, &run.path, take(&printer));
    for (size_t i = 0; i < trace->steps.count; i++) {
        const TraceStep *step = &trace->steps.items[i];
        if (ir_is_builtin(step->function) &&
            step->depth) /* that is our model of it, and not the user's code */
            continue;
        ExplainedStep line = {.instruction = instruction_text(&printer, step->function, step->ref),
                              .depth = step->depth,
                              .value = step->lanes ? step_value(explainer, step) : NULL,
                              .remark = step == origin ? remark_on_origin(step) : NULL,
                              .is_guilty =
                                  step == origin ||
                                  (witness_stores_differing_byte(explainer->witness, explainer->side, step) &&
                                   stores_kept++ < MOST_STORES_KEPT)};
        if (step->next_block != IR_NONE) {
            ir_print_label(&printer, step->next_block);
            const char *label = take(&printer);
            line.remark = string_format(arena, "goes to %s", label);
            if (!step->depth)
                VEC_PUSH(arena, &run.path, label);
        }
        if (ir_value(step->function, step->ref)->op !=
            OP_INVOKE) /* the call before it has shown the whole instruction */
            VEC_PUSH(arena, &run.steps, line);
    }
    if (trace->cut_short)
        VEC_PUSH(arena, &run.steps, (ExplainedStep){.instruction = "..."});
    run.path.count = entry->blocks.count > 1 ? run.path.count : 0;
    run.outcome = describe_ending(explainer, &printer, trace);
    return run;
}

/* "lane 1 of the result", "argument 2 of call 1 (of @use)", "byte 4 of @g". */
static const char *describe_place(const Explainer *explainer) {
    const Mismatch *mismatch = &explainer->witness->mismatch;
    Arena *arena = explainer->arena;
    const char *call = mismatch->call_number ? string_format(arena, "call %u (of @%s)", mismatch->call_number,
                                                             mismatch->callees[SOURCE])
                                             : NULL;
    if (mismatch->place == AT_MEMORY)
        return string_format(arena, "byte %" PRIu64 " of %s %s%s", mismatch->offset,
                             object_name(explainer, mismatch->object), call ? "at " : "at the end",
                             call ? call : "");
    if (mismatch->place == AT_OPERAND)
        return string_format(arena, "argument %u of %s", mismatch->operand + 1, call);
    if (ir_lane_count(ir_entry(explainer->pair->sides[SOURCE])->result) == 1)
        return "the result";
    return string_format(arena, "lane %u of the result", mismatch->lane);
}

static const char *mismatched_value(const Explainer *explainer, IrLane lane) {
    const Mismatch *mismatch = &explainer->witness->mismatch;
    if (mismatch->place != AT_MEMORY || lane.state != LANE_DEFINED)
        return value_text(explainer, mismatch->type, &lane);
    unsigned object = pointer_object(lane.bits);
    return string_format(explainer->arena, "0x%02x%s%s", (unsigned)(uint8_t)lane.bits,
                         object ? ", part of a pointer into " : "",
                         object ? object_name(explainer, object) : "");
}

static const char *describe_call(Arena *arena, const char *callee) {
    return callee ? string_format(arena, "calls @%s", callee) : "makes no more calls";
}

static void describe_mismatch(const Explainer *explainer, const Explanation *explanation, Text *text) {
    const Mismatch *mismatch = &explainer->witness->mismatch;
    bool of_values = mismatch->place != AT_ENDING && mismatch->place != AT_CALL &&
                     mismatch->place != AT_NEW_STORE && mismatch->place != AT_ATOMIC;
    const char *source = of_values ? mismatched_value(explainer, mismatch->source) : "";
    const char *target = of_values ? mismatched_value(explainer, mismatch->target) : "";
    if (mismatch->place == AT_ENDING ||
        (mismatch->place == AT_RESULT && !mismatch->source_is_open && !mismatch->target_is_open))
        text_printf(text, "the source %s, but the target %s", explanation->runs[SOURCE].outcome,
                    explanation->runs[TARGET].outcome);
    else if (mismatch->place == AT_CALL)
        text_printf(text, "%sthe source %s, but the target %s",
                    mismatch->call_number > 1
                        ? string_format(text->arena, "after %s ",
                                        string_counted(text->arena, mismatch->call_number - 1, "equal call"))
                        : "",
                    describe_call(text->arena, mismatch->callees[SOURCE]),
                    describe_call(text->arena, mismatch->callees[TARGET]));
    else if (mismatch->place == AT_NEW_STORE)
        text_printf(text,
                    "the target stores to byte %" PRIu64
                    " of %s, which the source never writes; that races with any other thread that uses it",
                    mismatch->offset, object_name(explainer, mismatch->object));
    else if (mismatch->place == AT_ATOMIC)
        text_printf(text,
                    "the source has an atomic access at byte %" PRIu64
                    " of %s, which the target splits or weakens; another thread can tell",
                    mismatch->offset, object_name(explainer, mismatch->object));
    else if (mismatch->reason == REASON_UNDEF && mismatch->source_is_open)
        text_printf(
            text,
            "%s is one fixed value in the source, but in the target it can be %s at one use and %s at another",
            describe_place(explainer), mismatched_value(explainer, mismatch->other_target), target);
    else if (explainer->knows_no_value)
        text_add(text,
                 "the target can do something that the source cannot, whatever is chosen for undef there");
    else if (mismatch->source_is_open)
        text_printf(text, "%s can be %s in the target, but never in the source", describe_place(explainer),
                    target);
    else
        text_printf(text, "%s is %s in the source, but %s %s in the target", describe_place(explainer),
                    source, mismatch->target_is_open ? "can be" : "is", target);
}

static const char *compose_sentence(const Explainer *explainer, const Explanation *explanation) {
    Text text = {.arena = explainer->arena};
    for (size_t i = 0; i < explanation->inputs.count; i++)
        if (explanation->inputs.items[i].matters)
            text_printf(&text, "%s%s = %s", text.length ? ", " : "With ", explanation->inputs.items[i].name,
                        explanation->inputs.items[i].value);
    if (explainer->pair->vscale)
        text_printf(&text, "%svscale = %u", text.length ? ", " : "With ", explainer->pair->vscale);
    const StringList *notes = &explainer->witness->traces[SOURCE].notes;
    for (size_t i = 0; i < notes->count && i < NOTES_IN_A_SENTENCE; i++)
        text_printf(&text, "%s %s", text.length ? ", and if" : "If", notes->items[i]);
    text_add(&text, text.length ? ", " : "");
    describe_mismatch(explainer, explanation, &text);
    text_add_char(&text, '.');
    text.bytes[0] = (char)toupper((unsigned char)text.bytes[0]);
    return text_string(&text);
}

/* The evaluator sees only some of the values that undef can give the source, so the one that it has missed
 * may be possible after all. False if no value is known to be impossible. */
static bool settle_open_value(Verdict *verdict, Arena *arena) {
    Mismatch *mismatch = &verdict->witness.mismatch;
    if (!mismatch->source_is_open || !verdict->witness.traces[SOURCE].met_undef ||
        mismatch->reason == REASON_UNDEF || mismatch->target.state == LANE_POISON)
        return true;
    return mismatch->place == AT_RESULT && listing_find_excess(verdict->pair, &verdict->witness.input,
                                                               &mismatch->lane, &mismatch->target, arena);
}

Explanation oracle_explain(Oracle *oracle, Verdict *verdict, const OracleOptions *options, Arena *arena) {
    const bool *irrelevant = oracle_simplify(oracle, verdict, options, arena);
    Explainer explainer = {verdict->pair, &verdict->witness, arena, SOURCE,
                           !settle_open_value(verdict, arena)};
    Explanation explanation = {0};
    explain_inputs(&explainer, irrelevant, &explanation);
    explain_contents(&explainer, &oracle->evaluator, &explanation);
    if (verdict->pair->vscale)
        VEC_PUSH(arena, &explanation.world, string_format(arena, "vscale is %u", verdict->pair->vscale));
    for (size_t i = 0; i < verdict->witness.traces[SOURCE].notes.count; i++)
        VEC_PUSH(arena, &explanation.world, verdict->witness.traces[SOURCE].notes.items[i]);
    for (Side side = SIDES; side--;) {
        explainer.side = side;
        explanation.runs[side] = explain_run(&explainer);
    }
    explanation.sentence = compose_sentence(&explainer, &explanation);
    return explanation;
}

static void print_run(const ExplainedRun *run, const char *title, size_t most_steps, Text *text) {
    enum { WIDEST = 64 };
    int width = 0;
    for (size_t i = 0; i < run->steps.count; i++) {
        int length = (int)(strlen(run->steps.items[i].instruction) + (2 * (size_t)run->steps.items[i].depth));
        width = length > width && length <= WIDEST ? length : width;
    }
    text_printf(text, "  %s\n", title);
    for (size_t i = 0, skipped = 0; i < run->steps.count; i++) {
        const ExplainedStep *step = &run->steps.items[i];
        if (run->steps.count > most_steps && i >= most_steps / 3 &&
            i <= run->steps.count - most_steps + (most_steps / 3) && !step->is_guilty) {
            skipped++;
            continue;
        }
        if (skipped)
            text_printf(text, "    ... %s ...\n", string_counted(text->arena, skipped, "more step"));
        skipped = 0;
        int indent = 2 * (int)step->depth;
        text_printf(text, "    %*s%-*s", indent, "",
                    (step->value || step->remark) && width > indent ? width - indent : 0, step->instruction);
        if (step->value)
            text_printf(text, "  ; %s", step->value);
        if (step->remark)
            text_printf(text, step->value ? "  <- %s" : "  ; %s", step->remark);
        text_add_char(text, '\n');
    }
    text_printf(text, "    => %s\n", run->outcome);
}

void explanation_print(const Explanation *explanation, size_t most_steps, Text *text) {
    if (explanation->inputs.count || explanation->world.count)
        text_add(text, "  input\n");
    for (size_t i = 0; i < explanation->inputs.count; i++) {
        const ExplainedInput *input = &explanation->inputs.items[i];
        text_printf(text, "    %s %s = %s%s\n", input->type, input->name, input->value,
                    input->matters ? "" : "  (does not matter)");
    }
    for (size_t i = 0; i < explanation->world.count; i++)
        text_printf(text, "    %s\n", explanation->world.items[i]);
    print_run(&explanation->runs[SOURCE], "source", most_steps, text);
    print_run(&explanation->runs[TARGET], "target", most_steps, text);
}
