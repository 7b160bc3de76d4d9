/* Printing functions, globals and whole modules. */
#include "ir/print.h"

#include "base/hash.h"
#include "ir/edit.h"

#include <inttypes.h>

IrPrinter ir_printer(Text *text, unsigned release) {
    return (IrPrinter){.text = text,
                       .release = release,
                       .suffix = "",
                       .declarations = {.arena = text->arena},
                       .metadata = {.arena = text->arena}};
}

/* LLVM numbers what has no name in one sequence, and older releases insist on it. */
void ir_printer_enter(IrPrinter *printer, const IrFunction *function) {
    printer->function = function;
    printer->value_slots = ARENA_NEW(function->owner->arena, uint32_t, function->values.count);
    printer->block_slots = ARENA_NEW(function->owner->arena, uint32_t, function->blocks.count);
    uint32_t next = 0;
    for (IrRef ref = 0; ref < function->argument_count; ref++)
        if (!ir_value(function, ref)->name)
            printer->value_slots[ref] = next++;
    for (size_t b = 0; b < function->blocks.count; b++) {
        const IrBlock *block = &function->blocks.items[b];
        if (!block->name)
            printer->block_slots[b] = next++;
        for (size_t i = 0; i < block->instructions.count; i++) {
            const IrValue *value = ir_value(function, block->instructions.items[i]);
            if (!value->name && value->type.kind != IR_VOID)
                printer->value_slots[block->instructions.items[i]] = next++;
        }
    }
}

static void print_signature(IrPrinter *printer, const char *name, const char *suffix) {
    const IrFunction *function = printer->function;
    Text *text = printer->text;
    text_add(text, ir_is_users_definition(function) ? "define" : "declare");
    if (function->internal && ir_is_users_definition(function))
        text_add(text, " internal");
    if (function->convention)
        text_printf(text, " cc %u", function->convention);
    ir_print_attributes(text, &function->result_attributes, function->result, printer->release);
    text_add_char(text, ' ');
    ir_print_type(text, function->result);
    ir_print_name(text, " @", name, suffix);
    text_add_char(text, '(');
    for (IrRef ref = 0; ref < function->argument_count; ref++) {
        const IrValue *argument = ir_value(function, ref);
        text_add(text, ref ? ", " : "");
        ir_print_type(text, argument->type);
        if (argument->attributes)
            ir_print_attributes(text, argument->attributes, argument->type, printer->release);
        if (ir_is_users_definition(function)) {
            text_add_char(text, ' ');
            ir_print_operand(printer, ref);
        }
    }
    if (function->is_variadic)
        text_add(text, function->argument_count ? ", ..." : "...");
    text_add_char(text, ')');
    ir_print_effects(text, &function->effects, printer->release);
    if (function->personality && ir_is_users_definition(function))
        ir_print_name(text, " personality ptr @", function->personality, "");
}

static void print_block(IrPrinter *printer, uint32_t index) {
    const IrBlock *block = &printer->function->blocks.items[index];
    Text *text = printer->text;
    if (block->name)
        ir_print_name(text, index ? "\n" : "", block->name, "");
    else if (index)
        text_printf(text, "\n%u", printer->block_slots[index]);
    text_add(text, block->name || index ? ":\n" : "");
    for (size_t i = 0; i < block->instructions.count; i++) {
        text_add(text, "  ");
        ir_print_instruction(printer, block->instructions.items[i]);
        i += (ir_value(printer->function, block->instructions.items[i])->flags & IR_INVOKED) !=
             0; /* with its terminator */
        text_add_char(text, '\n');
    }
}

static bool is_new_symbol(IrPrinter *printer, const char *name, const char *suffix) {
    uint64_t key = hash_combine(hash_string(name), hash_string(suffix));
    if (map_get(&printer->written, key))
        return false;
    map_put(&printer->written, printer->text->arena, key, printer);
    return true;
}

static void print_function(IrPrinter *printer, const IrFunction *function, const char *name,
                           const char *suffix) {
    Text *body = printer->text;
    ir_printer_enter(printer, function);
    if (!ir_is_users_definition(function)) {
        printer->text = &printer->declarations;
        print_signature(printer, name, suffix);
        text_add_char(printer->text, '\n');
        printer->text = body;
        return;
    }
    if (function->personality && is_new_symbol(printer, function->personality, "")) {
        ir_print_name(&printer->declarations, "declare i32 @", function->personality, "");
        text_add(&printer->declarations, "(...)\n");
    }
    text_add(body, printer->started ? "\n" : "");
    printer->started = true;
    print_signature(printer, name, suffix);
    text_add(body, " {\n");
    for (uint32_t block = 0; block < function->blocks.count; block++)
        print_block(printer, block);
    text_add(body, "}\n");
}

