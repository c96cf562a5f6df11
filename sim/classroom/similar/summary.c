#include "classroom/similar/summary.h"

#include "support/utf8.h"

enum {
    MOST_ROWS = 10, /* in each list */
    FEWEST_FOR_A_NORM = 5,
};

static void add_author(struct buffer *out, const struct author *author)
{
    utf8_add_printable(out, text_of(author->id));
    if (*author->student->person.name) {
        buffer_add_char(out, ' ');
        utf8_add_printable(out, text_of(author->student->person.name));
    }
    if (author->partners.count > 0)
        buffer_printf(out, " (group of %zu)", author->partners.count + 1);
    if (author->term > 0)
        buffer_add_string(out, " (earlier)");
}

static void add_rest(struct buffer *out, size_t count)
{
    if (count > MOST_ROWS)
        buffer_printf(out, "  and %zu more\n", count - MOST_ROWS);
}

static void add_counts(struct buffer *out, const struct study *study)
{
    size_t current = study_current_count(study), broken = 0, cut = 0, strays = 0;
    buffer_printf(out, "Compared %zu submission%s", current, text_plural(current));
    if (study->terms.count > 1)
        buffer_printf(out, ", and %zu of earlier terms", study->authors.count - current);
    buffer_add_string(out, ".\n");
    VEC_EACH(const struct author, author, &study->authors) {
        broken += author->error != NULL;
        cut += author->is_cut;
    }
    VEC_EACH(const struct roster, roster, &study->terms)
        strays += roster->strays.count;
    if (broken > 0)
        buffer_printf(out, "With assembly errors, so compared by tokens too: %zu.\n", broken);
    if (broken > study->authors.count / 2)
        buffer_add_string(out, "If they include files of yours, name those with --starter. If they "
                               "are for SPIM or\nmipsy, give --dialect.\n");
    if (cut > 0)
        buffer_printf(out, "Too large to be compared in full: %zu.\n", cut);
    if (strays > 0)
        buffer_printf(out, "Files that belong to no student: %zu.\n", strays);
}

static void add_pairs(struct buffer *out, const struct study *study)
{
    const struct pair_ranking *ranking = &study->ranking;
    if (ranking->pairs.count == 0) {
        buffer_add_string(out, "\nThere is no pair to show. A folder is taken for a class, with a "
                               "file or a folder for each student.\n");
        return;
    }
    buffer_add_string(out, "\nMost alike:\n");
    for (size_t i = 0; i < ranking->pairs.count && i < MOST_ROWS; i++) {
        const struct likeness *pair = &ranking->pairs.items[i];
        buffer_printf(out, "  %.2f  ", pair->score);
        add_author(out, &study->authors.items[pair->a]);
        buffer_add_string(out, " and ");
        add_author(out, &study->authors.items[pair->b]);
        if (pair->is_identical)
            buffer_add_string(out, ": identical");
        else if (pair->method == FEATURE_TOKENS)
            buffer_add_string(out, ": by tokens");
        if (pair->is_short && pair->score >= CLUSTER_SCORE)
            buffer_add_string(out, " (short, so perhaps alike by chance)");
        buffer_add_char(out, '\n');
    }
    if (ranking->cluster_count > 0)
        buffer_printf(out, "The pairs that score %g or more form %u cluster%s.\n", CLUSTER_SCORE,
                      (unsigned)ranking->cluster_count, text_plural(ranking->cluster_count));
    size_t current = study_current_count(study), clustered = 0;
    for (size_t i = 0; i < current; i++)
        clustered += ranking->standings[i].cluster != NO_INDEX;
    if (current >= FEWEST_FOR_A_NORM && clustered > current / 2)
        buffer_add_string(
            out, "That is most of the class. If you gave out code, name it with --starter.\n");
}

static void add_identical_files(struct buffer *out, const struct study *study)
{
    if (study->twins.count > 0)
        buffer_add_string(out, "\nIdentical files:\n");
    size_t count = 0;
    for (size_t first = 0, end; first < study->twins.count; first = end) {
        end = study_twins_end(study, first);
        if (count++ >= MOST_ROWS)
            continue;
        const struct twin_file *twins = &study->twins.items[first];
        buffer_add_string(out, "  ");
        utf8_add_printable(out, text_of(twins->path));
        buffer_add_string(out, " of ");
        add_author(out, &study->authors.items[twins[0].author]);
        buffer_add_string(out, " is also handed in by ");
        add_author(out, &study->authors.items[twins[1].author]);
        if (end - first > 2)
            buffer_printf(out, " and %zu more", end - first - 2);
        buffer_add_char(out, '\n');
    }
    add_rest(out, count);
}

static void add_passed_over(struct buffer *out, const struct study *study)
{
    if (study->passed_over.count > 0)
        buffer_add_string(out, "\nNot compared:\n");
    for (size_t i = 0; i < study->passed_over.count && i < MOST_ROWS; i++) {
        buffer_add_string(out, "  ");
        add_author(out, &study->passed_over.items[i]);
        buffer_add_string(out, ": ");
        utf8_add_printable(out, text_of(study->passed_over.items[i].problem));
        buffer_add_char(out, '\n');
    }
    add_rest(out, study->passed_over.count);
}

void similarity_summary_add(struct buffer *out, const struct study *study)
{
    add_counts(out, study);
    add_pairs(out, study);
    add_identical_files(out, study);
    add_passed_over(out, study);
}
