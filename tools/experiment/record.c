#include "experiment/record.h"

#include "cli/messages.h"
#include "experiment/checksum.h"

#include <string.h>
#include <sys/utsname.h>

#define FORMAT_VERSION 1
#define HEAD "slidekit"
#define ADVICE "give it a new name, or choose another --out"

static Figures group_of(const char *kind, uint32_t number) {
    Figures group;
    g_snprintf(group.text, sizeof group.text, "%s %u", kind, number);
    return group;
}

static uint32_t count_groups(GKeyFile *keys, const char *kind) {
    uint32_t count = 0;
    while (g_key_file_has_group(keys, group_of(kind, count + 1).text))
        count++;
    return count;
}

static bool has_value(GKeyFile *keys, const char *group, const char *key, const char *value) {
    g_autofree char *found = g_key_file_get_string(keys, group, key, NULL);
    return g_strcmp0(found, value) == 0;
}

/* Returns the greatest number. */
static uint32_t assign_numbers(GKeyFile *keys, const char *kind, const GArray *variants,
                               uint32_t *numbers) {
    const uint32_t recorded = count_groups(keys, kind);
    uint32_t count = recorded;
    for (guint i = 0; i < variants->len; i++) {
        uint32_t number = 1;
        while (number <= recorded &&
               !has_value(keys, group_of(kind, number).text, "name", variant_at(variants, i)->name))
            number++;
        numbers[i] = number <= recorded ? number : ++count;
    }
    return count;
}

Record *record_open(const char *folder, const Experiment *experiment) {
    g_autoptr(Record) record = g_new(Record, 1);
    *record = (Record){.keys = g_key_file_new(),
                       .path = folder ? g_build_filename(folder, RECORD_NAME, NULL) : NULL,
                       .set_numbers = g_new(uint32_t, experiment->sets->len),
                       .solver_numbers = g_new(uint32_t, experiment->solvers->len)};
    record->is_new = !folder || !g_file_test(record->path, G_FILE_TEST_EXISTS);
    g_autoptr(GError) error = NULL;
    if (record->is_new) {
        g_key_file_set_integer(record->keys, HEAD, "format", FORMAT_VERSION);
    } else if (!g_key_file_load_from_file(record->keys, record->path, G_KEY_FILE_NONE, &error) ||
               g_key_file_get_integer(record->keys, HEAD, "format", NULL) != FORMAT_VERSION) {
        complain(EXIT_BAD_INPUT, "%s: %s; choose another --out", record->path,
                 error ? error->message : "it is damaged, or from a later version of slidekit");
        return NULL;
    }
    record->sets = assign_numbers(record->keys, "set", experiment->sets, record->set_numbers);
    record->solvers =
        assign_numbers(record->keys, "solver", experiment->solvers, record->solver_numbers);
    return g_steal_pointer(&record);
}

void record_free(Record *record) {
    if (!record)
        return;
    g_key_file_unref(record->keys);
    g_free(record->path);
    g_free(record->set_numbers);
    g_free(record->solver_numbers);
    g_free(record);
}

/* A set may grow, as long as the boards that it had stay the same. */
static bool update_set(Record *record, const Variant *set, guint index, Spool *spool, Usage usage) {
    const Figures group = group_of("set", record->set_numbers[index]);
    const uint64_t count = spool->sets[index].count;
    const uint64_t earlier = g_key_file_get_uint64(record->keys, group.text, "instances", NULL);
    const bool used = usage.set[record->set_numbers[index]];
    if (used &&
        (earlier > count || spool_checksum(spool, index, earlier) !=
                                g_key_file_get_uint64(record->keys, group.text, "checksum", NULL)))
        return complain(EXIT_BAD_INPUT,
                        "set '%s' no longer has the boards of its earlier rows; " ADVICE,
                        set->name);
    g_autofree char *settings = describe_variant(set, set_keys);
    g_key_file_set_string(record->keys, group.text, "name", set->name);
    g_key_file_set_string(record->keys, group.text, "settings", settings);
    g_key_file_set_uint64(record->keys, group.text, "instances", count);
    if (!used || earlier != count)
        g_key_file_set_uint64(record->keys, group.text, "checksum",
                              spool_checksum(spool, index, count));
    return true;
}

/* 0 for a solver that is all built in. */
static uint64_t checksum_of_plugins(const Settings *settings) {
    const char *const paths[] = {plugin_of(algorithm_setting(settings)),
                                 plugin_of(heuristic_setting(settings))};
    uint64_t sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *code = NULL;
        gsize bytes = 0;
        if (paths[i] && g_file_get_contents(paths[i], &code, &bytes, NULL))
            sum = checksum(sum, code, bytes);
    }
    return sum;
}

