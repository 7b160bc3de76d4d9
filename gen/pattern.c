/* Reading patterns. */
#include "gen/pattern.h"

#include "gen/generator.h"

#include <assert.h>
#include <ctype.h>

static const char *next_word(const char **text, Arena *arena) {
    size_t length = strcspn(*text, " ():");
    *text += length;
    return arena_substring(arena, *text - length, length);
}

static IrOp op_named(const char *name) {
    IrOp op = 0;
    while (op < (IrOp)IR_OP_COUNT && strcmp(name, ir_ops[op].name) != 0 &&
           strcmp(name, ir_op_short_name(op)) != 0)
        op++;
    assert(op < (IrOp)IR_OP_COUNT);
    return op;
}

static void parse_head(const char **text, Pattern *pattern, Arena *arena) {
    const char *head = next_word(text, arena);
    pattern->construct = gen_construct_named(head);
    pattern->kind = pattern->construct ? PATTERN_CONSTRUCT : PATTERN_OPERATION;
    StringList names = string_split(arena, pattern->construct ? "" : head, "|");
    for (size_t i = 0; i < names.count; i++)
        VEC_PUSH(arena, &pattern->ops, op_named(names.items[i]));
    if (**text != ':')
        return;
    ++*text;
    const char *predicate = next_word(text, arena);
    for (unsigned i = 0; i < IR_ICMP_PREDICATES; i++)
        if (strcmp(predicate, ir_predicate_name(OP_ICMP, i)) == 0)
            pattern->predicate = (int)i;
    assert(pattern->predicate >= 0);
}

static Pattern parse(const char **text, Arena *arena) {
    Pattern pattern = {.predicate = -1};
    if (**text && (*text)[1] == '=') {
        pattern.letter = **text;
        *text += 2;
    }
    if (**text == '(') {
        ++*text;
        parse_head(text, &pattern, arena);
        while (*(*text)++ == ' ')
            VEC_PUSH(arena, &pattern.operands, parse(text, arena));
        assert((*text)[-1] == ')');
        return pattern;
    }
    const char *word = next_word(text, arena);
    if (islower((unsigned char)*word) && !word[1])
        return (Pattern){.kind = PATTERN_VARIABLE, .letter = *word};
    if (strcmp(word, "_") == 0)
        return (Pattern){.kind = PATTERN_ANYTHING};
    return (Pattern){.kind = PATTERN_CONSTANT, .constant = gen_constant_named(word)};
}

Pattern pattern_parse(const char *text, Arena *arena) {
    Pattern pattern = parse(&text, arena);
    assert(!*text);
    return pattern;
}
