#include "classroom/similar/page.h"

#include "classroom/reports/markup.h"
#include "classroom/similar/record.h"
#include "embedded/similar/similarity.css.h"
#include "embedded/similar/similarity_names.js.h"
#include "embedded/similar/similarity_overview.js.h"
#include "embedded/similar/similarity_pair.js.h"
#include "judge/similarity/passages.h"
#include "support/utf8.h"

/* docs/similarity.md lists the same numbers. */
enum {
    MOST_LISTED_PAIRS = 2000,
    MOST_SHOWN_PAIRS = 250,
    MOST_SHOWN_BYTES = 8 << 20,
    MOST_HELD_BYTES = 128 << 20, /* of the submissions that are shown, code or not */
    MOST_SHOWN_LINES = 20000,    /* of one submission */
    MOST_SHOWN_OF_ONE = 1 << 20, /* bytes, likewise */
    LONGEST_SHOWN_LINE = 400,    /* in bytes */
};

enum pair_place {
    PAIR_LEFT_OUT,
    PAIR_LISTED,
    PAIR_SHOWN, /* with its code */
};

/* An author's submission, read again. */
struct exhibit {
    struct submission submission;
    struct fingerprint fingerprint;
};

struct page_plan {
    const struct study *study;
    uint8_t *places;           /* enum pair_place, by pair */
    struct exhibit **exhibits; /* by author; NULL if the code is not shown */
    size_t listed_count, shown_count;
    uint64_t held_bytes;
    struct buffer code; /* the members of an object, from the index of an author to the files */
    struct pool pool;
};

/* Lines are left out once the buffer would have grown to `full` bytes. */
static void add_file(struct buffer *out, const struct fingerprint *fingerprint,
                     const struct own_file *file, size_t full)
{
    struct buffer text = {0}, starter = {0};
    for (uint32_t i = 0; i < file->source->line_count; i++) {
        if (file->first_line + i >= MOST_SHOWN_LINES || out->size + text.size >= full)
            break;
        utf8_add_printable_start(&text, source_line(file->source, i + 1), LONGEST_SHOWN_LINE);
        buffer_add_char(&text, '\n');
        if (fingerprint->is_starter[file->first_line + i]) {
            buffer_separate(&starter, ",");
            buffer_printf(&starter, "%u", (unsigned)i);
        }
    }
    buffer_add_string(out, "{\"path\":");
    utf8_add_json(out, text_of(file->source->path));
    buffer_printf(
        out, ",\"first\":%u,\"count\":%u,\"starter\":[%s],\"text\":", (unsigned)file->first_line,
        (unsigned)file->source->line_count, buffer_string(&starter));
    utf8_add_json(out, buffer_text(&text));
    buffer_add_char(out, '}');
    out->failed |= text.failed || starter.failed;
    buffer_free(&text);
    buffer_free(&starter);
}

static void show_author(struct page_plan *page, uint32_t author)
{
    if (page->exhibits[author])
        return;
    struct exhibit *exhibit = pool_array(&page->pool, 1, sizeof *exhibit);
    if (!exhibit)
        return;
    page->exhibits[author] = exhibit;
    exhibit->fingerprint =
        study_read(page->study, &page->study->authors.items[author], &exhibit->submission);
    page->pool.failed |= exhibit->fingerprint.marks.failed;
    passages_prepare(&exhibit->fingerprint);
    page->held_bytes += exhibit->submission.text_bytes;
    size_t full = page->code.size + MOST_SHOWN_OF_ONE;
    buffer_separate(&page->code, ",\n");
    buffer_printf(&page->code, "\"%u\":[", (unsigned)author);
    const struct sources *sources = &exhibit->fingerprint.sources;
    for (size_t i = 0; i < sources->files.count && !page->pool.failed; i++) {
        if (i > 0)
            buffer_add_char(&page->code, ',');
        add_file(&page->code, &exhibit->fingerprint, &sources->files.items[i], full);
    }
    buffer_add_char(&page->code, ']');
}

static void place_pair(struct page_plan *page, size_t index)
{
    const struct likeness *pair = &page->study->ranking.pairs.items[index];
    if (page->places[index] != PAIR_LEFT_OUT || page->listed_count == MOST_LISTED_PAIRS)
        return;
    page->places[index] = PAIR_LISTED;
    page->listed_count++;
    bool fits = page->code.size < MOST_SHOWN_BYTES && page->held_bytes < MOST_HELD_BYTES;
    if (page->shown_count < MOST_SHOWN_PAIRS &&
        (fits || (page->exhibits[pair->a] && page->exhibits[pair->b]))) {
        page->places[index] = PAIR_SHOWN;
        page->shown_count++;
        show_author(page, pair->a);
        show_author(page, pair->b);
    }
}

static bool is_anyones_best(const struct pair_ranking *ranking, const struct likeness *pair)
{
    return ranking->standings[pair->a].closest == pair->b ||
           ranking->standings[pair->b].closest == pair->a;
}

/* One big ring has enough pairs to fill the page. So each cluster's best pair goes first, and then
 * the best of each of its members. */
