/* The readers of an assignment's parts, for this folder. They follow the rules of fields.h. */
#ifndef PHOBOS_GRADE_PARTS_H
#define PHOBOS_GRADE_PARTS_H

#include "grade/assignment/fields.h"

#define SETTING_KEYS                                                                       \
    "compare tolerance seed max_steps max_output max_memory stack_offset convention junk " \
    "over_budget hidden bitmap"
#define RECIPE_KEYS "main sources modules includes reference options"

/* The word that stands for whatever the reference solution gives. */
#define REFERENCE "reference"

/* settings.c. Refuses ways to compare that do not go together. */
void check_combination(struct reading *reading, const struct node *node, unsigned flags);

/* These change what `map` has keys for. */
struct settings settings_default(void);
void read_settings(struct reading *reading, const struct node *map, struct settings *settings);
void read_comparison(struct reading *reading, const struct node *map,
                     struct comparison *comparison);

/* Gives `inherited` itself if `map` changes nothing; with no `inherited`, it starts from the
 * defaults. NULL after a mistake. */
const struct recipe *read_recipe(struct reading *reading, const struct node *map,
                                 const struct recipe *inherited);

/* Whether `node` is the word REFERENCE, refusing it if there is no reference solution. */
bool asks_reference(struct reading *reading, const struct node *node);

/* values.c. Each appends to a test's inputs or checks, which must have room. */
void read_call_arguments(struct reading *reading, const struct node *node, struct test *test);
void read_result(struct reading *reading, const struct node *node, struct test *test);
void read_bindings(struct reading *reading, const struct node *node, bool expected,
                   struct bindings *bindings);

/* test.c */
void read_test(struct reading *reading, const struct node *node, const struct settings *inherited,
               struct test *test);

/* devices.c. imply_screen expects whatever the reference draws, if anything. */
void read_bitmap(struct reading *reading, const struct node *map, struct bitmap_settings *bitmap);
void read_devices(struct reading *reading, const struct node *node, struct test *test);
void imply_screen(struct reading *reading, const struct node *node, struct test *test);

/* judge.c */
const struct judge *read_judge(struct reading *reading, const struct node *node);

/* rubric.c */
void read_rules(struct reading *reading, const struct node *node, struct rules *rules);
void read_deadline(struct reading *reading, const struct node *map);

#endif
