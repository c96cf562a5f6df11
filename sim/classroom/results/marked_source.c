#include "classroom/results/marked_source.h"

#include "classroom/results/results.h"
#include "source/encoding.h"
#include "source/path.h"
#include "support/utf8.h"

/* docs/limits.md lists the same numbers. */
enum {
    MOST_SOURCE_BYTES = 128 << 10, /* of a submission; past that, only lines near marks are kept */
    MOST_LINE_BYTES = 400,
    LINES_NEAR_MARK = 5,
    MOST_MARKS = 200,
    MOST_MARKED_MESSAGES = 20, /* of one build */
};

struct marking {
    const struct assignment *assignment;
    const struct submission *submission;
    const struct build *build;        /* of the section in hand */
    size_t sections_begun, next_test; /* the second is an index among all the tests */
    VEC(struct line_mark) marks;
    VEC(struct source_excerpt) excerpts;
    size_t source_bytes;
    struct pool *pool;
};

/* The assembler may know a file by the name that the assignment asks for. That differs from the
 * student's in case, or is an alias, or else the file is their only source and stands in. */
static const struct handed_file *find_handed_file(const struct marking *marking, const char *path)
{
    const struct handed_file *namesake = NULL, *only = NULL;
    size_t sources = 0;
    VEC_EACH(const struct handed_file, file, &marking->submission->files) {
        if (strcmp(file->path, path) == 0)
            return file;
        if (text_equal(path_folder(text_of(file->path)), path_folder(text_of(path))) &&
            handed_file_is(file, path_name(text_of(path)).data))
            namesake = file;
        if (file->source && !recipe_supplies(marking->build->recipe, file->path)) {
            only = file;
            sources++;
        }
    }
    if (namesake)
        return namesake;
    return sources == 1 ? only : NULL;
}

/* False if the line is not the student's. */
static bool mark_line(struct marking *marking, struct span span, size_t test, const char *text)
{
    if (span.line == 0 || !build_is_students(marking->build, span.file))
        return false;
    const struct handed_file *file = find_handed_file(marking, span.file->path);
    if (!file || marking->marks.count == MOST_MARKS)
        return true;
    struct buffer line = {0};
    utf8_add_printable_start(&line, text_of(text), MOST_LINE_BYTES);
    struct line_mark mark = {pool_string(marking->pool, text_of(file->path)), span.line,
                             (double)test, pool_take(marking->pool, &line).data};
    VEC_EACH(const struct line_mark, known, &marking->marks) {
        if (known->line == mark.line && known->test == mark.test &&
            strcmp(known->path, mark.path) == 0 && strcmp(known->text, mark.text) == 0)
            return true;
    }
    marking->pool->failed |= !VEC_PUSH(&marking->marks, mark);
    return true;
}

/* A fault in the teacher's code is marked at the student's innermost call. */
static void mark_diagnostic(struct marking *marking, const struct diagnostic *message, size_t test)
{
    bool is_marked = mark_line(marking, span_outermost(message->span), test, message->text);
    for (const struct remark *remark = message->remarks; remark; remark = remark->next) {
        if (remark->kind == REMARK_NOTE)
            mark_line(marking, span_outermost(remark->span), test, remark->text);
        else if (remark->kind == REMARK_FRAME && !is_marked)
            is_marked = mark_line(marking, span_outermost(remark->span), test, message->text);
    }
}

static void hear_section(void *context, const struct build *build)
{
    struct marking *marking = context;
    const struct test_section *sections = marking->assignment->sections.items;
    marking->next_test = 0;
    for (size_t i = 0; i < marking->sections_begun; i++)
        marking->next_test += sections[i].tests.count;
    marking->sections_begun++;
    marking->build = build;
    size_t marked = 0;
    VEC_EACH(struct diagnostic *const, message, &build->messages.list) {
        bool stops_it = (*message)->severity == SEVERITY_ERROR ||
                        (build->problem && build->messages.errors == 0 && !(*message)->tolerated);
        if (stops_it && marked++ < MOST_MARKED_MESSAGES)
            mark_diagnostic(marking, *message, 0);
    }
}

/* A result borrows its name from its test. Tests that could not be tried are not heard of. */
static size_t number_of_test(struct marking *marking, const struct graded_test *result)
{
    const struct assignment *assignment = marking->assignment;
    while (marking->next_test + 1 < assignment->test_count &&
           assignment->all_tests.items[marking->next_test]->name != result->name)
        marking->next_test++;
    return ++marking->next_test;
}

/* A heading such as "It is first changed at" leads up to a place, which here is the line itself. */
static const char *without_last_word(const char *heading, struct pool *pool)
{
    const char *space = strrchr(heading, ' ');
    if (space && (strcmp(space, " at") == 0 || strcmp(space, " by") == 0))
        return pool_printf(pool, "%.*s here", (int)(space - heading), heading);
    return pool_printf(pool, "%s here", heading);
}