static bool update_solver(Record *record, const Variant *solver, guint index, Usage usage) {
    const Figures group = group_of("solver", record->solver_numbers[index]);
    const bool used = usage.solver[record->solver_numbers[index]];
    const uint64_t plugins = checksum_of_plugins(&solver->settings);
    g_autofree char *settings = describe_variant(solver, solver_keys);
    g_autofree char *earlier = g_key_file_get_string(record->keys, group.text, "settings", NULL);
    if (used && g_strcmp0(earlier, settings) != 0)
        return complain(EXIT_BAD_INPUT,
                        "solver '%s' has rows made with '%s', and is now '%s'; " ADVICE,
                        solver->name, earlier ? earlier : "", settings);
    if (used && g_key_file_get_uint64(record->keys, group.text, "plugins", NULL) != plugins)
        return complain(EXIT_BAD_INPUT,
                        "solver '%s' has rows made with other plugin files; " ADVICE, solver->name);
    g_key_file_set_string(record->keys, group.text, "name", solver->name);
    g_key_file_set_string(record->keys, group.text, "settings", settings);
    g_key_file_set_uint64(record->keys, group.text, "repetitions", repetitions_of(solver));
    if (plugins != 0 || g_key_file_has_key(record->keys, group.text, "plugins", NULL))
        g_key_file_set_uint64(record->keys, group.text, "plugins", plugins);
    return true;
}

bool record_update(Record *record, const Experiment *experiment, Spool *spool, Shard shard,
                   Usage usage) {
    g_autofree char *part = g_strdup_printf("%u/%u", shard.remainder + 1, shard.count);
    if (!record->is_new && !has_value(record->keys, HEAD, "shard", part))
        return complain(EXIT_BAD_INPUT, "%s is of another --shard; each needs its own --out",
                        record->path);
    g_key_file_set_string(record->keys, HEAD, "shard", part);
    for (guint i = 0; i < experiment->sets->len; i++)
        if (!update_set(record, variant_at(experiment->sets, i), i, spool, usage))
            return false;
    for (guint i = 0; i < experiment->solvers->len; i++)
        if (!update_solver(record, variant_at(experiment->solvers, i), i, usage))
            return false;
    return true;
}

static char *name_processor(void) {
    g_autofree char *text = NULL;
    const char *line =
        g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) ? strstr(text, "model name") : NULL;
    const char *name = line ? line + strcspn(line, ":\n") : "";
    name += strspn(name, ": ");
    return g_utf8_make_valid(name, (gssize)strcspn(name, "\n"));
}

bool record_save(Record *record, uint32_t jobs) {
    GKeyFile *keys = record->keys;
    const uint32_t runs = count_groups(keys, "run");
    const Figures group = group_of("run", runs + 1);
    struct utsname system;
    uname(&system);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%FT%TZ");
    g_autofree char *processor = name_processor();
    g_autofree char *kernel = g_strjoin(" ", system.sysname, system.release, system.machine, NULL);
    const struct {
        const char *key, *value;
        bool matters;
    } facts[] = {{"started", started, false},      {"version", slide_version(), true},
                 {"commit", slide_commit(), true}, {"vector-path", slide_vector_path(), true},
                 {"processor", processor, true},   {"host", system.nodename, false},
                 {"system", kernel, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        if (runs > 0 && facts[i].matters &&
            !has_value(keys, group_of("run", runs).text, facts[i].key, facts[i].value))
            say("warning: earlier rows come from another %s, so their times may not compare",
                facts[i].key);
        g_key_file_set_string(keys, group.text, facts[i].key, facts[i].value);
    }
    g_key_file_set_uint64(keys, group.text, "cpus", slide_available_cpus());
    g_key_file_set_uint64(keys, group.text, "memory", slide_available_memory());
    g_key_file_set_uint64(keys, group.text, "jobs", jobs);

    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_key_file_to_data(keys, NULL, NULL);
    return g_file_set_contents_full(record->path, text, -1,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, &error) ||
           complain_about(NULL, error);
}

/* Empty if it cannot be read. */
static GKeyFile *load_if_there(const char *folder) {
    g_autofree char *path = g_build_filename(folder, RECORD_NAME, NULL);
    GKeyFile *keys = g_key_file_new();
    g_key_file_load_from_file(keys, path, G_KEY_FILE_NONE, NULL);
    return keys;
}

bool recorded_shard(const char *folder, Shard *shard) {
    g_autoptr(GKeyFile) keys = load_if_there(folder);
    g_autofree char *text = g_key_file_get_string(keys, HEAD, "shard", NULL);
    Settings settings = {0};
    if (!text || !settings_set(&settings, OPT_SHARD, text, NULL))
        return false;
    *shard = settings.of[OPT_SHARD].shard;
    return true;
}

char *recorded_value(const char *folder, const char *kind, const char *name, const char *key) {
    g_autoptr(GKeyFile) keys = load_if_there(folder);
    for (uint32_t number = count_groups(keys, kind); number > 0; number--)
        if (has_value(keys, group_of(kind, number).text, "name", name))
            return g_key_file_get_string(keys, group_of(kind, number).text, key, NULL);
    return NULL;
}
