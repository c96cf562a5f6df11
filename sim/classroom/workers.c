#include "classroom/workers.h"

#include "classroom/results/marked_source.h"
#include "judge/do_nothing.h"
#include "judge/parsing/times.h"
#include "platform/child.h"
#include "platform/disk.h"
#include "platform/interrupt.h"

#include <errno.h>
#include <inttypes.h>

enum {
    POLL_MS = 100,

    /* Runs are limited by steps, so the watchdog is only for a fault in phobos itself. */
    WATCHDOG_SECONDS = 120,
    SLOWEST_STEPS_PER_SECOND = 500000,

    /* A judge is broken if it stalls on this many students, or on most from the second on. */
    MOST_STALLS = 5,
};

#define IDLE SIZE_MAX

/* A worker is sent the index of a result, and answers with that result's size and its bytes. The
 * task after the last student's is to try the tests on a program that does nothing. */
struct worker {
    struct child child;
    size_t task;
    struct buffer answer;
};

struct report {
    bool has_come;
    const char *stall; /* on which a judge stalled, or NULL */
};

struct worker_pool {
    const struct batch *batch;
    struct results *results;
    struct worker *items;
    const struct child **busy; /* for each worker, or NULL if it is idle */
    bool *has_written;
    size_t count, started, done;
    size_t reported; /* hundredths of the progress, plus one */

    struct report *reports;    /* for each student */
    size_t weighed;            /* of those, in their order */
    size_t tried, stall_count; /* among the weighed */
};

static size_t student_count(const struct batch *batch)
{
    return (batch->roster->students.count + batch->shard_count - batch->shard) / batch->shard_count;
}

static const struct student *student_of(const struct batch *batch, size_t task)
{
    return &batch->roster->students.items[batch->shard - 1 + task * batch->shard_count];
}

static unsigned watchdog_seconds(const struct assignment *assignment)
{
    uint64_t seconds = WATCHDOG_SECONDS;
    VEC_EACH(const struct test_section, section, &assignment->sections) {
        VEC_EACH(const struct test, test, &section->tests)
            seconds += test->settings.max_steps / SLOWEST_STEPS_PER_SECOND +
                       (test->judge ? WATCHDOG_SECONDS : 1);
    }
    return seconds < INT32_MAX ? (unsigned)seconds : 0;
}

static struct hand_in hand_in_of(const struct student *student)
{
    return (struct hand_in){student->person, student->submitted, student->due, student->marked_late,
                            student->marked_on_time};
}

struct graded workers_grade_student(const struct assignment *assignment,
                                    const struct roster *roster, const struct student *student,
                                    struct review *review, struct pool *pool)
{
    struct submission submission = {0};
    roster_unpack(&submission, roster, student);
    struct graded graded =
        marked_source_grade(assignment, &submission, hand_in_of(student), review, pool);
    submission_free(&submission);
    return graded;
}

static struct graded perform(const struct batch *batch, size_t task, struct review *review,
                             struct pool *pool)
{
    if (task < student_count(batch))
        return workers_grade_student(batch->assignment, batch->roster, student_of(batch, task),
                                     review, pool);
    do_nothing_review(batch->assignment, review);
    const struct hand_in nobody = {{"", "", "", ""}, NO_TIME, NO_TIME};
    return grading_error_record(batch->assignment, nobody, "", pool);
}

/* The whole life of a worker. */
static bool work(void *context, int socket)
{
    const struct worker_pool *workers = context;
    const struct batch *batch = workers->batch;
    for (size_t i = 0; i < workers->count; i++) {
        if (workers->items[i].child.pid)
            disk_close(workers->items[i].child.socket);
    }

    size_t task;
    unsigned seconds = watchdog_seconds(batch->assignment);
    for (bool ok = true; ok && child_hear_parent(socket, &task, sizeof task);) {
        struct pool pool = {0};
        struct review review = {0};
        struct buffer answer = {0};
        child_set_watchdog(seconds);
        struct graded graded = perform(batch, task, &review, &pool);
        child_set_watchdog(0);
        review_sort(&review);
        if (!pool.failed)
            graded_write(&answer, &graded, &review);
        if (answer.failed)
            buffer_truncate(&answer, 0);
        ok = disk_write_all(socket,
                            (struct text){(const char *)&answer.size, sizeof answer.size}) == 0 &&
             disk_write_all(socket, buffer_text(&answer)) == 0;
        buffer_free(&answer);
        review_free(&review);
        pool_free(&pool);
    }
    return true;
}

