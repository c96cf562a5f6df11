/* Compares any bytes as submissions, and checks what holds for every pair and passage.
 *
 * The bytes are cut at each "~~": into two files of one student, a file of another, and starter
 * code. A third student hands in the first file alone. */
#include "judge/similarity/passages.h"
#include "judge/similarity/ranking.h"
#include "judge/similarity/starter_code.h"
#include "support/find.h"

#include <assert.h>

enum {
    STUDENTS = 3
};

static struct text take_part(struct text *input)
{
    size_t end = text_find(*input, text_of("~~"));
    struct text part = text_slice(*input, 0, end);
    *input = text_from(*input, part.size + 2);
    return part;
}

static void check_passages(const struct corpus *corpus, const struct fingerprint *const sides[2])
{
    struct passages passages = {0};
    for (enum feature_kind kind = 0; kind < FEATURE_FILES; kind++)
        passages_find(&passages, corpus, sides, kind);
    VEC_EACH(const struct passage, passage, &passages.list) {
        for (size_t side = 0; side < 2; side++) {
            const struct sources *sources = &sides[side]->sources;
            assert(passage->first[side] <= passage->last[side]);
            assert(passage->last[side] < sources->line_count);
            assert(sources_file_at(sources, passage->first[side]) ==
                   sources_file_at(sources, passage->last[side]));
        }
    }
    VEC_FREE(&passages.list);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct text input = {(const char *)bytes, size}, first = take_part(&input);
    struct submission submissions[STUDENTS + 1] = {0};
    submission_add_file(&submissions[0], (struct handed_file){"a.s", .bytes = first});
    submission_add_file(&submissions[0], (struct handed_file){"b.s", .bytes = take_part(&input)});
    submission_add_file(&submissions[1], (struct handed_file){"a.s", .bytes = take_part(&input)});
    submission_add_file(&submissions[2], (struct handed_file){"a.s", .bytes = first});
    submission_add_file(&submissions[STUDENTS], (struct handed_file){"c.s", .bytes = input});

    struct fingerprint fingerprints[STUDENTS + 1];
    for (size_t i = 0; i <= STUDENTS; i++) {
        submission_finish(&submissions[i]);
        fingerprints[i] = fingerprint_take(
            &submissions[i], (struct file_list){&(struct named_file){"c.s", input}, 1},
            &dialects[size % DIALECT_COUNT]);
    }
    struct starter_code starter = {0};
    struct corpus corpus = {0};
    starter_code_add(&starter, &fingerprints[STUDENTS]);
    for (size_t i = 0; i < STUDENTS; i++) {
        starter_code_subtract(&starter, &fingerprints[i]);
        corpus_add(&corpus, &fingerprints[i], false);
        passages_prepare(&fingerprints[i]);
    }
    struct pair_ranking ranking = pair_ranking_make(&corpus);
    assert(ranking.pairs.count == STUDENTS * (STUDENTS - 1) / 2);
    VEC_EACH(const struct likeness, pair, &ranking.pairs) {
        assert(pair->score >= 0 && pair->score <= 1);
        assert(pair->share_of_a <= 1 && pair->share_of_b <= 1);
        check_passages(&corpus, (const struct fingerprint *const[]){&fingerprints[pair->a],
                                                                    &fingerprints[pair->b]});
    }

    pair_ranking_free(&ranking);
    corpus_free(&corpus);
    starter_code_free(&starter);
    for (size_t i = 0; i <= STUDENTS; i++) {
        fingerprint_free(&fingerprints[i]);
        submission_free(&submissions[i]);
    }
    return 0;
}
