/* A tree as the text of a YAML document. */
#ifndef PHOBOS_JUDGE_PARSING_YAML_WRITING_H
#define PHOBOS_JUDGE_PARSING_YAML_WRITING_H

#include "judge/parsing/yaml_tree.h"

/* Appends text that is parsed as the same tree. Only a scalar that needs quotes to stay whole gains
 * them, and no number or keyword does. */
void yaml_tree_write(struct buffer *out, const struct yaml_node *root);

#endif
