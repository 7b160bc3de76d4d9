/* The only ways in which the encoding may be inexact. Each has a direction.
 *
 * A side that has more freedom can do more: it is more often undefined or poison, or has more choices. A
 * proof holds for the real pair if the source was given no more freedom than it has, and the target no less.
 * So an approximation errs that way, or else makes the doubtful fact a variable that both sides share, in
 * which case the proof holds whatever the fact is. A counterexample that rests on either must be confirmed by
 * the evaluator, which gives up at the same places. */
#include "oracle/smt/encoder.h"

void encode_errs_against_target(Encoder *encoder, bool does) {
    encoder->approximate |= does;
}

Term encode_freedom(Encoder *encoder, Term surely, Term possibly) {
    encode_errs_against_target(encoder, surely != possibly);
    return encoder->side == SOURCE ? surely : possibly;
}

Term encode_unsettled(Encoder *encoder, const char *question, const Term *key, unsigned count,
                      unsigned width) {
    encoder->approximate = true;
    return term_apply(encoder->smt, question, key, count, width);
}

Term encode_exception(Encoder *encoder, Term condition, const char *question, Term key) {
    Smt *smt = encoder->smt;
    if (condition == smt->no)
        return condition;
    Term is_possible = term_apply(smt, string_format(smt->arena, "something %s", question), NULL, 0, 0);
    environment_keep_tame(encoder->environment, is_possible);
    return term_and(smt, term_and(smt, is_possible, condition), term_apply(smt, question, &key, 1, 0));
}

void encode_disputed_if(Encoder *encoder, const char *question, Term condition) {
    Smt *smt = encoder->smt;
    Term arises = term_and(smt, encoder->reached, term_simplify(smt, condition));
    if (arises == smt->no)
        return;
    Term is_so = term_apply(smt, question, NULL, 0, 0);
    encode_undefined_if(encoder, term_and(smt, condition, is_so));
    /* A counterexample must hold under either answer: the source avoids the question, and the target gets the
     * kinder answer. */
    Term doubtful =
        encoder->side == TARGET
            ? is_so
            : lanes_copy(smt, &(Lane){.value = arises, .poison = smt->no}, 1, COPY_SETTLED)->value;
    environment_keep_tame(encoder->environment, doubtful);
}
