/* The constructs that call an unknown function, or one of the case's own. */
#include "gen/generator.h"
#include "ir/release.h"

enum { WITH_MANY_ARGUMENTS = 5, WITH_MANY_ARGUMENTS_FOR_MACHINE = 80, AS_TAIL_CALL = 40 }; /* percent */
enum { FAST_CONVENTION = 8 };

IrRef gen_emit_call(Generator *generator, const IrFunction *callee, const IrRef *operands, unsigned count) {
    IrRef call = gen_emit(generator, OP_CALL, callee->result, operands, count);
    while (ir_callee(generator->function, ir_value(generator->function, call)) != callee)
        ir_value(generator->function, call)->immediate++;
    return call;
}

IrRef gen_call_use(Generator *generator, IrRef operand) {
    IrCase *owner = generator->function->owner;
    IrType type = gen_type_of(generator, operand);
    Text name =
        text_of(owner->arena, type.count ? string_format(owner->arena, "use.v%u.", type.count) : "use.");
    ir_print_type(&name, ir_with_count(type, 0));
    IrFunction *callee = ir_find_function(owner, text_string(&name));
    if (!callee)
        ir_add_argument(callee = ir_add_function(owner, text_string(&name), (IrType){0}), type);
    return gen_emit_call(generator, callee, &operand, 1);
}

/* (escape rest): an unknown function gets some pointer. */
IrRef gen_escape(Generator *generator, const Pattern *pattern, IrType type) {
    gen_call_use(generator, gen_old_pointer(generator));
    return gen_last_operand(generator, pattern, type);
}

/* (use x rest): it gets x. */
IrRef gen_use(Generator *generator, const Pattern *pattern, IrType type) {
    gen_call_use(generator, gen_operand(generator, pattern, 0, type));
    return gen_last_operand(generator, pattern, type);
}

/* (try x y): it gets x, which is the result. If it throws, y is made, and is the result unless the exception
 * goes on. */
IrRef gen_try(Generator *generator, const Pattern *pattern, IrType type) {
    IrFunction *function = generator->function;
    IrRef values[2] = {gen_operand(generator, pattern, 0, type)};
    uint32_t ends[2] = {generator->block};
    uint32_t successors[] = {ir_add_block(function), ir_add_block(function)};
    IrRef call = gen_call_use(generator, values[0]);
    ir_value(function, call)->flags |= IR_INVOKED;
    ir_set_links(function, gen_emit(generator, OP_INVOKE, (IrType){0}, NULL, 0), successors, 2);
    function->personality = function->personality ? function->personality : "__gxx_personality_v0";

    Checkpoint checkpoint = gen_checkpoint(generator);
    generator->block = successors[1];
    const IrType members[] = {gen_pointer_type(generator), ir_integer(32)};
    IrRef exception = gen_emit(generator, OP_LANDINGPAD,
                               (IrType){.kind = IR_STRUCT,
                                        .count = 2,
                                        .members = ARENA_COPY(function->owner->arena, IrType, members, 2)},
                               NULL, 0);
    ir_value(function, exception)->flags = IR_CLEANUP;
    values[1] = gen_in_arm(generator, &pattern->operands.items[1], type);
    ends[1] = generator->block;
    if (gen_chance(generator, 50))
        GEN_EMIT(generator, OP_RESUME, (IrType){0}, exception);
    else
        gen_jump(generator, successors[0]);
    gen_forget_since(generator, checkpoint);
    generator->block = successors[0];
    return gen_phi(generator, type, values, ends, 2);
}

/* More than any target has registers for. The body draws its operands from them. */
static void add_many_arguments(Generator *generator, IrType usual) {
    enum { LEAST = 7, MORE = 8 };
    for (unsigned left = LEAST + gen_below(generator, MORE); left; left--) {
        IrType type = gen_chance(generator, 70) ? usual : ir_integer(8U << gen_below(generator, 5));
        IrRef argument = ir_add_argument(generator->function, type);
        if (type.kind != IR_POINTER)
            VEC_PUSH(generator->function->owner->arena, &generator->arguments, argument);
    }
}

static IrFunction *make_helper(Generator *generator, const Pattern *body, IrType type) {
    IrCase *owner = generator->function->owner;
    const char *name = "helper";
    for (unsigned number = 1; ir_find_function(owner, name); number++)
        name = string_format(owner->arena, "helper%u", number);
    Generator inner = {generator->grammar,
                       generator->profile,
                       generator->release,
                       {rng_next(&generator->rng)},
                       ir_add_function(owner, name, type),
                       .integer = generator->integer,
                       .floating = generator->floating,
                       .lanes = generator->lanes,
                       .budget = generator->budget,
                       .scope = &(Scope){0},
                       .is_helper = true};
    inner.function->internal = gen_chance(generator, 85);
    if (gen_chance(generator, generator->profile->shapes == SHAPES_LEGAL ? WITH_MANY_ARGUMENTS_FOR_MACHINE
                                                                         : WITH_MANY_ARGUMENTS))
        add_many_arguments(&inner, type);
    inner.function->convention = inner.function->internal && gen_chance(generator, 20) ? FAST_CONVENTION : 0;
    gen_fill_function(&inner, body, type);
    generator->budget = inner.budget;
    if (gen_chance(generator, 30)) /* one that nothing uses */
        ir_add_argument(inner.function, generator->integer);
    return inner.function;
}

static IrRef call_helper(Generator *generator, const IrFunction *helper) {
    IrRefs operands = {0};
    bool passes_pointer = false;
    for (const IrValue *parameter = helper->values.items;
         parameter < helper->values.items + helper->values.count; parameter++) {
        if (parameter->op != OP_ARGUMENT)
            continue;
        IrRef operand = IR_NONE;
        if (ir_is_aggregate(parameter->type))
            operand = ir_add_argument(generator->function, parameter->type);
        else
            operand = gen_chance(generator, 40) ? gen_any_constant(generator, parameter->type)
                                                : gen_value(generator, parameter->type);
        VEC_PUSH(helper->owner->arena, &operands, operand);
        passes_pointer |= ir_type_contains(parameter->type, IR_POINTER);
    }
    IrRef call = gen_emit_call(generator, helper, operands.items, (unsigned)operands.count);
    ir_value(generator->function, call)->flags |=
        !passes_pointer && gen_chance(generator, AS_TAIL_CALL) ? IR_TAIL : 0;
    IrAttributes promise = {.marks = gen_chance(generator, 10) ? IR_NOUNDEF : 0};
    gen_add_value_promise(generator, &promise, helper->result, 20);
    if (promise.marks || promise.excluded_classes)
        *ir_edit_attributes(generator->function, call) = promise;
    return call;
}

/* (helper body rest): a new function with that body is called twice. Within the rest, the results are `g` and
 * `h`. */
IrRef gen_helper(Generator *generator, const Pattern *pattern, IrType type) {
    const IrFunction *helper = make_helper(generator, pattern->operands.items, type);
    IrRef call = call_helper(generator, helper);
    gen_bind(generator, 'g', call);
    gen_bind(generator, 'h', gen_chance(generator, 50) ? call : call_helper(generator, helper));
    return gen_last_operand(generator, pattern, type);
}
