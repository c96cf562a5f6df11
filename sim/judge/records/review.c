#include "judge/records/review.h"

#include "support/map.h"
#include "support/utf8.h"

enum {
    MOST_DETAIL_BYTES = 2000
};

const struct review_kind review_kinds[REVIEW_CODE_COUNT] = {
#define REVIEW(id, name, stage, title, cure) {name, stage, title, cure},
#include "judge/records/grading_review.def"
#include "judge/records/site_review.def"
#undef REVIEW
};

enum review_code review_code_find(const char *name)
{
    enum review_code code = 0;
    while (code < REVIEW_CODE_COUNT && strcmp(review_kinds[code].name, name) != 0)
        code++;
    return code;
}

static void push(struct review *review, enum review_code code, const char *student,
                 struct text detail)
{
    struct review_item item = {code, pool_string(&review->pool, detail),
                               pool_string(&review->pool, text_of(student))};
    review->pool.failed |= !VEC_PUSH(&review->items, item);
}

void review_add(struct review *review, enum review_code code, const char *student,
                const char *format, ...)
{
    struct buffer text = {0}, line = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    utf8_add_printable(&line, buffer_text(&text));
    if (line.size > MOST_DETAIL_BYTES) {
        /* Cutting between characters, and to within the limit, lets a stored detail be added again
         * unchanged. */
        size_t size = MOST_DETAIL_BYTES - strlen("...");
        while (utf8_sequence_size(line.data[size]) == 0)
            size--;
        buffer_truncate(&line, size);
        buffer_add_string(&line, "...");
    }
    push(review, code, student, buffer_text(&line));
    review->pool.failed |= text.failed || line.failed;
    buffer_free(&text);
    buffer_free(&line);
}

void review_add_dialects(struct review *review, const struct diagnostics *messages)
{
    VEC_EACH(struct diagnostic *const, message, &messages->list) {
        if ((*message)->dialect)
            review_add(review, REVIEW_OTHER_DIALECT, "", "dialect: %s", (*message)->dialect);
        else if ((*message)->code == CODE_PITT_MARS)
            review_add(review, REVIEW_OTHER_DIALECT, "", "Pitt's fork of MARS, which phobos lacks");
    }
}

void review_add_all(struct review *review, const struct review *more)
{
    VEC_EACH(const struct review_item, item, &more->items)
        push(review, item->code, item->student, text_of(item->detail));
    review->pool.failed |= more->pool.failed;
}

static int compare_items(const void *a, const void *b)
{
    const struct review_item *first = a, *second = b;
    if (first->code != second->code)
        return (int)first->code - (int)second->code;
    int order = strcmp(first->detail, second->detail);
    if (order != 0)
        return order;
    return strcmp(first->student, second->student);
}

void review_sort(struct review *review)
{
    struct review_item *items = review->items.items;
    if (review->items.count == 0)
        return;
    qsort(items, review->items.count, sizeof *items, compare_items);
    size_t kept = 1;
    for (size_t i = 1; i < review->items.count; i++) {
        if (compare_items(&items[kept - 1], &items[i]) != 0)
            items[kept++] = items[i];
    }
    review->items.count = kept;
}

const struct review_item *review_end_of_code(const struct review *review,
                                             const struct review_item *first)
{
    const struct review_item *item = first, *end = review->items.items + review->items.count;
    while (item < end && item->code == first->code)
        item++;
    return item;
}

const struct review_item *review_end_of_detail(const struct review *review,
                                               const struct review_item *first)
{
    const struct review_item *item = first, *end = review->items.items + review->items.count;
    while (item < end && item->code == first->code && strcmp(item->detail, first->detail) == 0)
        item++;
    return item;
}

void review_add_heading(struct buffer *out, const struct review_item *first,
                        const struct review_item *end)
{
    const char *title = review_kinds[first->code].title;
    if (!text_starts_with(text_of(title), "Students ")) {
        buffer_add_string(out, title);
        return;
    }
    struct map students = {0};
    for (const struct review_item *item = first; item < end; item++)
        out->failed |= !map_put(&students, text_of(item->student), out);
    buffer_printf(out, "%zu student%s%s", students.count, text_plural(students.count),
                  title + strlen("Students"));
    map_free(&students);
}

void review_free(struct review *review)
{
    VEC_FREE(&review->items);
    pool_free(&review->pool);
}
