#include "report/tables.h"

#include <math.h>

#define CONTEST_HEADINGS              \
    {"set", "Set", CELL_TEXT}, {      \
        "solver", "Solver", CELL_TEXT \
    }
#define COMMON "over the boards that all solvers of the set solved"
#define INTERVALS "Brackets hold 95% confidence intervals."

typedef enum { OF_LENGTH = MEASURES, OF_COST, OF_RATIO, OF_PROOF } Quantity;

static double quantity_of(const Runs *runs, const Run *run, uint32_t quantity) {
    switch (quantity) {
    case OF_LENGTH:
        return run->length;
    case OF_COST:
        return run->cost;
    case OF_RATIO:
        return cost_ratio(runs, run);
    case OF_PROOF:
        return run->optimal;
    default:
        return run->measure[quantity];
    }
}

/* `quantity` is a Measure or a Quantity. */
static GArray *common_values(const Runs *runs, const Contest *contest, uint32_t quantity) {
    GArray *sample = g_array_new(FALSE, FALSE, sizeof(double));
    for (const Run *run = contest->runs; run < contest->runs + contest->count; run++) {
        const double value = is_common(runs, run) ? quantity_of(runs, run, quantity) : -1;
        if (value >= 0)
            g_array_append_val(sample, value);
    }
    return sample;
}

/* Nothing here is ever negative, whatever Student's t says of a skewed sample. */
static void add_estimate(Table *table, Estimate estimate) {
    estimate.low = estimate.low < 0 ? 0 : estimate.low;
    g_array_append_vals(table->cells, &(Cell){.number = estimate}, 1);
}

static void add_number(Table *table, double number) {
    add_estimate(table, (Estimate){number, NAN, NAN});
}

static void add_coverage(Table *table, const Runs *runs, const Contest *contest) {
    double count[SLIDE_STATUS_FAILED + 1] = {0};
    for (size_t i = 0; i < contest->count; i++)
        count[contest->runs[i].status]++;
    const double boards = (double)set_of(runs, contest)->instances;
    add_number(table, boards);
    for (SlideStatus status = SLIDE_STATUS_SOLVED; status <= SLIDE_STATUS_MEMORY_LIMIT; status++)
        add_number(table, count[status]);
    add_number(table, count[SLIDE_STATUS_INVALID] + count[SLIDE_STATUS_FAILED]);
    add_number(table, boards - (double)contest->count + count[SLIDE_STATUS_INTERRUPTED]);
}

static void add_effort(Table *table, const Runs *runs, const Contest *contest, Measure measure) {
    g_autoptr(GArray) sample = common_values(runs, contest, measure);
    add_number(table, sample->len);
    add_estimate(table, estimate_mean(sample));
    add_estimate(table, estimate_median(sample));
    add_estimate(table, estimate_geometric_mean(sample, measure_table[measure].least));
}

static void add_quality(Table *table, const Runs *runs, const Contest *contest) {
    g_autoptr(GArray) lengths = common_values(runs, contest, OF_LENGTH);
    g_autoptr(GArray) costs = common_values(runs, contest, OF_COST);
    g_autoptr(GArray) ratios = common_values(runs, contest, OF_RATIO);
    g_autoptr(GArray) proofs = common_values(runs, contest, OF_PROOF);
    double worst = NAN;
    double proved = 0;
    for (guint i = 0; i < ratios->len; i++) {
        worst = fmax(worst, g_array_index(ratios, double, i));
        proved += g_array_index(proofs, double, i);
    }
    add_number(table, ratios->len);
    add_number(table, proved);
    add_number(table, estimate_mean(lengths).value);
    add_number(table, estimate_mean(costs).value);
    add_estimate(table, estimate_mean(ratios));
    add_number(table, worst);
}

static void clear_table(void *table) {
    g_array_unref(((Table *)table)->cells);
}

static Table *start_row(GArray *tables, guint index, const Runs *runs, const Contest *contest) {
    Table *table = &g_array_index(tables, Table, index);
    const Cell names[] = {{.text = set_of(runs, contest)->name}, {.text = contest->solver}};
    g_array_append_vals(table->cells, names, G_N_ELEMENTS(names));
    return table;
}

static void add_table(GArray *tables, Table table) {
    table.cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_array_append_val(tables, table);
}

static GArray *empty_tables(void) {
    static const Heading coverage[] = {CONTEST_HEADINGS,
                                       {"instances", "Boards", CELL_COUNT},
                                       {"solved", "Solved", CELL_COUNT},
                                       {"unsolvable", "Unsolvable", CELL_COUNT},
                                       {"time_limit", "Time limit", CELL_COUNT},
                                       {"node_limit", "Node limit", CELL_COUNT},
                                       {"memory_limit", "Memory limit", CELL_COUNT},
                                       {"failed", "Failed", CELL_COUNT},
                                       {"missing", "Missing", CELL_COUNT}};
    static const Heading effort[] = {CONTEST_HEADINGS,
                                     {"instances", "Boards", CELL_COUNT},
                                     {"mean", "Mean", CELL_ESTIMATE},
                                     {"median", "Median", CELL_ESTIMATE},
                                     {"geometric_mean", "Geometric mean", CELL_ESTIMATE}};
    static const Heading quality[] = {CONTEST_HEADINGS,
                                      {"instances", "Boards", CELL_COUNT},
                                      {"optimal", "Proved optimal", CELL_COUNT},
                                      {"mean_length", "Length", CELL_NUMBER},
                                      {"mean_cost", "Cost", CELL_NUMBER},
                                      {"mean_ratio", "Ratio", CELL_ESTIMATE},
                                      {"worst_ratio", "Worst ratio", CELL_NUMBER}};

    GArray *tables = g_array_new(FALSE, FALSE, sizeof(Table));
    g_array_set_clear_func(tables, clear_table);
    add_table(tables, (Table){.title = "Coverage",
                              .caption = "How each solver ended on each board.",
                              .headings = coverage,
                              .columns = G_N_ELEMENTS(coverage),
                              .file = "coverage.csv"});
    for (Measure measure = 0; measure < MEASURES; measure++)
        add_table(tables, (Table){.title = measure_table[measure].label,
                                  .caption = "Averages " COMMON ". " INTERVALS,
                                  .headings = effort,
                                  .columns = G_N_ELEMENTS(effort),
                                  .file = "effort.csv",
                                  .measure = option_table[OPT_MEASURE].choice(measure)});
    add_table(tables,
              (Table){.title = "Solution quality",
                      .caption = "Means " COMMON ". The ratio is to the least cost that any solver "
                                 "found under the same cost model. " INTERVALS,
                      .headings = quality,
                      .columns = G_N_ELEMENTS(quality),
                      .file = "quality.csv"});
    return tables;
}

GArray *tabulate(const Runs *runs) {
    GArray *tables = empty_tables();
    for (guint set = 0; set < runs->sets->len; set++) {
        for (guint i = 0; i < runs->contests->len; i++) {
            const Contest *contest = contest_at(runs, i);
            if (contest->set != set)
                continue;
            add_coverage(start_row(tables, 0, runs, contest), runs, contest);
            for (Measure measure = 0; measure < MEASURES; measure++)
                add_effort(start_row(tables, 1 + measure, runs, contest), runs, contest, measure);
            add_quality(start_row(tables, 1 + MEASURES, runs, contest), runs, contest);
        }
    }
    return tables;
}
