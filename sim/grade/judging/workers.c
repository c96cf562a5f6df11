#include "grade/judging/workers.h"

#include "grade/common/times.h"
#include "grade/common/words.h"
#include "grade/judging/do_nothing.h"
#include "platform/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MS = 100,
    CHUNK_BYTES = 1 << 16,

    /* Runs are limited by steps, so the watchdog is only for a fault in phobos itself. */
    WATCHDOG_SECONDS = 120,
    SLOWEST_STEPS_PER_SECOND = 500000,

    /* A judge is broken if it stalls on this many students, or on most from the second on. */
    MOST_STALLS = 5,
};

#define IDLE SIZE_MAX

/* A worker is sent the index of a result, and answers with that result as one line of JSON. The
 * task after the last student's is to try the tests on a program that does nothing. */
struct worker {
    pid_t pid; /* 0 if it is not running */
    int socket;
    size_t task;
    struct buffer answer;
};

struct report {
    bool has_come;
    const char *stall; /* on which a judge stalled, or NULL */
};

struct crew {
    const struct batch *batch;
    struct results *results;
    struct worker *workers;
    struct pollfd *waits;
    size_t count, started, done;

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
    VEC_EACH(const struct section, section, &assignment->sections) {
        VEC_EACH(const struct test, test, &section->tests)
            seconds += test->settings.max_steps / SLOWEST_STEPS_PER_SECOND +
                       (test->judge ? WATCHDOG_SECONDS : 1);
    }
    return seconds < INT32_MAX ? (unsigned)seconds : 0;
}

static struct graded perform(const struct batch *batch, size_t task, struct review *review,
                             struct pool *pool)
{
    if (task < student_count(batch))
        return grade_student(batch->assignment, batch->roster, student_of(batch, task), review,
                             pool);
    do_nothing_review(batch->assignment, review);
    const struct student nobody = {{"", "", "", ""}, NO_TIME, NO_TIME};
    return grade_mishap(batch->assignment, &nobody, "", pool);
}

static void work(const struct batch *batch, int socket)
{
    size_t task;
    unsigned seconds = watchdog_seconds(batch->assignment);
    for (bool ok = true; ok && recv(socket, &task, sizeof task, MSG_WAITALL) == sizeof task;) {
        struct pool pool = {0};
        struct review review = {0};
        struct buffer line = {0};
        alarm(seconds);
        struct graded graded = perform(batch, task, &review, &pool);
        alarm(0);
        review_sort(&review);
        if (!pool.failed)
            graded_write(&line, &graded, &review);
        buffer_truncate(&line, line.failed ? 0 : line.size);
        ok = disk_write_all(socket, buffer_text(&line)) == 0 &&
             disk_write_all(socket, text_of("\n")) == 0;
        buffer_free(&line);
        review_free(&review);
        pool_free(&pool);
    }
}

static bool hire(struct crew *crew, struct worker *worker)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    pid_t pid = fork();
    if (pid == 0) {
        static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGALRM};
        for (size_t i = 0; i < COUNT_OF(signals); i++) {
            if (signal(signals[i], SIG_DFL) == SIG_IGN && signals[i] != SIGALRM)
                signal(signals[i], SIG_IGN);
        }
        for (size_t i = 0; i < crew->count; i++) {
            if (crew->workers[i].pid)
                close(crew->workers[i].socket);
        }
        close(ends[0]);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        work(crew->batch, ends[1]);
        _exit(0);
    }
    int cause = errno;
    close(ends[1]);
    if (pid < 0)
        close(ends[0]);
    else
        *worker = (struct worker){pid, ends[0], IDLE};
    errno = cause;
    return pid > 0;
}

/* Returns its status, as waitpid gives it. */
static int dismiss(struct worker *worker)
{
    int status = 0;
    kill(worker->pid, SIGKILL);
    close(worker->socket);
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR) {
    }
    buffer_free(&worker->answer);
    *worker = (struct worker){.task = IDLE};
    return status;
}

static void record_mishap(struct crew *crew, size_t task, const char *cause)
{
    if (task < student_count(crew->batch))
        crew->results->submissions.items[task] = grade_mishap(
            crew->batch->assignment, student_of(crew->batch, task), cause, &crew->results->pool);
}

static void record_answer(struct crew *crew, size_t task, struct text answer)
{
    struct results *results = crew->results;
    struct graded graded = {0};
    size_t known = results->review.items.count;
    if (!graded_read(&graded, &results->review, answer, &results->pool))
        record_mishap(crew, task, "out of memory");
    else if (task < student_count(crew->batch))
        results->submissions.items[task] = graded;
    for (size_t i = known; i < results->review.items.count; i++) {
        const struct review_item *item = &results->review.items.items[i];
        if (item->code == REVIEW_JUDGE_STALLED)
            crew->reports[task].stall =
                pool_printf(&results->pool, "student '%s', %s", item->student, item->detail);
    }
}

static void finish_task(struct crew *crew, size_t task)
{
    crew->reports[task].has_come = true;
    crew->done++;
}

/* The stall that shows the judge to be broken, or NULL. Students are weighed in their own order,
 * not as they finish, so that the number of workers changes nothing. At the last one there is no
 * time left to save. */
