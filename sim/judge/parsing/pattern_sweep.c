#include "judge/parsing/pattern_sweep.h"

#include "judge/parsing/pattern.h"

/* Atomic groups, possessive repeats, verbs and recursion all depend on the order of backtracking.
 */
#define ORDER_MATTERS "\\(\\?(?:[>R&]|P>|[-+]?\\d)|\\(\\*|\\\\g|(?<!\\\\)[*+?}]\\+"

struct rewriting {
    struct buffer *out;
    struct text source;
    size_t copied;
};

/* That matcher counts the repeats of x+, and so keeps a state for each. It does not for xx*. */
static int rewrite_item(pcre2_callout_enumerate_block *block, void *context)
{
    struct rewriting *rewriting = context;
    size_t start = block->pattern_position, end = start + block->next_item_length;
    struct text atom = text_slice(rewriting->source, start, end);
    if (text_ends_with_nocase(atom, "+?"))
        atom.size--;
    if (start < rewriting->copied || atom.size < 2 || !text_ends_with_nocase(atom, "+"))
        return 0;
    atom.size--;
    if (text_is(atom, ")") || text_is(atom, "\\"))
        return 0;
    buffer_add_text(rewriting->out, text_slice(rewriting->source, rewriting->copied, start));
    buffer_printf(rewriting->out, "%.*s%.*s*", TEXT_ARG(atom), TEXT_ARG(atom));
    rewriting->copied = end;
    return 0;
}

bool pattern_rewrite_for_sweep(struct buffer *out, struct text source, const pcre2_code *code)
{
    struct pattern_groups groups;
    if (pattern_find_once(ORDER_MATTERS, source, &groups))
        return false;
    struct rewriting rewriting = {out, source};
    buffer_add_string(out, "(?s:.*)(?:");
    pcre2_callout_enumerate(code, rewrite_item, &rewriting);
    buffer_add_text(out, text_from(source, rewriting.copied));
    buffer_add_char(out, ')');
    return !out->failed;
}
