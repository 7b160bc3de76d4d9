/* What ubfuzz shows: progress on standard error, and the summary. */
#pragma once

#include "fuzz/campaign.h"

typedef struct {
    const Campaign *campaign;
    bool terminal; /* so one line is redrawn; else lines are added now and then */
    double shown;
    bool warned;
} Screen;

/* For Campaign.report, with a Screen as its state. */
void screen_report(void *state, const CampaignStatus *status, const BugRecord *bug);
void screen_clear(const Screen *screen);
const char *screen_summary(const Campaign *campaign, const CampaignResult *result, Arena *arena);
