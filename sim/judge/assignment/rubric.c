/* The rules of an assignment, and its deadline. */
#include "assemble/language.h"
#include "judge/assignment/schema_parts.h"
#include "judge/parsing/times.h"
#include "support/suggest.h"
#include "system/syscalls.h"

/* In the order of `enum rule_kind`. */
#define RULE_KINDS                                                                               \
    "files labels modules comments recursion no_recursion require forbid only require_syscalls " \
    "forbid_syscalls calls no_data header no_labels"

enum {
    MOST_RULES = 1000,
    MOST_RULE_NAMES = 1000,
    MINUTES_IN_A_DAY = 24 * 60,
};

_Static_assert(SYSCALL_END <= 64, "a rule keeps its syscalls in 64 bits");

static uint64_t read_syscall(struct schema_reading *reading, const struct yaml_node *node)
{
    struct suggestion suggestion = suggest_for(node->text);
    int64_t named = -1;
    schema_parse_integer(node->text, &named);
    for (uint32_t number = 0; number < SYSCALL_END; number++) {
        const struct syscall_info *info = syscall_find(number);
        if (info && (named == number || text_is(node->text, info->name)))
            return UINT64_C(1) << number;
        if (info)
            suggest_consider(&suggestion, text_of(info->name));
    }
    if (suggestion.best.size > 0)
        schema_reject(reading, node, "'%.80s' is not a syscall; did you mean '%.*s'?",
                      node->text.data, TEXT_ARG(suggestion.best));
    else
        schema_reject(reading, node, "'%.80s' is not a syscall, such as 4 or print_string",
                      node->text.data);
    return 0;
}

static bool is_mnemonic_anywhere(struct text name)
{
    for (size_t i = 0; i < DIALECT_COUNT; i++) {
        if (language_mnemonic(&dialects[i], name))
            return true;
    }
    return false;
}

static void check_mnemonics(struct schema_reading *reading, const struct yaml_node *node,
                            enum rule_kind kind)
{
    for (size_t i = 0; i < schema_count(node); i++) {
        const struct yaml_node *item = schema_item(node, i);
        if (!is_mnemonic_anywhere(item->text) &&
            !(kind == RULE_FORBID && schema_is_word(item, EVERY_PSEUDO)))
            schema_reject(reading, item, "'%.80s' is not an instruction", item->text.data);
    }
}

static bool is_on_instructions(enum rule_kind kind)
{
    return kind == RULE_REQUIRE || kind == RULE_FORBID || kind == RULE_ONLY;
}

static void read_header(struct schema_reading *reading, const struct yaml_node *node,
                        struct rule *rule)
{
    schema_read_names(reading, node, &rule->names);
    rule->patterns = schema_reserve(reading, node, rule->names.count, sizeof *rule->patterns);
    for (size_t i = 0; i < rule->names.count && schema_ok(reading); i++) {
        /* So that \w is a letter of any name. */
        const char *source = pool_printf(reading->pool, "(*UCP)%s", rule->names.items[i]);
        rule->patterns[i] = schema_compile(reading, schema_item(node, i), text_of(source), false);
    }
}

static void read_condition(struct schema_reading *reading, const struct yaml_node *node,
                           struct rule *rule)
{
    struct amount share = {0};
    if (schema_count(node) == 0 || schema_count(node) > MOST_RULE_NAMES) {
        schema_reject(reading, node, "a rule needs from 1 to %d values here", MOST_RULE_NAMES);
    } else if (rule->kind == RULE_MODULES) {
        rule->least = (double)schema_integer(reading, node, 1, MOST_RULE_NAMES, 0);
    } else if (rule->kind == RULE_COMMENTS) {
        schema_read_amount(reading, node, &share);
        if (!share.percent)
            schema_reject(reading, node,
                          "write the share of commented lines as a percentage, such as 20%%");
        rule->least = share.value;
    } else if (rule->kind == RULE_REQUIRE_SYSCALLS || rule->kind == RULE_FORBID_SYSCALLS) {
        for (size_t i = 0; i < schema_count(node); i++)
            rule->syscalls |= read_syscall(reading, schema_item(node, i));
    } else if (rule->kind == RULE_NO_DATA) {
        bool on = false;
        schema_read_flag(reading, node, &on);
        if (!on)
            schema_reject(reading, node, "to allow data, leave this rule out");
    } else if (rule->kind == RULE_HEADER) {
        read_header(reading, node, rule);
    } else if (schema_is_word(node, "true") || schema_is_word(node, "false")) {
        schema_reject(reading, node,
                      "give names here; for recursion in any function, write " ANY_FUNCTION);
    } else {
        schema_read_names(reading, node, &rule->names);
    }
    if (is_on_instructions(rule->kind))
        check_mnemonics(reading, node, rule->kind);
}

