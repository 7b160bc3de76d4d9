/* Only what is certain counts: whole numbers that are printed in full, and strings up to their ends. */
#include "oracle/eval/printing.h"

#include <ctype.h>

enum { LONGEST_STRING = 256 };

static const char *name_of(const Event *event) {
    return ir_callee(event->caller, event->call)->name;
}

/* What a later call prints may make up for what this one does. */
static bool is_last(const Machine *machine, unsigned row, const Event *event) {
    const History *history = &machine->histories[row];
    return event == &history->events.items[history->events.count - 1];
}

/* NULL if it is too long, or depends on a choice. Each operand before it is one lane. */
static const char *string_at(const Machine *machine, unsigned row, const Event *event, unsigned operand) {
    Sample pointer = event->operands[operand];
    Text text = {.arena = machine->arena};
    while (!pointer.state && text.length < LONGEST_STRING &&
           machine_can_access(machine, row, pointer.bits, text.length + 1)) {
        Cell cell = machine_read(machine, row, pointer_object(pointer.bits),
                                 (uint64_t)pointer.bits + text.length, event->cell_count);
        if (cell.state || !cell.bits)
            return cell.state ? NULL : text_string(&text);
        text_add_char(&text, (char)cell.bits);
    }
    return NULL;
}

/* The conversion that takes the operand, as in "d" or "llu". It is "" if there is none, or if what it prints
 * runs on into what follows. */
static const char *conversion_of(const Machine *machine, unsigned row, const Event *event, unsigned operand) {
    unsigned next = strcmp(name_of(event), "fprintf") == 0;
    const char *at = string_in_list(name_of(event), "printf fprintf") && operand > next
                         ? string_at(machine, row, event, next)
                         : NULL;
    while (at && (at = strchr(at, '%'))) {
        at += 1 + strspn(at + 1, "-+ #0123456789");
        size_t length = strspn(at, "hljztL");
        if (*at != '%' && !isalpha((unsigned char)at[length]))
            break;
        if (*at != '%' && ++next == operand)
            return at[length + 1] == '%' || isxdigit((unsigned char)at[length + 1]) ||
                           (!at[length + 1] && !is_last(machine, row, event))
                       ? ""
                       : arena_substring(machine->arena, at, length + 1);
        at += length + 1;
    }
    return "";
}

bool printing_shows_operand(const Machine *machine, unsigned row, const Event *event, unsigned operand) {
    IrType type = ir_operand(event->caller, event->call, operand)->type;
    if (type.kind != IR_INTEGER || type.count)
        return false;
    if (!string_in_list(name_of(event), "printf fprintf"))
        return true;
    bool is_long_wide = machine->pair->sides[SOURCE]->layout.pointer_width == 64 &&
                        !strstr(machine->pair->sides[SOURCE]->triple, "windows");
    const char *conversion = conversion_of(machine, row, event, operand);
    return type.width == 32 ? string_in_list(conversion, "d i u o x X")
                            : type.width == 64 &&
                                  (string_in_list(conversion, "lld lli llu llo llx llX") ||
                                   (is_long_wide && string_in_list(conversion, "ld li lu lo lx lX zu zx")));
}

bool printing_shows_byte(const Machine *machine, unsigned row, const Event *event, const Cell *cell) {
    const char *string = string_in_list(name_of(event), "puts fputs") && is_last(machine, row, event) &&
                                 pointer_object(event->operands[0].bits) == cell->object
                             ? string_at(machine, row, event, 0)
                             : NULL;
    return string && cell->address - (uint64_t)event->operands[0].bits <= strlen(string);
}
