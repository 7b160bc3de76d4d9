/* Plots of a campaign's history, as SVG. Their time is the running time of all runs together. */
#include "fuzz/store/page/parts.h"

#include <math.h>

/* The size of a picture, and the edges of the area within its axes. */
enum { WIDTH = 320, HEIGHT = 160, LEFT = 66, RIGHT = 304, TOP = 8, BOTTOM = 122 };

static const double most_steps = 4; /* along one axis */

typedef struct {
    const char *title, *unit;
    /* NAN if the row has no point in this plot. */
    double (*value)(const History *history, size_t row);
} Plot;

/* It runs from 0 to `steps` times `step`. */
typedef struct {
    double step;
    unsigned steps;
} Axis;

typedef struct {
    const char *name;
    double seconds;
} TimeUnit;

static double bugs(const History *history, size_t row) {
    return (double)history->rows[row][COLUMN_BUGS];
}

static double coverage(const History *history, size_t row) {
    uint64_t most = history_most_coverage(history, row);
    return most ? (double)most : NAN;
}

static uint64_t growth(const History *history, size_t row, HistoryColumn column) {
    uint64_t now = history->rows[row][column];
    return row && now > history->rows[row - 1][column] ? now - history->rows[row - 1][column] : 0;
}

/* The mean over a few rows. A run ends by only reducing, and the next begins by replaying the corpus, so the
 * rows in which no function was checked leave a gap. */
static double speed(const History *history, size_t row) {
    uint64_t functions = 0;
    uint64_t seconds = 0;
    if (!growth(history, row, COLUMN_FUNCTIONS))
        return NAN;
    for (size_t wanted = 2 + (history->count / 50); wanted && growth(history, row, COLUMN_FUNCTIONS);
         row--, wanted--) {
        functions += growth(history, row, COLUMN_FUNCTIONS);
        seconds += growth(history, row, COLUMN_SECONDS);
    }
    return (double)functions / fmax((double)seconds, 1);
}

/* The first row is from before there were workers. */
static double memory(const History *history, size_t row) {
    return row ? (double)history->rows[row][COLUMN_MEGABYTES] : NAN;
}

/* The step is 1, 2 or 5 times a power of ten. */
static Axis axis_up_to(double highest) {
    static const double factors[] = {2, 2.5, 2};
    double step = 1;
    for (size_t i = 0; step * most_steps < highest; i++)
        step *= factors[i % COUNT_OF(factors)];
    return (Axis){step, (unsigned)fmax(ceil(highest / step), 1)};
}

static double place_on(Axis axis, double value, double start, double end) {
    return start + ((end - start) * value / (axis.step * axis.steps));
}

static TimeUnit time_unit_for(double seconds) {
    static const TimeUnit units[] = {{"seconds", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds >= 3 * units[unit + 1].seconds)
        unit++;
    return units[unit];
}

static void add_axes(Text *text, Axis across, Axis up, TimeUnit time, const char *unit) {
    for (unsigned i = 0; i <= across.steps; i++) {
        double x = place_on(across, i * across.step, LEFT, RIGHT);
        text_printf(text, "<path d='M%.1f %dv4'/><text x=%.1f y=%d>%.0f</text>", x, BOTTOM, x, BOTTOM + 16,
                    i * across.step);
    }
    for (unsigned i = 0; i <= up.steps; i++) {
        double y = place_on(up, i * up.step, BOTTOM, TOP);
        text_printf(text, "<path class=grid d='M%d %.1fH%d'/><text class=value x=%d y=%.1f>%s</text>", LEFT,
                    y, RIGHT, LEFT - 5, y + 4, string_with_commas(text->arena, (uint64_t)(i * up.step)));
    }
    text_printf(text, "<path d='M%d %dV%dH%d'/><text class=unit x=%d y=%d>running time, in %s</text>", LEFT,
                TOP, BOTTOM, RIGHT, (LEFT + RIGHT) / 2, HEIGHT - 6, time.name);
    text_printf(text, "<text class=unit transform='translate(11 %d) rotate(-90)'>", (TOP + BOTTOM) / 2);
    text_add_markup(text, unit);
    text_add(text, "</text>");
}

static void add_plot(Text *text, const History *history, const Plot *plot) {
    double *values = ARENA_NEW(text->arena, double, history->count);
    double highest = 0;
    double end = 0;
    for (size_t row = 0; row < history->count; row++) {
        values[row] = plot->value(history, row);
        highest = fmax(highest, values[row]); /* which passes over NAN */
        end = fmax(end, (double)history->rows[row][COLUMN_SECONDS]);
    }
    TimeUnit time = time_unit_for(end);
    Axis across = axis_up_to(end / time.seconds);
    Axis up = axis_up_to(highest);
    text_printf(text, "<figure><figcaption>%s</figcaption><svg viewBox='0 0 %d %d' role=img aria-label='%s'>",
                plot->title, WIDTH, HEIGHT, plot->title);
    add_axes(text, across, up, time, plot->unit);
    text_add(text, "<polyline points='");
    size_t points = 0;
    for (size_t row = 0; row < history->count; row++) {
        if (isnan(values[row]))
            continue;
        if (points && isnan(values[row - 1])) {
            text_add(text, "'/><polyline points='");
            points = 0;
        }
        double x = place_on(across, (double)history->rows[row][COLUMN_SECONDS] / time.seconds, LEFT, RIGHT);
        /* The first point is given twice, so that it shows as a dot if there is no other. */
        for (unsigned copies = points++ ? 1 : 2; copies; copies--)
            text_printf(text, "%.1f,%.1f ", x, place_on(up, values[row], BOTTOM, TOP));
    }
    text_add(text, "'/></svg></figure>\n");
}

void page_add_plots(Text *text, const History *history) {
    const Plot plots[] = {
        {"Bugs found", "bugs", bugs},
        {"Coverage, the most so far", history->feedback ? history->feedback : "blocks or rewrites", coverage},
        {"Speed while fuzzing", "functions a second", speed},
        {"Memory", "MB", memory},
    };
    if (history->count < 2)
        return;
    text_add(text, "<div class=plots>\n");
    for (size_t i = 0; i < COUNT_OF(plots); i++)
        add_plot(text, history, &plots[i]);
    text_add(text, "</div>\n");
}
