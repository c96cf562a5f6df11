#include "classroom/similar/record.h"

#include "classroom/results/file_names.h"
#include "support/utf8.h"

enum {
    SIMILARITY_VERSION = 1
};

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

/* Appends `opening`, and then a string or null. */
static void add_string(struct buffer *out, const char *opening, const char *text)
{
    buffer_add_string(out, opening);
    if (text)
        utf8_add_json(out, text_of(text));
    else
        buffer_add_string(out, "null");
}

/* Parts an element of a list from the one before it, if there is one. */
static void separate(struct buffer *out, const char *space)
{
    if (out->size > 0 && out->data[out->size - 1] != '[') {
        buffer_add_char(out, ',');
        buffer_add_string(out, *space ? space : " ");
    } else {
        buffer_add_string(out, space);
    }
}

#define OWN_LINE "\n    "

static void add_paths(struct buffer *out, const char *name, struct path_list paths)
{
    buffer_printf(out, "  \"%s\": [", name);
    VEC_EACH(const char *const, path, &paths) {
        separate(out, "");
        add_string(out, "", *path);
    }
    buffer_add_string(out, "],\n");
}

static void open_person(struct buffer *out, const char *id, struct person person)
{
    add_string(out, "{\"id\": ", id);
    add_string(out, ", \"name\": ", person.name);
    if (person.email && *person.email)
        add_string(out, ", \"email\": ", person.email);
}

static void open_author(struct buffer *out, const struct author *author)
{
    separate(out, OWN_LINE);
    open_person(out, author->id, author->student->person);
    buffer_printf(out, ", \"term\": %u, \"partners\": [", (unsigned)author->term);
    VEC_EACH(const struct person, partner, &author->partners) {
        separate(out, "");
        open_person(out, partner->id, *partner);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
}

static void add_submissions(struct buffer *out, const struct study *study)
{
    buffer_add_string(out, "  \"submissions\": [");
    for (size_t i = 0; i < study->authors.count; i++) {
        const struct author *author = &study->authors.items[i];
        const struct standing *standing = &study->ranking.standings[i];
        open_author(out, author);
        buffer_printf(out, ", \"best\": %.4g, \"second_best\": %.4g, \"cluster\": ", standing->best,
                      standing->second_best);
        if (standing->cluster == NO_INDEX)
            buffer_add_string(out, "null");
        else
            buffer_printf(out, "%u", (unsigned)standing->cluster + 1);
        buffer_printf(out, ", \"tokens\": %s, \"cut\": %s",
                      truth(study->corpus.works.items[i].needs_tokens), truth(author->is_cut));
        add_string(out, ", \"error\": ", author->error);
        add_string(out, ", \"notes\": ", author->notes);
        buffer_add_char(out, '}');
    }
    buffer_add_string(out, "\n  ],\n");
}

static void add_left_out(struct buffer *out, const struct study *study)
{
    buffer_add_string(out, "  \"not_compared\": [");
    VEC_EACH(const struct author, author, &study->passed_over) {
        open_author(out, author);
        add_string(out, ", \"reason\": ", author->problem);
        buffer_add_char(out, '}');
    }
    buffer_add_string(out, "\n  ],\n  \"unmatched_files\": [");
    VEC_EACH(const struct roster, roster, &study->terms) {
        VEC_EACH(const struct stray_file, stray, &roster->strays) {
            separate(out, OWN_LINE);
            add_string(out, "{\"path\": ", stray->path);
            add_string(out, ", \"reason\": ", stray->reason);
            buffer_add_char(out, '}');
        }
    }
    buffer_add_string(out, "\n  ],\n");
}

static void add_identical_files(struct buffer *out, const struct study *study)
{
    buffer_add_string(out, "  \"identical_files\": [");
    for (size_t i = 0; i < study->twins.count;) {
        separate(out, OWN_LINE);
        buffer_printf(out, "{\"lines\": %u, \"copies\": [",
                      (unsigned)study->twins.items[i].line_count);
        for (size_t end = study_twins_end(study, i); i < end; i++) {
            separate(out, "");
            add_string(out, "{\"id\": ", study->authors.items[study->twins.items[i].author].id);
            add_string(out, ", \"path\": ", study->twins.items[i].path);
            buffer_add_char(out, '}');
        }
        buffer_add_string(out, "]}");
    }
    buffer_add_string(out, "\n  ],\n");
}

void record_add_class(struct buffer *out, const struct study *study)
{
    buffer_printf(out, "{\n  \"format\": \"" SIMILARITY_FORMAT "\",\n  \"version\": %d,\n",
                  SIMILARITY_VERSION);
    add_paths(out, "starter", study->request.starters);
    add_paths(out, "earlier", study->request.earlier);
    buffer_printf(out, "  \"cluster_score\": %g,\n  \"all_pairs\": %s,\n", CLUSTER_SCORE,
                  truth(study->ranking.is_complete));
    add_submissions(out, study);
    add_left_out(out, study);
    add_identical_files(out, study);
}

void record_add_pair(struct buffer *out, const struct study *study, const struct likeness *pair)
{
    add_string(out, "\"a\": ", study->authors.items[pair->a].id);
    add_string(out, ", \"b\": ", study->authors.items[pair->b].id);
    buffer_printf(out, ", \"score\": %.4g, \"method\": \"%s\", \"passage\": %s", pair->score,
                  pair->method == FEATURE_FLOW ? "flow" : "tokens", truth(pair->by_passage));
    buffer_printf(out, ", \"of_a\": %.2f, \"of_b\": %.2f, \"data\": %.2f, \"comments\": %.2f",
                  pair->share_of_a, pair->share_of_b, pair->data, pair->comments);
    buffer_printf(out, ", \"same_file\": %s, \"identical\": %s, \"short\": %s",
                  truth(pair->shares_file), truth(pair->is_identical), truth(pair->is_short));
}

void record_add_study(struct buffer *out, const struct study *study)
{
    record_add_class(out, study);
    buffer_add_string(out, "  \"pairs\": [");
    VEC_EACH(const struct likeness, pair, &study->ranking.pairs) {
        separate(out, OWN_LINE);
        buffer_add_char(out, '{');
        record_add_pair(out, study, pair);
        buffer_add_char(out, '}');
    }
    buffer_add_string(out, "\n  ],\n");
}
