/* The table of judges, and calling the members that a judge may lack. */
#include "triage/judge.h"

#include <assert.h>

const Judge *judge_with_id(JudgeId id) {
    static const Judge *const judges[JUDGES] = {
        [JUDGE_COMPILER] = &judge_of_compiler,   [JUDGE_REFINEMENT] = &judge_of_refinement,
        [JUDGE_EXECUTION] = &judge_of_execution, [JUDGE_BEHAVIOUR] = &judge_of_behaviour,
        [JUDGE_NATIVE] = &judge_of_native,       [JUDGE_MODULE] = &judge_of_module,
        [JUDGE_USER_TEST] = &judge_of_user_test,
    };
    assert(id != JUDGE_NONE);
    return judges[id];
}

const Judge *judge_of(const Finding *finding) {
    return judge_with_id(finding->judge);
}

bool judge_supports(JudgeId judge, Subject subject, Error *why) {
    return !judge_with_id(judge)->supports || judge_with_id(judge)->supports(subject, why);
}

bool judge_confirms(const Triage *triage, Finding *finding, Arena *arena) {
    return !judge_of(finding)->confirm || judge_of(finding)->confirm(triage, finding, arena);
}
