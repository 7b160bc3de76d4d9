/* When the series is full, every other row goes, and rows are then added half as often. */
#include "base/file.h"
#include "base/json.h"
#include "fuzz/store/directory.h"

static const char *const column_names[COLUMNS] = {"seconds", "cpu_seconds", "functions", "coverage",
                                                  "corpus",  "bugs",        "megabytes"};

bool history_read(const char *directory, History *history, Error *error) {
    const char *path = file_join(error->arena, directory, "history.json");
    if (!file_exists(path))
        return true;
    json_t *object = json_read_file(path, HISTORY_FORMAT, error);
    const json_t *rows = json_object_get(object, "rows");
    for (; history->count < json_array_size(rows) && history->count < HISTORY_ROWS; history->count++)
        for (HistoryColumn column = 0; column < COLUMNS; column++)
            history->rows[history->count][column] =
                (uint64_t)json_integer_value(json_array_get(json_array_get(rows, history->count), column));
    history->feedback = json_get_string(object, "feedback", error->arena);
    history->feedback_since = json_get_number(object, "feedback_since");
    json_decref(object);
    return object != NULL;
}

void history_add(History *history, const CampaignStatus *status, bool is_last) {
    uint64_t seconds = (uint64_t)status->all.seconds;
    const uint64_t *previous = history->rows[history->count ? history->count - 1 : 0];
    if (history->count && !is_last && seconds <= previous[COLUMN_SECONDS] + (seconds / (HISTORY_ROWS / 2)))
        return;
    /* Until a resumed run has checked a function, its workers may not be there yet. */
    bool is_starting =
        !status->recent.counts[COUNT_FUNCTIONS] && status->megabytes < previous[COLUMN_MEGABYTES];
    uint64_t megabytes = is_starting ? previous[COLUMN_MEGABYTES] : status->megabytes;
    if (history->feedback && strcmp(history->feedback, status->feedback) != 0)
        history->feedback_since = previous[COLUMN_SECONDS] + 1;
    history->feedback = status->feedback;
    if (history->count == HISTORY_ROWS) {
        history->count /= 2;
        for (size_t row = 1; row < history->count; row++)
            memcpy(history->rows[row], history->rows[2 * row], sizeof history->rows[row]);
    }
    const uint64_t row[COLUMNS] = {seconds,
                                   (uint64_t)status->all.cpu_seconds,
                                   status->all.counts[COUNT_FUNCTIONS],
                                   status->coverage,
                                   status->corpus,
                                   status->bugs,
                                   megabytes};
    memcpy(history->rows[history->count++], row, sizeof row);
}

uint64_t history_most_coverage(const History *history, size_t row) {
    uint64_t most = 0;
    for (size_t i = 0; i <= row; i++)
        if (history->rows[i][COLUMN_SECONDS] >= history->feedback_since &&
            history->rows[i][COLUMN_COVERAGE] > most)
            most = history->rows[i][COLUMN_COVERAGE];
    return most;
}

bool history_write(const char *directory, const History *history, Error *error) {
    json_t *rows = json_array();
    for (size_t i = 0; i < history->count; i++) {
        json_t *row = json_array();
        for (HistoryColumn column = 0; column < COLUMNS; column++)
            json_array_append_new(row, json_integer((json_int_t)history->rows[i][column]));
        json_array_append_new(rows, row);
    }
    json_t *columns = json_of_strings((StringList){(const char **)column_names, COLUMNS, 0}, error->arena);
    json_t *object = json_pack("{s:i, s:o, s:o}", "format", HISTORY_FORMAT, "columns", columns, "rows", rows);
    json_put_string(object, "feedback", history->feedback, error->arena);
    json_put_number(object, "feedback_since", history->feedback_since);
    return file_write(file_join(error->arena, directory, "history.json"),
                      json_take_text(object, JSON_COMPACT, error->arena), error);
}
