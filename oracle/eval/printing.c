/* Only what is certain counts: whole numbers that are printed in full, and strings up to their ends. */
#include "oracle/eval/printing.h"

#include <ctype.h>

enum { LONGEST_STRING = 256 };

static const char *name_of(const Event *event) {
    return ir_callee(event->caller, event->call)->name;
}

static bool has_wide_long(const Machine *machine) {
    const IrCase *source = machine->pair->sides[SOURCE];
    return source->layout.pointer_width == 64 && !strstr(source->triple, "windows");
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
            return at[length + 1] == '%' || isalnum((unsigned char)at[length + 1]) ||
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
    const char *conversion = conversion_of(machine, row, event, operand);
    return type.width == 32
               ? string_in_list(conversion, "d i u o x X")
               : type.width == 64 &&
                     (string_in_list(conversion, "lld lli llu llo llx llX") ||
                      (has_wide_long(machine) && string_in_list(conversion, "ld li lu lo lx lX zu zx")));
}

bool printing_shows_byte(const Machine *machine, unsigned row, const Event *event, const Cell *cell) {
    const char *string = string_in_list(name_of(event), "puts fputs") && is_last(machine, row, event) &&
                                 pointer_object(event->operands[0].bits) == cell->object
                             ? string_at(machine, row, event, 0)
                             : NULL;
    return string && cell->address - (uint64_t)event->operands[0].bits <= strlen(string);
}

/* `conversion` has its flags and its length, as in "-4ld". */
static bool suits_operand(const Machine *machine, unsigned row, const Event *event, unsigned operand,
                          const char *conversion) {
    IrType type = ir_operand(event->caller, event->call, operand)->type;
    const char *letters = conversion + strspn(conversion, "-+ #.0123456789");
    bool is_padded_plainly = !strpbrk(conversion, "+ #.") && conversion[*conversion == '-'] != '0';
    if (type.count)
        return false;
    if (type.kind == IR_POINTER)
        return is_padded_plainly && (strcmp(letters, "p") == 0 ||
                                     (strcmp(letters, "s") == 0 && string_at(machine, row, event, operand)));
    if (type.kind == IR_FLOAT)
        return type.width == 64 && string_in_list(letters, "a e f g E G lf");
    size_t length = strspn(letters, "hlz");
    bool is_wide = string_starts_with(letters, "ll") || (length && *letters != 'h' && has_wide_long(machine));
    bool is_number = string_in_list(letters + length, strchr(conversion, '#') ? "o x X" : "d i u o x X");
    return type.kind == IR_INTEGER && type.width == (is_wide ? 64 : 32) &&
           (is_number || (is_padded_plainly && strcmp(letters, "c") == 0));
}

static bool format_suits_operands(const Machine *machine, unsigned row, const Event *event, unsigned format) {
    const char *at = string_at(machine, row, event, format);
    for (unsigned operand = format + 1; at && strchr(at, '%');) {
        at = strchr(at, '%') + 1;
        size_t length = strspn(at, "-+ #.0123456789hlz") + 1;
        if (*at != '%' &&
            (!at[length - 1] || operand == event->call->operand_count ||
             !suits_operand(machine, row, event, operand++, arena_substring(machine->arena, at, length))))
            return false;
        at += length;
    }
    return at;
}

bool printing_is_valid(const Machine *machine, unsigned row, const Event *event) {
    bool has_format = string_in_list(name_of(event), "printf fprintf");
    unsigned format = strcmp(name_of(event), "fprintf") == 0;
    for (unsigned i = 0; i < event->call->operand_count && (!has_format || i <= format); i++) {
        IrType type = ir_operand(event->caller, event->call, i)->type;
        if (ir_lane_count(type) != 1 || (type.kind == IR_POINTER && !(uint64_t)event->operands[i].bits &&
                                         strcmp(name_of(event), "fflush") != 0))
            return false;
    }
    if (has_format)
        return format < event->call->operand_count && format_suits_operands(machine, row, event, format);
    return !string_in_list(name_of(event), "puts fputs") || string_at(machine, row, event, 0);
}
