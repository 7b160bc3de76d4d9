/* One row for each tool. */
#include "triage/tool_triage.h"

#include "triage/blame.h"

static const ToolTriage tools[TOOLS] = {
    [TOOL_OPT] = {JUDGE_REFINEMENT, blame_passes, step_find_in_pass, fault_find_in_pass, impact_of_pass},
    [TOOL_LLC] = {JUDGE_EXECUTION, blame_back_end, step_find_in_back_end, fault_find_in_back_end,
                  impact_of_back_end},
};

const ToolTriage *tool_triage(const Pipeline *pipeline) {
    return &tools[pipeline->tool->id];
}

const char *triage_blame(const Triage *triage, Finding *finding, JudgeOptions options, double deadline,
                         Arena *arena) {
    return tool_triage(finding->pipeline)->blame(triage, finding, options, deadline, arena);
}