void ir_print_address(IrPrinter *printer, const IrCase *subject, uint32_t index) {
    const IrGlobal *global = &subject->globals.items[index];
    const IrFunction *function = global->function ? subject->functions.items[global->function - 1] : NULL;
    if (global->function == 1 && printer->entry_name)
        ir_print_name(printer->text, "@", printer->entry_name, "");
    else
        ir_print_name(printer->text, "@", function ? function->name : global->name,
                      function && ir_is_builtin(function) ? "" : printer->suffix);
}

static void print_global(IrPrinter *printer, const IrCase *subject, const IrGlobal *global) {
    Text *text = printer->text;
    const char *linkage = global->linkage ? string_format(text->arena, "%s ", global->linkage) : "";
    linkage = global->internal ? "internal " : linkage;
    ir_print_name(text, "@", global->name, printer->suffix);
    text_printf(text, " = %s%s%s%s%s ", global->initializer ? "" : "external ", linkage,
                global->thread_local ? "thread_local " : "", global->unnamed_address ? "unnamed_addr " : "",
                global->constant ? "constant" : "global");
    ir_print_type(text, global->type);
    if (global->initializer) {
        text_add_char(text, ' ');
        ir_print_initializer(printer, subject, global);
    }
    if (global->section)
        ir_print_string(text, ", section ", global->section, "");
    if (global->alignment)
        text_printf(text, ", align %" PRIu64, global->alignment);
    if (global->is_absolute)
        ir_print_ranges(printer, "absolute_symbol", &global->addresses, 1, subject->layout.pointer_width);
    text_add_char(text, '\n');
    printer->started = true;
}

void ir_printer_add(IrPrinter *printer, const IrCase *subject, const char *entry_name, const char *suffix) {
    if (!printer->started) {
        if (*subject->layout_text)
            text_printf(printer->text, "target datalayout = \"%s\"\n", subject->layout_text);
        if (*subject->triple)
            text_printf(printer->text, "target triple = \"%s\"\n", subject->triple);
        printer->started = *subject->layout_text || *subject->triple;
    }
    printer->entry_name = entry_name;
    printer->suffix = suffix;
    for (size_t i = 0; i < subject->globals.count; i++)
        if (!subject->globals.items[i].function &&
            is_new_symbol(printer, subject->globals.items[i].name, suffix))
            print_global(printer, subject, &subject->globals.items[i]);
    print_function(printer, ir_entry(subject), entry_name, "");
    for (size_t i = 1; i < subject->functions.count; i++) {
        const IrFunction *callee = subject->functions.items[i];
        const char *own_suffix = ir_is_builtin(callee) ? "" : suffix;
        if (strcmp(callee->name, IR_INDIRECT) != 0 && !string_starts_with(callee->name, IR_ATOMIC) &&
            is_new_symbol(printer, callee->name, own_suffix))
            print_function(printer, callee, callee->name, own_suffix);
    }
}

void ir_printer_finish(IrPrinter *printer) {
    const Text *parts[] = {&printer->declarations, &printer->metadata};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add(printer->text, parts[i]->length ? "\n" : "");
        text_add(printer->text, text_string(parts[i]));
    }
}

const char *ir_print(const IrCase *subject, unsigned release, Arena *arena) {
    Text text = {.arena = arena};
    IrPrinter printer = ir_printer(&text, release);
    ir_printer_add(&printer, subject, ir_entry(subject)->name, "");
    ir_printer_finish(&printer);
    return text_string(&text);
}

const char *ir_print_pair(const IrCase *source, const IrCase *target, unsigned release, Arena *arena) {
    /* The two share globals and declarations, but each has its own version of the functions that it calls. */
    IrCase *renamed = ir_copy(target, arena);
    for (size_t i = 1; i < renamed->functions.count; i++)
        if (ir_is_users_definition(renamed->functions.items[i]))
            renamed->functions.items[i]->name =
                string_format(arena, "%s.optimized", renamed->functions.items[i]->name);
    /* A source may leave its target to `opt`, but a pair is read without one. "e" is the default layout. */
    IrCase *settled = ir_copy(source, arena);
    settled->triple = *target->triple ? target->triple : source->triple;
    settled->layout_text = *source->layout_text ? source->layout_text : target->layout_text;
    settled->layout_text = *settled->triple && !*settled->layout_text ? "e" : settled->layout_text;
    Text text = {.arena = arena};
    IrPrinter printer = ir_printer(&text, release);
    ir_printer_add(&printer, settled, "src", "");
    ir_printer_add(&printer, renamed, "tgt", "");
    ir_printer_finish(&printer);
    return text_string(&text);
}