static void record_error(struct worker_pool *workers, size_t task, const char *cause)
{
    if (task < student_count(workers->batch))
        workers->results->submissions.items[task] = grading_error_record(
            workers->batch->assignment, hand_in_of(student_of(workers->batch, task)), cause,
            &workers->results->pool);
}

static void record_answer(struct worker_pool *workers, size_t task, struct text answer)
{
    struct results *results = workers->results;
    struct graded graded = {0};
    size_t known = results->review.items.count;
    if (!graded_read(&graded, &results->review, answer, &results->pool))
        record_error(workers, task, "out of memory");
    else if (task < student_count(workers->batch))
        results->submissions.items[task] = graded;
    for (size_t i = known; i < results->review.items.count; i++) {
        const struct review_item *item = &results->review.items.items[i];
        if (item->code == REVIEW_JUDGE_STALLED)
            workers->reports[task].stall =
                pool_printf(&results->pool, "student '%s', %s", item->student, item->detail);
    }
}

/* The stall that shows the judge to be broken, or NULL. Students are weighed in their own order,
 * not as they finish, so that the number of workers changes nothing. At the last one there is no
 * time left to save. */
static const char *find_fatal_stall(struct worker_pool *workers)
{
    while (workers->weighed + 1 < student_count(workers->batch) &&
           workers->reports[workers->weighed].has_come) {
        size_t task = workers->weighed++;
        if (!*workers->results->submissions.items[task].problem)
            workers->tried++;
        if (!workers->reports[task].stall)
            continue;
        workers->stall_count++;
        if (workers->stall_count == MOST_STALLS ||
            (workers->stall_count > 1 && 2 * workers->stall_count > workers->tried))
            return workers->reports[task].stall;
    }
    return NULL;
}

static void add_site_facts(struct graded *graded, const struct student *student)
{
    if (student->group)
        graded->group = student->group;
    if (student->attachment)
        graded->attachment = student->attachment;
}

static bool is_complete(struct text answer)
{
    size_t size;
    if (answer.size < sizeof size)
        return false;
    memcpy(&size, answer.data, sizeof size);
    return answer.size - sizeof size == size;
}

static void listen_to(struct worker_pool *workers, struct worker *worker)
{
    struct pool *pool = &workers->results->pool;
    size_t task = worker->task;
    if (!child_receive(&worker->child, &worker->answer) || worker->answer.failed) {
        const char *end = child_kill(&worker->child);
        record_error(workers, task, pool_printf(pool, "the process that graded it died (%s)", end));
    } else if (is_complete(buffer_text(&worker->answer))) {
        record_answer(workers, task, text_from(buffer_text(&worker->answer), sizeof(size_t)));
    } else {
        return;
    }
    if (task < student_count(workers->batch))
        add_site_facts(&workers->results->submissions.items[task],
                       student_of(workers->batch, task));
    buffer_free(&worker->answer);
    worker->task = IDLE;
    workers->reports[task].has_come = true;
    workers->done++;
}

/* Gives work to whoever has none. False if nobody is working afterwards. */
static bool assign(struct worker_pool *workers)
{
    bool busy = false;
    for (size_t i = 0; i < workers->count; i++) {
        struct worker *worker = &workers->items[i];
        bool wanted = worker->task == IDLE && workers->started <= student_count(workers->batch);
        if (wanted && (worker->child.pid || child_start(&worker->child, work, workers))) {
            worker->task = workers->started++;
            disk_write_all(worker->child.socket,
                           (struct text){(const char *)&worker->task, sizeof worker->task});
        }
        workers->busy[i] = worker->task == IDLE ? NULL : &worker->child;
        busy |= worker->task != IDLE;
    }
    return busy;
}

