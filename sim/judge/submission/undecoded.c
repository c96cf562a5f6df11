#include "judge/submission/undecoded.h"

#include "judge/submission/code_pages.h"
#include "judge/submission/includes.h"
#include "source/path.h"
#include "support/utf8.h"

enum {
    MOST_INCLUDES = 100, /* each is compared with every file */
    LONGEST_NAME = 255,
};

/* A name beyond ASCII that an .include line asks for. */
struct wanted {
    struct text name;
    const struct handed_file *from;
    struct handed_file *only; /* the one file that may be meant, or NULL */
};

struct wants {
    struct wanted items[MOST_INCLUDES];
    size_t count;
};

/* The last part of a path as a program writes it. A source in the same code page as the archive
 * gives a name that is shown in the same way. */
static struct text included_name(struct text written, struct pool *pool)
{
    struct buffer path = {0};
    code_page_add_path(&path, written);
    return path_name(pool_take(pool, &path));
}

static void find_wants(struct wants *wants, const struct handed_file *file, struct pool *pool)
{
    for (struct text rest = file->bytes; rest.size > 0 && wants->count < MOST_INCLUDES;) {
        struct text name = included_name(includes_path_in(text_split(&rest, '\n')), pool);
        if (name.size <= LONGEST_NAME && utf8_length(name) < name.size)
            wants->items[wants->count++] = (struct wanted){name, file};
    }
}

static struct handed_file *find_only(struct submission *submission, const struct wanted *wanted)
{
    struct handed_file *only = NULL;
    VEC_EACH(struct handed_file, file, &submission->files) {
        struct text name = path_name(text_of(file->path));
        if (text_equal_nocase(name, wanted->name))
            return NULL; /* it will be found as it is */
        if (!file->undecoded || file == wanted->from || !code_page_may_give(name, wanted->name))
            continue;
        if (only)
            return NULL;
        only = file;
    }
    return only;
}

/* The only name by which `file` may be included; empty if there is none. */
static struct text only_name(const struct wants *wants, const struct handed_file *file)
{
    struct text name = text_of("");
    VEC_EACH(const struct wanted, wanted, wants) {
        if (wanted->only != file)
            continue;
        if (name.size > 0 && !text_equal_nocase(name, wanted->name))
            return text_of("");
        name = wanted->name;
    }
    return name;
}

static void recover(struct submission *submission, const struct wants *wants,
                    struct handed_file *file)
{
    struct text name = only_name(wants, file);
    if (name.size == 0) {
        review_add(&submission->review, REVIEW_UNDECODED_NAME, "", "%s", file->path);
        return;
    }
    const char *shown = file->path;
    file->path = pool_printf(&submission->pool, "%.*s%.*s", TEXT_ARG(path_folder(text_of(shown))),
                             TEXT_ARG(name));
    file->undecoded = false;
    review_add(&submission->review, REVIEW_UNDECODED_NAME, "",
               "%s was taken for %s, which another file includes", shown, file->path);
}

void undecoded_recover(struct submission *submission)
{
    bool any = false;
    VEC_EACH(const struct handed_file, file, &submission->files)
        any |= file->undecoded;
    if (!any)
        return;
    struct wants wants = {0};
    VEC_EACH(const struct handed_file, file, &submission->files)
        find_wants(&wants, file, &submission->pool);
    VEC_EACH(struct wanted, wanted, &wants)
        wanted->only = find_only(submission, wanted);
    VEC_EACH(struct handed_file, file, &submission->files) {
        if (file->undecoded)
            recover(submission, &wants, file);
    }
}
