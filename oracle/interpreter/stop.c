/* Ending a run, and saying where. */
#include "ir/print.h"
#include "oracle/interpreter/state.h"

#include <stdarg.h>

enum { MOST_FRAMES_SHOWN = 16 };

static const char *describe_step(const Interpreter *interpreter, const Step *step) {
    Text text = {.arena = interpreter->arena};
    IrPrinter printer = ir_printer(&text, interpreter->options->release);
    ir_print_name(&text, "@", step->function->name, "");
    if (step->value->line)
        text_printf(&text, ", line %u", step->value->line);
    text_add(&text, ": ");
    ir_printer_enter(&printer, step->function);
    ir_print_instruction(&printer, (IrRef)(step->value - step->function->values.items));
    return string_first_line(interpreter->arena, text_string(&text));
}

void stop_program(Interpreter *interpreter, ProgramEnd end, const char *format, ...) {
    Text why = {.arena = interpreter->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&why, format, arguments);
    va_end(arguments);
    ProgramRun *run = &interpreter->run;
    run->end = end;
    run->why = text_string(&why);
    for (size_t i = interpreter->activations.count;
         i-- && end != PROGRAM_EXITED && run->backtrace.count <= MOST_FRAMES_SHOWN;)
        VEC_PUSH(interpreter->arena, &run->backtrace,
                 run->backtrace.count < MOST_FRAMES_SHOWN
                     ? describe_step(interpreter, interpreter->activations.items[i].step)
                     : string_format(interpreter->arena, "and %zu more", i + 1));
    longjmp(interpreter->stop, 1);
}

void stop_at_indefinite(Interpreter *interpreter, const Scalar *scalar, const char *what) {
    if (scalar->poison)
        interpreter->run.poison_origin =
            scalar->poison <= interpreter->steps.count
                ? describe_step(interpreter, interpreter->steps.items[scalar->poison - 1])
                : "the initializer of a global";
    STOP_UNDEFINED(interpreter, "%s is %s", what,
                   scalar->poison ? "poison" : "undef, as memory is that was never written");
}

const char *interpreter_describe_stop(const ProgramRun *run, Arena *arena) {
    static const char *const leads[] = {[PROGRAM_EXITED] = "exited",
                                        [PROGRAM_ABORTED] = "aborted",
                                        [PROGRAM_UNDEFINED] = "undefined behaviour",
                                        [PROGRAM_UNSUPPORTED] = "unsupported",
                                        [PROGRAM_OUT_OF_STEPS] = "past a limit",
                                        [PROGRAM_OUT_OF_MEMORY] = "past a limit"};
    Text text = {.arena = arena};
    text_printf(&text, "%s: %s", leads[run->end], run->why);
    for (size_t i = 0; i < run->backtrace.count; i++)
        text_printf(&text, "\n  #%zu %s", i, run->backtrace.items[i]);
    if (run->poison_origin)
        text_printf(&text, "\n  The poison began in %s", run->poison_origin);
    return text_string(&text);
}
