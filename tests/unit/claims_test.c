/* What an analysis prints is read as claims, and the oracle tells a false one from a true one. */
#include "gen/questions.h"

#include "ir/verify.h"
#include "oracle/oracle.h"
#include "tests/unit/support.h"

static const char function[] = "define i8 @f(i8 %x, ptr %p) {\n"
                               "entry:\n"
                               "  %low = and i8 %x, 7\n"
                               "  %sum = add nuw i8 %low, 1\n"
                               "  %next = getelementptr i8, ptr %p, i64 1\n"
                               "  store i16 5, ptr %p, align 1\n"
                               "  %near = load i8, ptr %next\n"
                               "  %past = getelementptr i8, ptr %p, i64 2\n"
                               "  %far = load i8, ptr %past\n"
                               "  ret i8 %sum\n"
                               "}\n";

static const struct {
    const char *pass, *lines;
    unsigned claims, false_claims;
} printouts[] = {
    {"indvars", "  %low = and i8 %x, 7\n  -->  %low U: [0,8) S: [0,8)\n", 1, 0},
    {"indvars", "  %low = and i8 %x, 7\n  -->  %low U: [1,7) S: full-set\n", 2, 2},
    {"indvars", "  %low = and i8 %x, 7\n  -->  %low U: full-set S: [-3,7)\n", 2, 1},
    {"correlated-propagation", "; LatticeVal for: 'i8 %x' in BB: '%entry' is: overdefined\n", 0, 0},
    {"correlated-propagation",
     "; LatticeVal for: '  %sum = add nuw i8 %low, 1' in BB: '%entry' is: constantrange<1, 9>\n", 2, 0},
    {"correlated-propagation",
     "; LatticeVal for: '  %sum = add nuw i8 %low, 1' in BB: '%entry' is: constantrange<2, 0>\n", 1, 1},
    {"bdce", "DemandedBits: 0x7 for %x in   %low = and i8 %x, 7\n", 1, 0},
    {"bdce", "DemandedBits: 0x3 for %x in   %low = and i8 %x, 7\n", 1, 1},
    {"gvn", "  NoAlias:\ti16* %p, i8* %past\n  MayAlias:\ti16* %p, i8* %next\n", 1, 0},
    {"gvn", "  NoAlias:\ti8* %next, i16* %p\n", 1, 1},
};

static void only_false_claims_are_refuted(void **state) {
    (void)state;
    Arena arena = {0};
    Oracle oracle = {0};
    OracleOptions options = {IR_DEFAULT_RELEASE, EFFORT_QUICK, .no_undef_inputs = true};
    for (size_t i = 0; i < COUNT_OF(printouts); i++, arena_reset(&arena)) {
        const IrCase *subject = parse_case(function, "f", &arena);
        const PrintedAnalysis *analysis = claims_analysis_for(printouts[i].pass);
        /* The same lines also stand under a function whose name begins alike. */
        const char *log = string_format(&arena, "%sff\n%s%sf\n%s", analysis->heading, printouts[i].lines,
                                        analysis->heading, printouts[i].lines);
        Claims claims = claims_read(analysis, log, "f", ir_entry(subject));
        unsigned refuted = 0;
        for (size_t k = 0; k < claims.count; k++) {
            Question question = gen_question(subject, claims.items[k], &arena);
            assert_true(question.asked &&
                        ir_verify(question.asked, IR_DEFAULT_RELEASE, &(Error){.arena = &arena}));
            refuted += oracle_check(&oracle, question.answered, question.asked, &options, &arena).kind ==
                       VERDICT_INCORRECT;
        }
        if (claims.count != printouts[i].claims || refuted != printouts[i].false_claims)
            fail_msg("%zu claims, of which %u are refuted, in: %s", claims.count, refuted,
                     printouts[i].lines);
    }
    oracle_free(&oracle);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_false_claims_are_refuted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
