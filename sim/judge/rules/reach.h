/* The statements that belong to a function, which assembly does not mark: all that its label leads
 * to, by running on, branching, calling or taking the address of code, and all that it was seen to
 * jump to through a register while the tests ran. */
#ifndef PHOBOS_JUDGE_RULES_REACH_H
#define PHOBOS_JUDGE_RULES_REACH_H

#include "judge/rules/rule_monitor.h"

/* How each statement of the monitor's program is reached, for the caller to free; NULL when out of
 * memory. `image` is a machine of that program. A label that is missing leads nowhere. */
enum reach *reach_from(const struct rule_monitor *monitor, const struct machine *image,
                       struct name_list labels);

#endif
