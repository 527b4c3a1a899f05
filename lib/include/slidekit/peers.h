/* How the processes that share an enumeration talk. slidekit-mpi fills this in with MPI. */
#pragma once

#include <slidekit/base.h>

G_BEGIN_DECLS

/* The functions get `data` first, and are called only on the thread that enumerates. Messages from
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

G_END_DECLS
