/* The parts of bug.json that change. Hits are kept for each campaign that had them, so that merging can tell
 * those that it has counted from those that it has not. */
#pragma once

#include "report/json.h"
#include "report/store.h"

/* The caller releases it, or hands it to record_write. */
json_t *record_read(const char *bug_directory, Error *error);
/* The parts of the signature that a campaign compares failures with. */
void record_put_signature(json_t *record, const char *pass, StringList operations, Arena *arena);
/* Makes it open, and never marked. */
void record_clear_status(json_t *record);
/* Notes the time too, so that the later of two marks wins in a merge. */
void record_set_status(json_t *record, const char *status, const char *detail, Arena *arena);
/* Gives `kept` the status that was marked later. */
void record_unite_status(json_t *kept, json_t *other);
/* Sums the hits afresh, and releases the record. */
bool record_write(json_t *record, const char *bug_directory, Error *error);
/* Where to prepare a directory for record_publish. */
const char *record_draft(const char *home, Arena *arena);
/* Puts a finished directory in the place of a bug's, in one step where the file system can. */
bool record_publish(const char *draft, const char *home, Error *error);
/* Is the file as ubhunt wrote it, by the record's checksum? */
bool record_vouches_for(const json_t *record, const char *name, const Text *contents, Arena *arena);

typedef const char *Revision(const char *report, const void *state, Arena *arena);
/* Rewrites the report. What a user has written in it stays, and it goes on counting as edited. The caller
 * writes the record. */
bool record_revise_report(json_t *record, const char *bug_directory, Revision *revise, const void *state,
                          Error *error);

/* The time in UTC, as in "2000-01-01T00:00:00.000000Z". */
const char *record_now(Arena *arena);
/* Keeps the earlier. */
void record_unite_first_seen(json_t *kept, const json_t *other);

/* "" if the record has no such string. */
const char *record_text(const json_t *object, const char *key, Arena *arena);
/* What each release was seen to do, the oldest first. */
Sightings record_sightings(json_t *object, Arena *arena);
