#include "search/training/destination.h"

#include "base/error.h"
#include "base/file.h"
#include "search/learned_beam/learned_beam.h"

#include <slidekit/generate.h>

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { TRIAL_BOARDS = 40, TRIAL_WIDTH = 64 };

static bool is_same_file(const char *path, const char *other_path) {
    GStatBuf own;
    GStatBuf other;
    return other_path && g_stat(path, &own) == 0 && g_stat(other_path, &other) == 0 &&
           own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}

/* A file that the user names may be replaced if it is empty or a network. */
static bool check_replaceable(const char *path, GError **error) {
    GStatBuf status;
    if (slide_file_is_absent(path) ||
        (g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    g_auto(SlideStoredNetwork) old = {0};
    g_autoptr(GError) fault = NULL;
    return slide_network_load(&old, path, &fault) ||
           slide_fail(error, (SlideError)fault->code,
                      "%s, so it is not replaced; remove it, or name another", fault->message);
}

bool slide_destination_init(SlideDestination *destination, const SlideTraining *training,
                            GError **error) {
    char *path =
        training->out ? g_strdup(training->out) : slide_network_cache_path(training->board_size);
    *destination = (SlideDestination){
        .path = path, .side_path = g_strconcat(path, ".new", NULL), .is_cached = !training->out};
    g_autofree char *folder = g_path_get_dirname(path);
    if (destination->is_cached)
        g_mkdir_with_parents(folder, 0777);
    if (g_access(folder, W_OK | X_OK) != 0)
        return slide_fail(error, SLIDE_ERROR_IO, "cannot write %s: %s", path, g_strerror(errno));
    if (destination->is_cached)
        return slide_network_find(&destination->present, training->board_size, error);
    if (!is_same_file(path, training->from))
        return check_replaceable(path, error);
    if (!slide_network_load(&destination->present, path, error))
        return false;
    return slide_network_covers(destination->present.network.size, training->board_size) ||
           slide_fail(error, SLIDE_ERROR_INVALID,
                      "the larger network would replace %s; name another file for it", path);
}

void slide_destination_clear(SlideDestination *destination) {
    slide_stored_network_clear(&destination->present);
    g_free(destination->path);
    g_free(destination->side_path);
}

const char *slide_destination_resumed(const SlideDestination *destination) {
    if (!destination->is_cached)
        return NULL;
    if (!slide_file_is_absent(destination->side_path))
        return destination->side_path;
    return destination->present.image ? destination->path : NULL;
}

bool slide_destination_checkpoint(const SlideDestination *destination, const SlideNetwork *network,
                                  void *image, GError **error) {
    slide_network_seal(network, image);
    return g_file_set_contents_full(
        destination->present.bytes > 0 ? destination->side_path : destination->path, image,
        (gssize)slide_network_bytes(network->size, network->channels),
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, error);
}

/* The mean length of a narrow beam's solutions of some fixed uniform boards. A lost beam counts as
 * its limit. */
static double try_network(const SlideNetwork *network, SlideSize size) {
    g_autoptr(SlidePuzzle) puzzle = slide_puzzle_new(size, SLIDE_GOAL_LAST, NULL);
    SlidePlacement placement;
    slide_placement_init(&placement, puzzle, network->size);
    SlideBudget budget = {.limit = UINT64_MAX};
    const uint32_t limit = puzzle->cells * (size.rows + size.cols);
    const SlideBeamSettings settings = {.network = network,
                                        .placement = &placement,
                                        .most_width = TRIAL_WIDTH,
                                        .most_length = limit,
                                        .kernels = slide_choose_kernels(),
                                        .budget = &budget,
                                        .threads = 1};
    g_auto(SlideLearnedBeam) beam = {0};
    if (!slide_learned_beam_init(&beam, &settings))
        return limit;
    SlideRandom random = {UINT64_MAX};
    double total = 0;
    for (uint32_t i = 0; i < TRIAL_BOARDS; i++) {
        uint32_t tiles[SLIDE_MAX_NETWORK_CELLS];
        slide_generate_uniform(puzzle, &random, tiles);
        slide_learned_beam_start(&beam, tiles, limit, 0);
        while (slide_learned_beam_step(&beam, TRIAL_WIDTH) == SLIDE_BEAM_GOES_ON)
            continue;
        total += beam.length_limit;
    }
    return total / TRIAL_BOARDS;
}

bool slide_destination_finish(const SlideDestination *destination, const SlideNetwork *network,
                              void *image, const SlideMonitor *monitor, GError **error) {
    if (!slide_destination_checkpoint(destination, network, image, error))
        return false;
    const bool competes = destination->present.bytes > 0;
    const double own = competes ? try_network(network, network->size) : 0;
    const double present = competes ? try_network(&destination->present.network, network->size) : 0;
    const bool wins = own <= present;
    if (competes && wins && g_rename(destination->side_path, destination->path) != 0)
        return slide_fail(error, SLIDE_ERROR_IO, "cannot rename %s: %s", destination->side_path,
                          g_strerror(errno));

    slide_monitor_notice(monitor,
                         "saved %s: %ux%u, %u channels, %" G_GUINT64_FORMAT " games in all",
                         wins ? destination->path : destination->side_path, network->size.rows,
                         network->size.cols, network->channels, network->games);
    if (!wins)
        slide_monitor_notice(
            monitor,
            "the present network stays in use, as it solves trial boards in %.1f moves, "
            "and this one in %.1f",
            present, own);
    else if (destination->is_cached)
        slide_monitor_notice(monitor,
                             "boards of that size now use it; remove the file to undo that");
    return true;
}