static void hear_test(void *context, const struct graded_test *result,
                      const struct test_notes *notes)
{
    struct marking *marking = context;
    size_t number = number_of_test(marking, result);
    if (result->verdict == VERDICT_PASS && !*result->summary)
        return;
    VEC_EACH(const struct test_note, note, &notes->list) {
        if (note->kind == NOTE_SOURCE)
            mark_line(marking, note->span, number, without_last_word(note->heading, marking->pool));
        else if (note->kind == NOTE_DIAGNOSTIC)
            mark_diagnostic(marking, note->diagnostic, number);
    }
}

static void hear_rule(void *context, const struct broken_rule *rule, struct span span)
{
    struct marking *marking = context;
    mark_line(marking, span, 0, pool_printf(marking->pool, "breaks the rule '%s'", rule->name));
}

/* How far the line is from the nearest mark in its file; UINT32_MAX if that has none. */
static uint32_t distance_to_mark(const struct marking *marking, const char *path, uint32_t line)
{
    uint32_t least = UINT32_MAX;
    VEC_EACH(const struct line_mark, mark, &marking->marks) {
        uint32_t marked = (uint32_t)mark->line;
        uint32_t distance = marked > line ? marked - line : line - marked;
        if (distance < least && strcmp(mark->path, path) == 0)
            least = distance;
    }
    return least;
}

static void keep_lines(struct marking *marking, const struct source_file *file, uint32_t count)
{
    const char *path = pool_string(marking->pool, text_of(file->path));
    for (uint32_t next = 1; next <= count;) {
        uint32_t first = next;
        struct buffer text = {0};
        while (next <= count && (marking->source_bytes + text.size < MOST_SOURCE_BYTES ||
                                 distance_to_mark(marking, path, next) <= LINES_NEAR_MARK)) {
            utf8_add_printable_start(&text, source_line(file, next++), MOST_LINE_BYTES);
            buffer_add_char(&text, '\n');
        }
        marking->source_bytes += text.size;

        /* The first excerpt may be empty, and then only says that the file is there. */
        if (next > first || first == 1) {
            struct source_excerpt excerpt = {path, first, count,
                                             pool_take(marking->pool, &text).data};
            marking->pool->failed |= !VEC_PUSH(&marking->excerpts, excerpt);
        }
        uint32_t distance = distance_to_mark(marking, path, next);
        if (distance == UINT32_MAX)
            return;
        next += distance > LINES_NEAR_MARK ? distance - LINES_NEAR_MARK : 1;
    }
}

static void keep_file(struct marking *marking, const struct handed_file *handed)
{
    struct buffer text = {0};
    struct arena arena = {0};
    encoding_decode(&text, handed->bytes);
    const struct source_file *file = source_file_new(&arena, handed->path, buffer_text(&text));
    marking->pool->failed |= text.failed || !file;
    if (file) {
        uint32_t count = file->line_count;
        if (count > 1 && source_line(file, count).size == 0)
            count--; /* it is only what follows the last line's end */
        keep_lines(marking, file, count);
    }
    arena_free(&arena);
    buffer_free(&text);
}

/* Files to include are seldom named as sources. */
static bool is_shown(const struct marking *marking, const struct handed_file *file)
{
    if (file->problem)
        return false;
    return file->source || text_ends_with_any(text_of(file->path), ".inc .h .mac") ||
           distance_to_mark(marking, file->path, 0) != UINT32_MAX;
}

static const char *checksum_files(const struct submission *submission, struct pool *pool)
{
    uint64_t hash = TEXT_HASH_START;
    VEC_EACH(const struct handed_file, file, &submission->files)
        hash = text_hash(text_hash(hash, text_of(file->path)), file->bytes);
    return pool_string(pool, text_of(checksum_of_hash(hash).digits));
}

struct graded marked_source_grade(const struct assignment *assignment,
                                  struct submission *submission, struct hand_in hand_in,
                                  struct review *review, struct pool *pool)
{
    struct marking marking = {assignment, submission, .pool = pool};
    const struct grading_listener listener = {&marking, hear_test, hear_rule, true, hear_section};
    const char *checksum = checksum_files(submission, pool);
    struct graded graded =
        grading_run_with_listener(assignment, submission, hand_in, listener, review, pool);
    graded.files_checksum = checksum;
    VEC_EACH(const struct handed_file, file, &submission->files) {
        if (is_shown(&marking, file))
            keep_file(&marking, file);
    }
    POOL_TAKE_LIST(pool, &graded.marks, &marking.marks);
    POOL_TAKE_LIST(pool, &graded.sources, &marking.excerpts);
    return graded;
}
