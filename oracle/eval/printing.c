/* Only what is certain counts: whole numbers that are printed in full, and strings up to their ends. */
#include "oracle/eval/printing.h"

#include <ctype.h>

enum { LONGEST_STRING = 256 };

static const char *name_of(const Event *event) {
    return ir_callee(event->caller, event->call)->name;
}

/* The bits of a long, or 0 on a system that is not known to make it as wide as a pointer. */
static unsigned width_of_long(const Machine *machine) {
    static const char *const systems[] = {"linux", "darwin", "macos", "bsd"};
    const IrCase *source = machine->pair->sides[SOURCE];
    bool is_known = !*source->triple;
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        is_known |= strstr(source->triple, systems[i]) != NULL;
    return is_known ? source->layout.pointer_width : 0;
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
    return type.width == 32 ? string_in_list(conversion, "d i u o x X")
                            : type.width == 64 && (string_in_list(conversion, "lld lli llu llo llx llX") ||
                                                   (width_of_long(machine) == 64 &&
                                                    string_in_list(conversion, "ld li lu lo lx lX zu zx")));
}

bool printing_shows_byte(const Machine *machine, unsigned row, const Event *event, const Cell *cell) {
    const char *string = string_in_list(name_of(event), "puts fputs") && is_last(machine, row, event) &&
                                 pointer_object(event->operands[0].bits) == cell->object
                             ? string_at(machine, row, event, 0)
                             : NULL;
    return string && cell->address - (uint64_t)event->operands[0].bits <= strlen(string);
}

/* The bits of the integer that a conversion with that length takes, or 0 if they are not known. */
static unsigned width_for_length(const Machine *machine, const char *length) {
    if (!*length || string_in_list(length, "h hh"))
        return 32;
    if (strcmp(length, "ll") == 0)
        return 64;
    return string_in_list(length, "l z") ? width_of_long(machine) : 0;
}

/* `conversion` is all that follows the percent sign, as in "-4ld": flags, width, precision, length and
 * letter. */
static bool suits_operand(const Machine *machine, unsigned row, const Event *event, unsigned operand,
                          const char *conversion) {
    const char *digits = "0123456789";
    IrType type = ir_operand(event->caller, event->call, operand)->type;
    const char *letters = conversion + strspn(conversion, "-+ #0");
    bool is_padded_plainly = letters == conversion + strspn(conversion, "-") && !strchr(conversion, '.');
    letters += strspn(letters, digits);
    letters += *letters == '.' ? 1 + strspn(letters + 1, digits) : 0;
    if (type.count)
        return false;
    if (type.kind == IR_POINTER)
        return is_padded_plainly && !(call_operand_marks(event->caller, event->call, operand) & IR_BYVAL) &&
               (strcmp(letters, "p") == 0 ||
                (strcmp(letters, "s") == 0 && string_at(machine, row, event, operand)));
    if (type.kind == IR_FLOAT)
        return type.width == 64 && string_in_list(letters, "a e f g E G lf");
    size_t length = strspn(letters, "hlz");
    bool is_number = string_in_list(letters + length, strchr(conversion, '#') ? "o x X" : "d i u o x X");
    return type.kind == IR_INTEGER &&
           type.width == width_for_length(machine, arena_substring(machine->arena, letters, length)) &&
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

/* A stream is the library's own object, so it is none that the case declares or makes. */
static bool has_false_stream(const Machine *machine, const Event *event) {
    unsigned stream = string_in_list(name_of(event), "putc fputc fputs");
    if (!stream && !string_in_list(name_of(event), "fprintf fflush"))
        return false;
    return stream >= event->call->operand_count || points_to_local(event->operands[stream].bits) ||
           pair_global(machine->pair, pointer_object(event->operands[stream].bits));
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
    if (has_false_stream(machine, event))
        return false;
    if (has_format)
        return format < event->call->operand_count && format_suits_operands(machine, row, event, format);
    return !string_in_list(name_of(event), "puts fputs perror") || string_at(machine, row, event, 0);
}
