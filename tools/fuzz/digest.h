/* What a run has found, in Markdown, for a review comment or a nightly log. */
#pragma once

#include "fuzz/campaign.h"

/* The bugs that this run has added, and that are not known. */
BugRecords digest_new_bugs(const CampaignResult *result, Arena *arena);
/* `on_plugin` says which of a plugin's folds have fired; or is "". */
const char *digest_of_run(const Campaign *campaign, const CampaignResult *result, const char *on_plugin,
                          Arena *arena);
