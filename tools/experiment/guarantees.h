/* The two ways in which a solution can contradict what else is known of its board. Both allow for
 * costs that were rounded in print or by a spreadsheet, and bounds computed in single precision. */
#pragma once

#include <stdbool.h>

#define COST_ROUNDING 1e-6 /* as a share of the cost */

/* `least_cost` is that of any solution. `guarantee` is infinite for a solver that promises nothing.
 */
static inline bool breaks_guarantee(double cost, double guarantee, double least_cost) {
    return cost > guarantee * least_cost * (1 + COST_ROUNDING);
}

static inline bool undercuts_bound(double cost, double lower_bound) {
    return cost < lower_bound * (1 - COST_ROUNDING);
}
