#include "experiment/parcel.h"

#include <string.h>

const char *parcel_id(const Parcel *parcel) {
    return (const char *)(parcel->cells + 2 * (size_t)slide_size_cells(parcel->size));
}

Instance unpack(Unpacker *unpacker, const Parcel *parcel) {
    const uint32_t cells = slide_size_cells(parcel->size);
    const uint32_t *goal = parcel->cells + cells;
    if (cells > 0 && !has_goal(unpacker->puzzle, parcel->size, goal)) {
        slide_puzzle_free(unpacker->puzzle);
        unpacker->puzzle = slide_puzzle_new_with_goal(parcel->size, goal, NULL);
        unpacker->serial = next_puzzle_serial();
    }
    return (Instance){parcel_id(parcel),     cells > 0 ? unpacker->puzzle : NULL,
                      unpacker->serial,      parcel->cells,
                      parcel->goal_in_input, parcel->has_length,
                      parcel->length};
}

void unpacker_clear(Unpacker *unpacker) {
    g_clear_pointer(&unpacker->puzzle, slide_puzzle_free);
}

Parcel *resize_parcel(GByteArray *buffer, size_t bytes) {
    return (Parcel *)(void *)g_byte_array_set_size(buffer, (guint)bytes)->data;
}

const Parcel *pack(GByteArray *buffer, const Instance *instance, uint64_t position) {
    const SlideSize size = instance->puzzle ? slide_puzzle_size(instance->puzzle) : (SlideSize){0};
    const size_t cells = slide_size_cells(size);
    const size_t id_bytes = strlen(instance->id) + 1;
    const size_t bytes = (sizeof(Parcel) + 2 * cells * sizeof(uint32_t) + id_bytes + 7) / 8 * 8;
    Parcel *parcel = memset(resize_parcel(buffer, bytes), 0, bytes);
    parcel->position = position;
    parcel->bytes = (uint32_t)bytes;
    parcel->size = size;
    parcel->length = instance->length;
    parcel->goal_in_input = instance->goal_in_input;
    parcel->has_length = instance->has_length;
    if (cells > 0) {
        memcpy(parcel->cells, instance->tiles, cells * sizeof(uint32_t));
        memcpy(parcel->cells + cells, slide_puzzle_goal(instance->puzzle),
               cells * sizeof(uint32_t));
    }
    memcpy(parcel->cells + 2 * cells, instance->id, id_bytes);
    return parcel;
}
