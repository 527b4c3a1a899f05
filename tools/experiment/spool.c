#include "experiment/spool.h"

#include "batch/answer.h"
#include "boards/generated.h"
#include "boards/sources.h"
#include "cli/control.h"
#include "cli/messages.h"
#include "cli/output.h"
#include "experiment/checksum.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Spool *spool;
    const Experiment *experiment;
    guint set;
    uint64_t good;
    uint64_t last_id;
    bool ids_rise; /* as numbers, so that none can repeat */
    bool refused;
} Filler;

static bool check_solvers(const Filler *filler, const SlidePuzzle *puzzle) {
    const Experiment *experiment = filler->experiment;
    for (guint i = 0; i < experiment->solvers->len; i++) {
        const Variant *variant = variant_at(experiment->solvers, i);
        g_autoptr(GError) error = NULL;
        g_autoptr(SlideOptions) options = options_from_settings(&variant->settings, NULL);
        g_autoptr(SlideSolver) solver = slide_solver_new(puzzle, options, &error);
        if (!solver)
            return complain(EXIT_BAD_INPUT, "solver '%s' on set '%s': %s", variant->name,
                            variant_at(experiment->sets, filler->set)->name, error->message);
    }
    return true;
}

static bool add_instance(const Instance *instance, void *data) {
    Filler *filler = data;
    Spool *spool = filler->spool;
    const uint64_t position = spool->sets[filler->set].count++;
    const uint64_t id = g_ascii_strtoull(instance->id, NULL, 10);
    filler->ids_rise &= position == 0 || id > filler->last_id;
    filler->last_id = id;
    if (instance->puzzle && filler->good++ == 0)
        filler->refused = !check_solvers(filler, instance->puzzle);
    const Parcel *parcel = pack(spool->parcel, instance, position);
    return fwrite(parcel, parcel->bytes, 1, spool->file) == 1 && !filler->refused;
}

static bool check_ids(Spool *spool, guint set, const char *name) {
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    spool_rewind(spool, set);
    for (uint64_t i = 0; i < spool->sets[set].count; i++) {
        const char *id = parcel_id(spool_read(spool));
        if (!g_hash_table_add(ids, g_strdup(id)))
            return complain(EXIT_BAD_INPUT,
                            "set '%s' has two boards named '%.40s'; rename one, or drop the ids",
                            name, id);
    }
    return true;
}

static bool add_set(Spool *spool, const Experiment *experiment, guint index) {
    const Variant *set = variant_at(experiment->sets, index);
    Filler filler = {.spool = spool, .experiment = experiment, .set = index, .ids_rise = true};
    fseeko(spool->file, 0, SEEK_END);
    spool->sets[index].start = ftello(spool->file);
    g_autofree char *path = g_strdup(set->settings.of[OPT_INSTANCES].text);
    if (path)
        read_instances((char *[]){path, NULL}, &set->settings, add_instance, &filler);
    else if (!generate_instances(&set->settings, add_instance, &filler))
        filler.refused = true;
    if (fflush(spool->file) != 0 || ferror(spool->file))
        return complain_of_write("the boards to a temporary file");
    if (filler.refused || interrupted())
        return false;
    if (filler.good == 0)
        return complain(EXIT_BAD_INPUT, "set '%s' has no boards", set->name);
    return filler.ids_rise || check_ids(spool, index, set->name);
}

Spool *spool_new(const Experiment *experiment) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = NULL;
    const int file = g_file_open_tmp("slidekit-XXXXXX", &path, &error);
    if (file < 0) {
        complain_about(NULL, error);
        return NULL;
    }
    remove(path);
    g_autoptr(Spool) spool = g_new(Spool, 1);
    *spool =
        (Spool){fdopen(file, "w+"), g_new0(SpooledSet, experiment->sets->len), g_byte_array_new()};
    for (guint set = 0; set < experiment->sets->len; set++)
        if (!add_set(spool, experiment, set))
            return NULL;
    return g_steal_pointer(&spool);
}

void spool_free(Spool *spool) {
    if (!spool)
        return;
    fclose(spool->file);
    g_byte_array_unref(spool->parcel);
    g_free(spool->sets);
    g_free(spool);
}

void spool_rewind(Spool *spool, guint set) {
    fseeko(spool->file, spool->sets[set].start, SEEK_SET);
}

const Parcel *spool_read(Spool *spool) {
    Parcel *parcel = resize_parcel(spool->parcel, sizeof(Parcel));
    if (fread(parcel, sizeof *parcel, 1, spool->file) == 1) {
        parcel = resize_parcel(spool->parcel, parcel->bytes);
        if (fread(parcel + 1, parcel->bytes - sizeof *parcel, 1, spool->file) == 1)
            return parcel;
    }
    complain(EXIT_SYSTEM, "cannot read the boards back from their temporary file");
    exit(EXIT_SYSTEM);
}

/* Of their text, so that it does not depend on the layout of a parcel. */
uint64_t spool_checksum(Spool *spool, guint set, uint64_t count) {
    g_autoptr(GString) text = g_string_new(NULL);
    uint64_t sum = 0;
    spool_rewind(spool, set);
    for (uint64_t i = 0; i < count; i++) {
        const Parcel *parcel = spool_read(spool);
        const uint32_t cells = slide_size_cells(parcel->size);
        g_string_assign(text, parcel_id(parcel));
        for (size_t board = 0; board < 2 && cells > 0; board++)
            slide_board_append(g_string_append_c(text, ','), parcel->size,
                               parcel->cells + board * cells, SLIDE_FORM_SLASHES);
        sum = checksum(sum, text->str, text->len);
    }
    return sum;
}
