/* The readers of an assignment's parts, for this folder. They follow the rules of schema.h. */
#ifndef PHOBOS_JUDGE_ASSIGNMENT_SCHEMA_PARTS_H
#define PHOBOS_JUDGE_ASSIGNMENT_SCHEMA_PARTS_H

#include "judge/assignment/schema.h"

#define SETTING_KEYS                                                                       \
    "compare tolerance seed max_steps max_output max_memory stack_offset convention junk " \
    "over_budget hidden bitmap"
#define RECIPE_KEYS "main sources modules includes reference options"

/* The word that stands for whatever the reference solution gives. */
#define REFERENCE "reference"

/* settings.c. Refuses ways to compare that do not go together. */
void schema_check_flags(struct schema_reading *reading, const struct yaml_node *node,
                        unsigned flags);

/* What a test has if no key says otherwise. Options such as the seed are among them. */
struct test_settings schema_default_settings(const struct settings *options);

/* These change what `map` has keys for. */
void schema_read_settings(struct schema_reading *reading, const struct yaml_node *map,
                          struct test_settings *settings);
void schema_read_comparison(struct schema_reading *reading, const struct yaml_node *map,
                            struct compare_options *comparison);

/* Gives `inherited` itself if `map` changes nothing; with no `inherited`, it starts from the
 * defaults. NULL after a mistake. */
const struct recipe *schema_read_recipe(struct schema_reading *reading, const struct yaml_node *map,
                                        const struct recipe *inherited);

/* Whether `node` is the word REFERENCE, refusing it if there is no reference solution. */
bool schema_asks_reference(struct schema_reading *reading, const struct yaml_node *node);

/* values.c. Each appends to a test's inputs or checks, which must have room. */
void schema_read_call_arguments(struct schema_reading *reading, const struct yaml_node *node,
                                struct test *test);
void schema_read_result(struct schema_reading *reading, const struct yaml_node *node,
                        struct test *test);
void schema_read_bindings(struct schema_reading *reading, const struct yaml_node *node,
                          bool expected, struct bindings *bindings);

/* test.c */
void schema_read_test(struct schema_reading *reading, const struct yaml_node *node,
                      const struct test_settings *inherited, struct test *test);

/* devices.c. schema_imply_screen expects whatever the reference draws, if anything. */
void schema_read_bitmap(struct schema_reading *reading, const struct yaml_node *map,
                        struct bitmap_settings *bitmap);
void schema_read_devices(struct schema_reading *reading, const struct yaml_node *node,
                         struct test *test);
void schema_imply_screen(struct schema_reading *reading, const struct yaml_node *node,
                         struct test *test);

/* judge_program.c */
const struct judge_program *schema_read_judge(struct schema_reading *reading,
                                              const struct yaml_node *node);

/* rubric.c */
void schema_read_rules(struct schema_reading *reading, const struct yaml_node *node,
                       struct rule_list *rules);
void schema_read_deadline(struct schema_reading *reading, const struct yaml_node *map);

#endif