static void report_progress(struct worker_pool *workers, size_t done)
{
    size_t total = student_count(workers->batch), share = total > 0 ? done * 100 / total : 100;
    if (workers->batch->progress && (done == total || share + 1 != workers->reported))
        workers->batch->progress(done, total);
    workers->reported = share + 1;
}

static enum batch_end supervise(struct worker_pool *workers, struct buffer *error)
{
    size_t students = student_count(workers->batch);
    for (;;) {
        bool finished = workers->done > students, interrupted = interrupt_pending();
        report_progress(workers, finished || interrupted ? students : workers->done);
        if (interrupted) {
            buffer_fail(error, "interrupted");
            return BATCH_ABANDONED;
        }
        const char *stall = find_fatal_stall(workers);
        if (stall) {
            buffer_fail(error,
                        "the judge keeps stalling, so grading has stopped and no results were "
                        "written\n  %s\n  %s",
                        stall, review_kinds[REVIEW_JUDGE_STALLED].cure);
            return BATCH_JUDGE_BROKEN;
        }
        if (finished)
            return BATCH_DONE;
        if (!assign(workers)) {
            buffer_fail(error, "cannot start a worker process: %s", strerror(errno));
            return BATCH_ABANDONED;
        }
        child_await_any(workers->busy, workers->has_written, workers->count, POLL_MS);
        for (size_t i = 0; i < workers->count; i++) {
            if (workers->has_written[i])
                listen_to(workers, &workers->items[i]);
        }
    }
}

static bool describe_batch(const struct batch *batch, struct results *results)
{
    const struct roster *roster = batch->roster;
    size_t count = student_count(batch);
    results->assignment = batch->assignment->name;
    results->max_score = score_round(batch->assignment->points);
    results->site = course_site_name(roster->site);
    results->fingerprint = pool_printf(&results->pool, "%016" PRIx64,
                                       roster_hash(batch->assignment->fingerprint, roster));
    results->assignment_checksum = pool_string(
        &results->pool, text_of(checksum_of_hash(batch->assignment->fingerprint).digits));
    results->shard = (double)batch->shard;
    results->shard_count = (double)batch->shard_count;
    results->strays.items = roster->strays.items;
    results->strays.count = roster->strays.count;
    review_add_all(&results->review, &batch->assignment->review);
    review_add_all(&results->review, &roster->review);
    if (!VEC_RESERVE(&results->submissions, count))
        return false;
    results->submissions.count = count;
    return true;
}

enum batch_end workers_grade(const struct batch *batch, struct results *results,
                             struct buffer *error)
{
    struct worker_pool workers = {
        batch,
        results,
        pool_array(&results->pool, batch->workers, sizeof *workers.items),
        pool_array(&results->pool, batch->workers, sizeof(const struct child *)),
        pool_array(&results->pool, batch->workers, sizeof *workers.has_written),
        batch->workers,
        .reports = pool_array(&results->pool, student_count(batch) + 1, sizeof *workers.reports),
    };
    if (results->pool.failed || !describe_batch(batch, results)) {
        buffer_fail(error, "out of memory");
        return BATCH_ABANDONED;
    }
    for (size_t i = 0; i < workers.count; i++)
        workers.items[i].task = IDLE;
    enum batch_end end = supervise(&workers, error);
    for (size_t i = 0; i < workers.count; i++) {
        if (workers.items[i].child.pid)
            child_kill(&workers.items[i].child);
        buffer_free(&workers.items[i].answer);
    }
    if (end == BATCH_DONE && results->pool.failed) {
        buffer_fail(error, "out of memory");
        return BATCH_ABANDONED;
    }
    return end;
}
