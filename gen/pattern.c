/* Reading patterns. Whatever the generator assumes of a pattern is checked here. */
#include "gen/pattern.h"

#include "gen/generator.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_DEPTH = 64 };

typedef struct {
    const char *text, *at;
    Arena *arena;
    Error *error;
} Parser;

/* `place` points into the text. */
static bool fail_at(const Parser *parser, const char *place, const char *cause, const char *word) {
    return FAIL(parser->error, "the pattern '%s', column %td: %s%s", parser->text, place - parser->text + 1,
                cause, word);
}

static const char *next_word(Parser *parser, const char *ends) {
    const char *word = string_before(parser->arena, parser->at, ends);
    parser->at += strlen(word);
    return word;
}

static bool skip(Parser *parser, char character) {
    bool is_next = *parser->at == character;
    parser->at += is_next;
    return is_next;
}

static bool parse_operation(Parser *parser, Pattern *pattern) {
    const char *start = parser->at;
    const char *name = next_word(parser, " ()[]:|+");
    for (IrOp op = 0; op < (IrOp)IR_OP_COUNT; op++) {
        if (strcmp(name, ir_ops[op].name) != 0 && strcmp(name, ir_op_short_name(op)) != 0)
            continue;
        VEC_PUSH(parser->arena, &pattern->ops, op);
        return ir_is_pure(&(IrValue){.op = op}) ||
               fail_at(parser, start, "only a construct can make a ", name);
    }
    return fail_at(parser, start, "there is no operation or construct called ", name);
}

static bool parse_parameter(Parser *parser, Pattern *pattern) {
    const char *start = parser->at;
    pattern->word = next_word(parser, " ()+");
    IrOp op = pattern->ops.items[0];
    pattern->parameter = gen_find_parameter(op, pattern->word);
    return pattern->parameter >= 0 ||
           fail_at(parser, start,
                   ir_ops[op].shape == SHAPE_COMPARE ? "there is no predicate called "
                                                     : "this operation cannot take ",
                   pattern->word);
}

static bool parse_flag(Parser *parser, Pattern *pattern) {
    const char *start = parser->at;
    const char *name = next_word(parser, " ()+");
    IrFlags flag = strcmp(name, "fast") == 0 ? IR_MATH_FLAGS : 0;
    flag = strcmp(name, "edge") == 0 ? IR_EDGE : flag;
    for (unsigned i = 0; i < IR_KEYWORD_FLAGS; i++)
        flag |= strcmp(name, ir_flag_names[i]) == 0 ? 1U << i : 0;
    pattern->flags |= flag;
    return flag || fail_at(parser, start, "there is no flag called ", name);
}

static bool parse_operations(Parser *parser, Pattern *pattern, uint64_t *operand_counts) {
    *operand_counts = UINT64_MAX;
    do {
        if (!parse_operation(parser, pattern))
            return false;
        *operand_counts &= UINT64_MAX << gen_operand_count(pattern->ops.items[pattern->ops.count - 1]);
    } while (skip(parser, '|'));
    return !skip(parser, ':') || parse_parameter(parser, pattern);
}

/* What follows the opening bracket. Sets the numbers of operands that it can take, as a bit for each. */
static bool parse_head(Parser *parser, Pattern *pattern, uint64_t *operand_counts) {
    const char *start = parser->at;
    const ConstructRow *row =
        pattern->kind == PATTERN_COMPUTED ? NULL : gen_construct_named(next_word(parser, " ():+"));
    if (row) {
        pattern->kind = PATTERN_CONSTRUCT;
        pattern->construct = row;
        *operand_counts = row->operand_counts;
        pattern->word = skip(parser, ':') ? next_word(parser, " ()+") : "";
        if (row->takes ? !row->takes(pattern->word) : *pattern->word)
            return fail_at(parser, start, "this construct cannot take the word ",
                           *pattern->word ? pattern->word : "''");
    } else {
        parser->at = start;
        if (!parse_operations(parser, pattern, operand_counts))
            return false;
    }
    while (skip(parser, '+'))
        if (!parse_flag(parser, pattern))
            return false;
    return true;
}

static bool read_number(const char *word, Pattern *pattern) {
    char *end = NULL;
    pattern->real = strtod(word, &end);
    pattern->integer = *word == '-' ? (IrBits)strtoll(word, NULL, 0) : strtoull(word, NULL, 0);
    pattern->kind = PATTERN_NUMBER;
    return *word && !*end;
}

static bool parse_leaf(Parser *parser, Pattern *pattern) {
    const char *start = parser->at;
    const char *word = next_word(parser, " ()]");
    if (islower((unsigned char)*word) && !word[1]) {
        *pattern = (Pattern){.kind = PATTERN_VARIABLE, .letter = *word};
        return true;
    }
    *pattern = (Pattern){.kind = strcmp(word, "_") == 0 ? PATTERN_ANYTHING : PATTERN_CONSTANT};
    if (pattern->kind == PATTERN_ANYTHING || gen_find_constant(word, &pattern->constant) ||
        read_number(word, pattern))
        return true;
    return fail_at(parser, start, *word ? "there is no constant called " : "an operand is missing", word);
}

static bool can_be_computed(const Pattern *pattern) {
    bool can = pattern->ops.count == 1 && gen_computes(pattern->ops.items[0]) && pattern->operands.count == 2;
    for (size_t i = 0; i < pattern->operands.count; i++)
        can &= pattern_is_constant(&pattern->operands.items[i]);
    return can;
}

static bool parse(Parser *parser, Pattern *pattern, unsigned depth) {
    *pattern = (Pattern){.parameter = -1};
    if (islower((unsigned char)*parser->at) && parser->at[1] == '=') {
        pattern->letter = *parser->at;
        parser->at += 2;
    }
    const char *start = parser->at;
    if (skip(parser, '['))
        pattern->kind = PATTERN_COMPUTED;
    else if (!skip(parser, '('))
        return parse_leaf(parser, pattern);
    if (depth == MAX_DEPTH)
        return fail_at(parser, start, "it is nested too deeply", "");
    uint64_t operand_counts = 0;
    if (!parse_head(parser, pattern, &operand_counts))
        return false;
    while (skip(parser, ' ')) {
        Pattern operand;
        if (!parse(parser, &operand, depth + 1))
            return false;
        VEC_PUSH(parser->arena, &pattern->operands, operand);
    }
    if (!skip(parser, *start == '[' ? ']' : ')'))
        return fail_at(parser, parser->at, "a closing bracket is missing", "");
    if (pattern->kind == PATTERN_COMPUTED && !can_be_computed(pattern))
        return fail_at(parser, start, "this cannot be computed from two constants", "");
    return (pattern->operands.count < 64 && (operand_counts >> pattern->operands.count) & 1) ||
           fail_at(parser, start, "this has the wrong number of operands", "");
}

bool pattern_parse(const char *text, Arena *arena, Pattern *pattern, Error *error) {
    Parser parser = {text, text, arena, error};
    return parse(&parser, pattern, 0) &&
           (!*parser.at || fail_at(&parser, parser.at, "there is text after its end", ""));
}