static void read_rule(struct schema_reading *reading, const struct yaml_node *node,
                      struct rule *rule)
{
    if (!schema_check_keys(reading, node, KEYS_RULE))
        return;
    size_t count = 0;
    struct text keys = text_of(RULE_KINDS);
    for (enum rule_kind kind = RULE_FILES; keys.size > 0; kind++) {
        const char *key = pool_string(reading->pool, text_split(&keys, ' '));
        if (schema_field(node, key) && count++ == 0) {
            *rule = (struct rule){kind, "", .node = node};
            read_condition(reading, schema_field(node, key), rule);
        }
    }
    if (count != 1)
        schema_reject(reading, node, "a rule has exactly one of these keys: " RULE_KINDS);
    const struct yaml_node *within = schema_field(node, "in");
    schema_read_names(reading, within, &rule->within);
    bool takes_in =
        is_on_instructions(rule->kind) || rule->kind == RULE_CALLS || rule->kind == RULE_HEADER;
    if (within && (!takes_in || rule->within.count == 0))
        schema_reject(reading, within,
                      "'in' names the functions that require, forbid, only or calls looks at, or "
                      "the files that need a header");
    schema_read_string(reading, schema_field(node, "name"), &rule->name);
    schema_read_amount(reading, schema_field(node, "deduct"), &rule->deduction);
    schema_read_flag(reading, schema_field(node, "dealbreaker"), &rule->dealbreaker);
    if (rule->dealbreaker == (schema_field(node, "deduct") != NULL))
        schema_reject(reading, node, "a rule has either 'deduct: POINTS' or 'dealbreaker: true'");
}

void schema_read_rules(struct schema_reading *reading, const struct yaml_node *node,
                       struct rule_list *rules)
{
    size_t count = schema_count(node);
    if (count > MOST_RULES)
        schema_reject(reading, node, "there are more than %d rules", MOST_RULES);
    rules->items = schema_reserve(reading, node, count, sizeof *rules->items);
    for (size_t i = 0; i < count && schema_ok(reading); i++)
        read_rule(reading, schema_item(node, i), &rules->items[rules->count++]);
}

static void read_multipliers(struct schema_reading *reading, const struct yaml_node *node)
{
    size_t count = schema_count(node);
    double *multipliers = schema_reserve(reading, node, count, sizeof *multipliers);
    for (size_t i = 0; i < count && schema_ok(reading); i++) {
        struct amount kept = {0};
        schema_read_amount(reading, schema_item(node, i), &kept);
        multipliers[i] = kept.percent || kept.value > 1 ? kept.value / 100 : kept.value;
        if (multipliers[i] > 1 || (i > 0 && multipliers[i] > multipliers[i - 1]))
            schema_reject(
                reading, schema_item(node, i),
                "late lists the share of the score that is kept on each day, such as [90%%, 80%%]");
    }
    reading->assignment->late_multipliers.items = multipliers;
    reading->assignment->late_multipliers.count = count;
}

/* NULL if there is none, or after a mistake. */
static const struct time_zone *read_zone(struct schema_reading *reading,
                                         const struct yaml_node *node)
{
    const char *name = NULL;
    schema_read_string(reading, node, &name);
    struct time_zone *zone = schema_reserve(reading, node, 1, sizeof *zone);
    if (!name || !zone)
        return NULL;
    *zone = (struct time_zone){name, reading->system.zones};
    if (time_zone_is_offset(name))
        return zone;
    if (!zone->database)
        schema_reject(reading, node,
                      "time zones cannot be named here; write an offset, such as -06:00");
    else if (!zone->database->has(name))
        schema_reject(reading, node,
                      "'%.80s' is not a time zone, such as America/Chicago, UTC or +05:30", name);
    return schema_ok(reading) ? zone : NULL;
}

void schema_read_deadline(struct schema_reading *reading, const struct yaml_node *map)
{
    struct assignment *assignment = reading->assignment;
    const struct yaml_node *zone = schema_field(map, "time_zone"), *due = schema_field(map, "due");
    const struct yaml_node *late = schema_field(map, "late"),
                           *grace = schema_field(map, "grace_minutes");
    assignment->zone = read_zone(reading, zone);
    if (!due) {
        if (late || grace)
            schema_reject(reading, late ? late : grace, "lateness needs a 'due' date");
        return;
    }
    if (!zone)
        schema_reject(reading, due, "a due date needs a 'time_zone', such as America/Chicago");
    if (!schema_ok(reading))
        return;
    const char *problem =
        time_parse(due->text, assignment->zone, TIME_OF_DEADLINE, &assignment->due);
    if (problem)
        schema_reject(reading, due, "'%.80s' %s", due->text.data, problem);
    assignment->grace_seconds = 60 * schema_integer(reading, grace, 0, MINUTES_IN_A_DAY, 0);
    read_multipliers(reading, late);
}