static const char *find_fatal_stall(struct crew *crew)
{
    while (crew->weighed + 1 < student_count(crew->batch) &&
           crew->reports[crew->weighed].has_come) {
        size_t task = crew->weighed++;
        crew->tried += !*crew->results->submissions.items[task].problem;
        if (!crew->reports[task].stall)
            continue;
        crew->stall_count++;
        if (crew->stall_count == MOST_STALLS ||
            (crew->stall_count > 1 && 2 * crew->stall_count > crew->tried))
            return crew->reports[task].stall;
    }
    return NULL;
}

static void listen_to(struct crew *crew, struct worker *worker)
{
    struct pool *pool = &crew->results->pool;
    size_t task = worker->task;
    char chunk[CHUNK_BYTES];
    ssize_t count = read(worker->socket, chunk, sizeof chunk);
    if (count < 0 && errno == EINTR)
        return;
    if (count <= 0) {
        int status = dismiss(worker);
        record_mishap(crew, task,
                      pool_printf(pool, "the process that graded it died (%s)",
                                  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited"));
        finish_task(crew, task);
        return;
    }
    buffer_add(&worker->answer, chunk, (size_t)count);
    if (chunk[count - 1] != '\n')
        return;
    record_answer(crew, task, buffer_text(&worker->answer));
    buffer_free(&worker->answer);
    worker->task = IDLE;
    finish_task(crew, task);
}

/* Gives work to whoever has none. False if nobody is working afterwards. */
static bool assign(struct crew *crew)
{
    bool busy = false;
    for (size_t i = 0; i < crew->count; i++) {
        struct worker *worker = &crew->workers[i];
        bool wanted = worker->task == IDLE && crew->started <= student_count(crew->batch);
        if (wanted && (worker->pid || hire(crew, worker))) {
            worker->task = crew->started++;
            send(worker->socket, &worker->task, sizeof worker->task, MSG_NOSIGNAL);
        }
        crew->waits[i] = (struct pollfd){worker->task == IDLE ? -1 : worker->socket, POLLIN};
        busy |= worker->task != IDLE;
    }
    return busy;
}

static enum batch_end supervise(struct crew *crew, struct buffer *error)
{
    const struct batch *batch = crew->batch;
    size_t students = student_count(batch);
    for (;;) {
        bool finished = crew->done > students;
        if (!batch->progress(batch->context, finished ? students : crew->done, students)) {
            fail(error, "interrupted");
            return BATCH_ABANDONED;
        }
        const char *stall = find_fatal_stall(crew);
        if (stall) {
            fail(error,
                 "the judge keeps stalling, so grading has stopped and no results were "
                 "written\n  %s\n  %s",
                 stall, review_kinds[REVIEW_JUDGE_STALLED].cure);
            return BATCH_JUDGE_BROKEN;
        }
        if (finished)
            return BATCH_DONE;
        if (!assign(crew)) {
            fail(error, "cannot start a worker process: %s", strerror(errno));
            return BATCH_ABANDONED;
        }
        if (poll(crew->waits, crew->count, POLL_MS) <= 0)
            continue;
        for (size_t i = 0; i < crew->count; i++) {
            if (crew->waits[i].revents)
                listen_to(crew, &crew->workers[i]);
        }
    }
}

static bool describe_batch(const struct batch *batch, struct results *results)
{
    const struct roster *roster = batch->roster;
    size_t count = student_count(batch);
    results->assignment = batch->assignment->name;
    results->max_score = score_round(batch->assignment->points);
    results->site = site_name(roster->site);
    results->fingerprint = pool_printf(&results->pool, "%016" PRIx64,
                                       roster_hash(batch->assignment->fingerprint, roster));
    results->shard = (double)batch->shard;
    results->shard_count = (double)batch->shard_count;
    if (!VEC_RESERVE(&results->submissions, count) ||
        !VEC_RESERVE(&results->strays, roster->strays.count))
        return false;
    results->submissions.count = count;
    review_add_all(&results->review, &batch->assignment->review);
    review_add_all(&results->review, &roster->review);
    VEC_EACH(const struct stray, stray, &roster->strays)
        results->strays.items[results->strays.count++] = *stray;
    return true;
}

enum batch_end workers_grade(const struct batch *batch, struct results *results,
                             struct buffer *error)
{
    struct crew crew = {
        batch,
        results,
        pool_array(&results->pool, batch->workers, sizeof *crew.workers),
        pool_array(&results->pool, batch->workers, sizeof *crew.waits),
        batch->workers,
        .reports = pool_array(&results->pool, student_count(batch) + 1, sizeof *crew.reports),
    };
    if (!crew.workers || !crew.waits || !crew.reports || !describe_batch(batch, results)) {
        fail(error, "out of memory");
        return BATCH_ABANDONED;
    }
    for (size_t i = 0; i < crew.count; i++)
        crew.workers[i].task = IDLE;
    enum batch_end end = supervise(&crew, error);
    for (size_t i = 0; i < crew.count; i++) {
        if (crew.workers[i].pid)
            dismiss(&crew.workers[i]);
    }
    if (end == BATCH_DONE && results->pool.failed) {
        fail(error, "out of memory");
        return BATCH_ABANDONED;
    }
    return end;
}
