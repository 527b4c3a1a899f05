#include "search/algorithms/bidirectional/bidirectional.h"

#include "base/error.h"

#include <math.h>

/* A cost such as 1 / 15 may be given rounded up, to so many places. */
#define EPSILON_ROUNDING 1e-9

const SlideCounter slide_bidirectional_counters[] = {
    SLIDE_STORED_COUNTER,
    SLIDE_REOPENED_COUNTER,
    SLIDE_EXPANDED_BELOW_COUNTER,
    SLIDE_EXPANDED_FIRST_COUNTER,
    {"expanded_forward", "expansions on the side of the start"},
    {0}};

void *slide_check_epsilon(const SlideSetup *setup, GError **error) {
    double cheapest = INFINITY;
    for (uint32_t tile = 1; tile < setup->puzzle->cells; tile++)
        cheapest = fmin(cheapest, slide_step_cost(setup->cost, tile));
    if (slide_values_number(setup->values, "epsilon") > cheapest + EPSILON_ROUNDING)
        slide_fail(
            error, SLIDE_ERROR_UNSUPPORTED,
            "an epsilon above the cheapest move's cost of %.9g could lose the optimal solution",
            cheapest);
    return NULL;
}

bool slide_bidirectional_init(SlideBidirectional *both, SlideSearch *search) {
    const SlideCostTable *costs = &search->problem->cost_table;
    const double epsilon = slide_values_number(search->method.values, "epsilon");
    const SlideOpenClosedSettings settings = slide_list_settings_of(search);
    both->search = search;
    both->epsilon = isnan(epsilon) ? costs->cheapest
                                   : MIN(slide_fixed_nearest(costs, epsilon), costs->cheapest);
    if (!slide_backward_init(&both->backward, search) ||
        !slide_open_closed_init(&both->side[FORWARD], search, search->method.heuristic, settings) ||
        !slide_open_closed_init(&both->side[BACKWARD], search, both->backward.heuristic, settings))
        return false;
    both->side[FORWARD].opposite = &both->side[BACKWARD];
    both->side[BACKWARD].opposite = &both->side[FORWARD];
    both->side[BACKWARD].is_backward = true;
    return true;
}

bool slide_bidirectional_open_roots(SlideBidirectional *both) {
    return slide_open_closed_add(&both->side[FORWARD], both->search->start, 0) &&
           slide_open_closed_add(&both->side[BACKWARD], both->search->problem->puzzle->goal, 0);
}

void slide_bidirectional_clear(SlideBidirectional *both) {
    *slide_search_counter(both->search, "expanded_forward") = (double)both->side[FORWARD].expanded;
    for (SlideOpenClosed *side = both->side; side < both->side + SIDES; side++) {
        if (side->search)
            slide_open_closed_count(side);
        slide_open_closed_clear(side);
    }
    slide_backward_clear(&both->backward);
}
