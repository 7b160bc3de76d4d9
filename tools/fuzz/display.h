/* What ubfuzz shows while it runs, on standard error: a panel on a terminal, and plain lines in a log. */
#pragma once

#include "fuzz/campaign.h"

typedef struct {
    const Campaign *campaign;
    bool terminal;
    unsigned lines; /* of the panel, as it was last drawn */
    double shown;   /* when the status last was, in seconds of this run */
    bool introduced, warned;
} Screen;

/* For Campaign.report, with a Screen as its state. */
void screen_report(void *state, const CampaignStatus *status, const BugRecord *bug);
void screen_clear(Screen *screen);

/* panel.c */
StringList panel_lines(const Campaign *campaign, const CampaignStatus *status, Arena *arena);
uint64_t panel_functions_a_second(const CampaignStatus *status);

/* summary.c. The first is NULL unless much goes unchecked. */
const char *summary_warning(const Campaign *campaign, const CampaignStatus *status, Arena *arena);
const char *summary_of_seeds(const Seeds *seeds, Arena *arena);
const char *summary_of_campaign(const Campaign *campaign, const CampaignResult *result, Arena *arena);
/* Names the folds that no entry of the corpus, and no bug, sets off. "" if the plugin cannot be traced. */
const char *summary_of_plugin(const Campaign *campaign, Arena *arena);
