#include "classroom/sheets/class_index.h"

#include "classroom/sheets/class_sheet.h"
#include "classroom/sheets/person_names.h"
#include "support/suggest.h"

enum {
    MOST_IDS_SHOWN = 5
};

/* One of the students who have a key. */
struct index_entry {
    const struct student *student;
    const struct index_entry *next;
};

/* False if nothing is left of `word` to go by. */
static bool make_key(struct buffer *key, enum known_by way, struct text word)
{
    buffer_add_char(key, (char)('0' + way));
    if (way == KNOWN_BY_NAME || way == KNOWN_BY_GROUP)
        person_name_add_key(key, word);
    else
        class_sheet_add_id_key(key, word);
    return key->size > 1;
}

static void add_entry(struct class_index *index, const struct student *student, enum known_by way,
                      const char *word)
{
    struct buffer key = {0};
    bool telling = word && make_key(&key, way, text_of(word));
    struct text kept = pool_take(&index->pool, &key);
    struct index_entry *entry = telling ? pool_array(&index->pool, 1, sizeof *entry) : NULL;
    if (!entry)
        return;
    *entry = (struct index_entry){student, map_get(&index->entries, kept)};
    index->pool.failed |= !map_put(&index->entries, kept, entry);
}

void class_index_make(struct class_index *index, const struct roster *roster)
{
    *index = (struct class_index){roster};
    VEC_EACH(const struct student, student, &roster->students) {
        struct person person = student->person;
        add_entry(index, student, KNOWN_BY_ID, person.id);
        add_entry(index, student, KNOWN_BY_ACCOUNT, person.login);
        add_entry(index, student, KNOWN_BY_ACCOUNT, person.email);
        add_entry(index, student, KNOWN_BY_GROUP, student->group);

        /* As a name, the id 1-2 would be the same as 12. */
        if (*person.name || strpbrk(person.id, "0123456789") == NULL)
            add_entry(index, student, KNOWN_BY_NAME, person_known_as(person));
    }
}

void class_index_free(struct class_index *index)
{
    map_free(&index->entries);
    pool_free(&index->pool);
}

static int compare_students(const void *a, const void *b)
{
    const struct student *first = *(const struct student *const *)a;
    const struct student *second = *(const struct student *const *)b;
    return (first > second) - (first < second);
}

static void drop_repeats(struct student_matches *matches)
{
    if (matches->count == 0)
        return;
    qsort(matches->items, matches->count, sizeof *matches->items, compare_students);
    size_t kept = 1;
    for (size_t i = 1; i < matches->count; i++) {
        if (matches->items[i] != matches->items[kept - 1])
            matches->items[kept++] = matches->items[i];
    }
    matches->count = kept;
}

struct student_matches class_index_find(struct class_index *index, struct text word, unsigned ways)
{
    VEC(const struct student *) found = {0};
    const struct student *exact = ways & KNOWN_BY_ID ? roster_find(index->roster, word) : NULL;
    if (exact)
        index->pool.failed |= !VEC_PUSH(&found, exact);
    unsigned fitting = 0;
    for (unsigned way = KNOWN_BY_ID; !exact && way <= KNOWN_BY_GROUP; way <<= 1) {
        struct buffer key = {0};
        const struct index_entry *entry = NULL;
        if (ways & way && make_key(&key, way, word))
            entry = map_get(&index->entries, buffer_text(&key));
        for (; entry; entry = entry->next) {
            index->pool.failed |= !VEC_PUSH(&found, entry->student);
            fitting |= way;
        }
        index->pool.failed |= key.failed;
        buffer_free(&key);
    }
    struct student_matches matches = {.is_group = fitting == KNOWN_BY_GROUP};
    POOL_TAKE_LIST(&index->pool, &matches, &found);
    drop_repeats(&matches);
    return matches;
}

void class_index_explain(const struct class_index *index, struct text word,
                         struct student_matches matches, struct buffer *out)
{
    if (matches.count > 0) {
        buffer_printf(out, "'%.*s' fits several students: %s", TEXT_ARG(word),
                      matches.items[0]->person.id);
        for (size_t i = 1; i < matches.count && i < MOST_IDS_SHOWN; i++)
            buffer_printf(out, ", %s", matches.items[i]->person.id);
        if (matches.count > MOST_IDS_SHOWN)
            buffer_printf(out, " and %zu more", matches.count - MOST_IDS_SHOWN);
        return;
    }
    buffer_printf(out, "'%.*s' fits no student", TEXT_ARG(word));
    struct suggestion suggestion = suggest_for(word);
    VEC_EACH(const struct student, student, &index->roster->students) {
        suggest_consider(&suggestion, text_of(student->person.id));
        suggest_consider(&suggestion, text_of(student->person.name));
    }
    if (suggestion.closest_count == 1)
        buffer_printf(out, "; did you mean '%.*s'?", TEXT_ARG(suggestion.best));
}
