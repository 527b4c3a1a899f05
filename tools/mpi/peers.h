/* The library's SlidePeers, over MPI_COMM_WORLD. */
#pragma once

#include <slidekit/slidekit.h>

SlidePeers *world_peers_new(void);
void world_peers_free(SlidePeers *peers);