static void place_pairs(struct page_plan *page)
{
    const struct pair_ranking *ranking = &page->study->ranking;
    const struct likeness *pairs = ranking->pairs.items;
    size_t clustered = 0;
    for (uint32_t next = 0;
         clustered < ranking->pairs.count && pairs[clustered].score >= CLUSTER_SCORE; clustered++) {
        if (ranking->standings[pairs[clustered].a].cluster == next) {
            place_pair(page, clustered);
            next++;
        }
    }
    for (size_t i = 0; i < ranking->pairs.count; i++) {
        if (is_anyones_best(ranking, &pairs[i]) &&
            (i < clustered || page->listed_count < MOST_SHOWN_PAIRS / 2))
            place_pair(page, i);
    }
    for (size_t i = 0; i < ranking->pairs.count; i++)
        place_pair(page, i);
}

static void add_passages(struct buffer *out, const struct page_plan *page,
                         const struct likeness *pair)
{
    static const char *const kinds[FEATURE_KINDS] = {[FEATURE_FLOW] = "code",
                                                     [FEATURE_TOKENS] = "code",
                                                     [FEATURE_DATA] = "data",
                                                     [FEATURE_COMMENTS] = "comment"};
    const struct corpus *corpus = &page->study->corpus;
    const struct fingerprint *const sides[] = {&page->exhibits[pair->a]->fingerprint,
                                               &page->exhibits[pair->b]->fingerprint};
    struct passages passages = {0};
    passages_find(&passages, corpus, sides, pair->method);
    passages_find(&passages, corpus, sides, FEATURE_DATA);
    passages_find(&passages, corpus, sides, FEATURE_COMMENTS);
    buffer_add_string(out, ",\"passages\":[");
    VEC_EACH(const struct passage, passage, &passages.list) {
        if (passage != passages.list.items)
            buffer_add_char(out, ',');
        buffer_printf(out, "[\"%s\",%u,%u,%u,%u,%u]", kinds[passage->kind],
                      (unsigned)passage->first[0], (unsigned)passage->last[0],
                      (unsigned)passage->first[1], (unsigned)passage->last[1],
                      (unsigned)passage->holders);
    }
    buffer_add_char(out, ']');
    out->failed |= passages.failed;
    VEC_FREE(&passages.list);
}

static void add_data(struct buffer *out, const struct page_plan *page)
{
    const struct study *study = page->study;
    record_add_class(out, study);
    buffer_printf(out, "\"pair_count\":%zu,\"pairs\":[", study->ranking.pairs.count);
    const char *separator = "";
    for (size_t i = 0; i < study->ranking.pairs.count; i++) {
        const struct likeness *pair = &study->ranking.pairs.items[i];
        if (page->places[i] == PAIR_LEFT_OUT)
            continue;
        buffer_printf(out, "%s\n{\"rank\":%zu,\"sides\":[%u,%u],", separator, i + 1,
                      (unsigned)pair->a, (unsigned)pair->b);
        record_add_pair(out, study, pair);
        if (page->places[i] == PAIR_SHOWN)
            add_passages(out, page, pair);
        buffer_add_char(out, '}');
        separator = ",";
    }
    buffer_printf(out, "],\n\"code\":{%s}}", buffer_string(&page->code));
}

static void add_markup(struct buffer *out, struct text data)
{
    buffer_add_string(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                           "<meta http-equiv=\"Content-Security-Policy\" content=\""
                           "default-src 'none'; base-uri 'none'; form-action 'none'; "
                           "style-src " SIMILARITY_CSS_HASH "; script-src " SIMILARITY_NAMES_JS_HASH
                           " " SIMILARITY_PAIR_JS_HASH " " SIMILARITY_OVERVIEW_JS_HASH "\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n"
                           "<title>Similarity</title>\n");
    buffer_printf(out, "<style>%s</style>\n", similarity_css);
    buffer_add_string(out, "<body>\n<noscript>This page needs JavaScript. similarity.json has the "
                           "same figures.</noscript>\n");
    markup_add_json_text(out, "data", data);
    buffer_printf(out, "<script>%s</script>\n<script>%s</script>\n<script>%s</script>\n",
                  similarity_names_js, similarity_pair_js, similarity_overview_js);
}

void similarity_page_add(struct buffer *out, const struct study *study)
{
    struct page_plan page = {study};
    struct buffer data = {0};
    page.places = pool_array(&page.pool, study->ranking.pairs.count, sizeof *page.places);
    page.exhibits = pool_array(&page.pool, study->authors.count, sizeof *page.exhibits);
    if (!page.pool.failed)
        place_pairs(&page);
    if (!page.pool.failed)
        add_data(&data, &page);
    add_markup(out, buffer_text(&data));
    out->failed |= page.pool.failed || page.code.failed || data.failed;
    for (size_t i = 0; page.exhibits && i < study->authors.count; i++) {
        if (page.exhibits[i]) {
            fingerprint_free(&page.exhibits[i]->fingerprint);
            submission_free(&page.exhibits[i]->submission);
        }
    }
    buffer_free(&data);
    buffer_free(&page.code);
    pool_free(&page.pool);
}
