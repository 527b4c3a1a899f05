/* How the processes that share an enumeration or a search talk. slidekit-mpi fills this in with
 * MPI. */
#pragma once

#include <slidekit/control.h>

G_BEGIN_DECLS

/* The functions get `data` first, and are called only on the thread of the long call. Messages from
 * one process to another arrive in order, and none has over 32 MB. */
typedef struct {
    uint32_t rank, count;
    void *data;

    /* Every process calls it. Each value becomes its sum over all of them. */
    void (*sum)(void *data, uint64_t *values, size_t count);

    /* These two only start a transfer. The bytes stay in use until it is reported complete. */
    void (*send)(void *data, uint32_t rank, const void *bytes, size_t count);
    void (*receive)(void *data, uint32_t rank, void *bytes, size_t count);

    /* Moves all transfers along. Returns whether all receives are complete; with `wait`, once they
     * are. */
    bool (*received)(void *data, bool wait);

    /* Returns once all sends are complete. */
    void (*sent)(void *data);
} SlidePeers;

/* For rank 0: a SLIDE_RESUMABLE algorithm shares its long iterations with the other processes,
 * which must all be in slide_assist(). The result is that of one process. NULL for none. */
SLIDE_API void slide_control_set_peers(SlideControl *control, const SlidePeers *peers);

/* For the other ranks: searches what rank 0 hands out, with the threads and the memory of
 * `control`, until rank 0 calls slide_dismiss_assistants(). */
SLIDE_API void slide_assist(const SlidePeers *peers, const SlideControl *control);
SLIDE_API void slide_dismiss_assistants(const SlidePeers *peers);

G_END_DECLS
