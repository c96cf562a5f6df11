/* The rules of an assignment, and its deadline. */
#include "assemble/language.h"
#include "grade/assignment/parts.h"
#include "grade/common/times.h"
#include "support/suggest.h"
#include "system/syscalls.h"

/* In the order of `enum rule_kind`. */
#define RULE_KINDS                                                                               \
    "files labels modules comments recursion no_recursion require forbid only require_syscalls " \
    "forbid_syscalls"

enum {
    MOST_RULES = 1000,
    MOST_RULE_NAMES = 1000,
    MINUTES_IN_A_DAY = 24 * 60,
};

_Static_assert(SYSCALL_END <= 64, "a rule keeps its syscalls in 64 bits");

static uint64_t read_syscall(struct reading *reading, const struct node *node)
{
    struct suggestion suggestion = suggest_for(node->text);
    int64_t named = -1;
    parse_integer(node->text, &named);
    for (uint32_t number = 0; number < SYSCALL_END; number++) {
        const struct syscall_info *info = syscall_find(number);
        if (info && (named == number || text_is(node->text, info->name)))
            return UINT64_C(1) << number;
        if (info)
            suggest_consider(&suggestion, text_of(info->name));
    }
    if (suggestion.best.size > 0)
        reject(reading, node, "'%.80s' is not a syscall; did you mean '%.*s'?", node->text.data,
               TEXT_ARG(suggestion.best));
    else
        reject(reading, node, "'%.80s' is not a syscall, such as 4 or print_string",
               node->text.data);
    return 0;
}

static void check_mnemonics(struct reading *reading, const struct node *node, enum rule_kind kind)
{
    for (size_t i = 0; i < item_count(node); i++) {
        const struct node *item = item_at(node, i);
        if (!language_mnemonic(item->text) && !(kind == RULE_FORBID && is_word(item, EVERY_PSEUDO)))
            reject(reading, item, "'%.80s' is not an instruction", item->text.data);
    }
}

static bool is_on_instructions(enum rule_kind kind)
{
    return kind == RULE_REQUIRE || kind == RULE_FORBID || kind == RULE_ONLY;
}

static void read_condition(struct reading *reading, const struct node *node, struct rule *rule)
{
    struct amount share = {0};
    int64_t count = 0;
    if (item_count(node) == 0 || item_count(node) > MOST_RULE_NAMES) {
        reject(reading, node, "a rule needs from 1 to %d values here", MOST_RULE_NAMES);
    } else if (rule->kind == RULE_MODULES) {
        read_integer(reading, node, 1, MOST_RULE_NAMES, &count);
        rule->least = (double)count;
    } else if (rule->kind == RULE_COMMENTS) {
        read_amount(reading, node, &share);
        if (!share.percent)
            reject(reading, node,
                   "write the share of commented lines as a percentage, such as 20%%");
        rule->least = share.value;
    } else if (rule->kind == RULE_REQUIRE_SYSCALLS || rule->kind == RULE_FORBID_SYSCALLS) {
        for (size_t i = 0; i < item_count(node); i++)
            rule->syscalls |= read_syscall(reading, item_at(node, i));
    } else if (is_word(node, "true") || is_word(node, "false")) {
        reject(reading, node,
               "give names here; for recursion in any function, write " ANY_FUNCTION);
    } else {
        read_names(reading, node, &rule->names);
    }
    if (is_on_instructions(rule->kind))
        check_mnemonics(reading, node, rule->kind);
}

static void read_rule(struct reading *reading, const struct node *node, struct rule *rule)
{
    if (!check_keys(reading, node, "a rule", RULE_KINDS " in name deduct dealbreaker"))
        return;
    size_t count = 0;
    struct text keys = text_of(RULE_KINDS);
    for (enum rule_kind kind = RULE_FILES; keys.size > 0; kind++) {
        const char *key = pool_string(reading->pool, text_split(&keys, ' '));
        if (field(node, key) && count++ == 0) {
            *rule = (struct rule){kind, ""};
            read_condition(reading, field(node, key), rule);
        }
    }
    if (count != 1)
        reject(reading, node, "a rule has exactly one of these keys: " RULE_KINDS);
    const struct node *within = field(node, "in");
    read_names(reading, within, &rule->within);
    if (within && (!is_on_instructions(rule->kind) || rule->within.count == 0))
        reject(reading, within, "'in' names the functions that require, forbid or only looks at");
    read_string(reading, field(node, "name"), &rule->name);
    read_amount(reading, field(node, "deduct"), &rule->deduction);
    read_flag(reading, field(node, "dealbreaker"), &rule->dealbreaker);
    if (rule->dealbreaker == (field(node, "deduct") != NULL))
        reject(reading, node, "a rule has either 'deduct: POINTS' or 'dealbreaker: true'");
}

void read_rules(struct reading *reading, const struct node *node, struct rules *rules)
{
    size_t count = item_count(node);
    if (count > MOST_RULES)
        reject(reading, node, "there are more than %d rules", MOST_RULES);
    if (count > 0)
        rules->items = reserve(reading, node, count, sizeof *rules->items);
    for (size_t i = 0; i < count && fine(reading); i++)
        read_rule(reading, item_at(node, i), &rules->items[rules->count++]);
}

static void read_multipliers(struct reading *reading, const struct node *node)
{
    size_t count = item_count(node);
    double *multipliers = reserve(reading, node, count, sizeof *multipliers);
    for (size_t i = 0; i < count && fine(reading); i++) {
        struct amount kept = {0};
        read_amount(reading, item_at(node, i), &kept);
        multipliers[i] = kept.percent || kept.value > 1 ? kept.value / 100 : kept.value;
        if (multipliers[i] > 1 || (i > 0 && multipliers[i] > multipliers[i - 1]))
            reject(
                reading, item_at(node, i),
                "late lists the share of the score that is kept on each day, such as [90%%, 80%%]");
    }
    reading->assignment->late_multipliers.items = multipliers;
    reading->assignment->late_multipliers.count = count;
}

void read_deadline(struct reading *reading, const struct node *map)
{
    struct assignment *assignment = reading->assignment;
    const struct node *zone = field(map, "time_zone"), *due = field(map, "due");
    const struct node *late = field(map, "late"), *grace = field(map, "grace_minutes");
    read_string(reading, zone, &assignment->zone);
    if (assignment->zone && !zone_is_known(assignment->zone))
        reject(reading, zone, "'%.80s' is not a time zone, such as America/Chicago, UTC or +05:30",
               assignment->zone);
    if (!due) {
        if (late || grace)
            reject(reading, late ? late : grace, "lateness needs a 'due' date");
        return;
    }
    if (!zone)
        reject(reading, due, "a due date needs a 'time_zone', such as America/Chicago");
    const char *problem =
        fine(reading) ? time_parse(due->text, assignment->zone, TIME_OF_DEADLINE, &assignment->due)
                      : NULL;
    if (problem)
        reject(reading, due, "'%.80s' %s", due->text.data, problem);
    int64_t minutes = 0;
    read_integer(reading, grace, 0, MINUTES_IN_A_DAY, &minutes);
    assignment->grace_seconds = minutes * 60;
    if (late)
        read_multipliers(reading, late);
}
