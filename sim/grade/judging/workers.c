#include "grade/judging/workers.h"

#include "grade/common/words.h"
#include "posix/disk.h"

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
};

#define IDLE SIZE_MAX

/* A worker is sent the index of a result, and answers with that result as one line of JSON. */
struct worker {
    pid_t pid; /* 0 if it is not running */
    int socket;
    size_t task;
    struct buffer answer;
};

struct crew {
    const struct batch *batch;
    struct results *results;
    struct worker *workers;
    struct pollfd *waits;
    size_t count, started, done;
};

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

static void work(const struct batch *batch, int socket)
{
    size_t task;
    unsigned seconds = watchdog_seconds(batch->assignment);
    for (bool ok = true; ok && recv(socket, &task, sizeof task, MSG_WAITALL) == sizeof task;) {
        struct pool pool = {0};
        struct review review = {0};
        struct buffer line = {0};
        alarm(seconds);
        struct graded graded = grade_student(batch->assignment, batch->roster,
                                             student_of(batch, task), &review, &pool);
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
    crew->results->submissions.items[task] = grade_mishap(
        crew->batch->assignment, student_of(crew->batch, task), cause, &crew->results->pool);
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
        crew->done++;
        return;
    }
    buffer_add(&worker->answer, chunk, (size_t)count);
    if (chunk[count - 1] != '\n')
        return;
    if (!graded_read(&crew->results->submissions.items[task], &crew->results->review,
                     buffer_text(&worker->answer), pool))
        record_mishap(crew, task, "out of memory");
    buffer_free(&worker->answer);
    worker->task = IDLE;
    crew->done++;
}

/* Gives work to whoever has none. False if nobody is working afterwards. */
static bool assign(struct crew *crew)
{
    bool busy = false;
    for (size_t i = 0; i < crew->count; i++) {
        struct worker *worker = &crew->workers[i];
        bool wanted = worker->task == IDLE && crew->started < crew->results->submissions.count;
        if (wanted && (worker->pid || hire(crew, worker))) {
            worker->task = crew->started++;
            send(worker->socket, &worker->task, sizeof worker->task, MSG_NOSIGNAL);
        }
        crew->waits[i] = (struct pollfd){worker->task == IDLE ? -1 : worker->socket, POLLIN};
        busy |= worker->task != IDLE;
    }
    return busy;
}

static bool supervise(struct crew *crew, struct buffer *error)
{
    const struct batch *batch = crew->batch;
    size_t total = crew->results->submissions.count;
    for (;;) {
        if (!batch->progress(batch->context, crew->done, total))
            return fail(error, "interrupted");
        if (crew->done == total)
            return true;
        if (!assign(crew))
            return fail(error, "cannot start a worker process: %s", strerror(errno));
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
    size_t count =
        (roster->students.count + batch->shard_count - batch->shard) / batch->shard_count;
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
    review_add_all(&results->review, &roster->review);
    VEC_EACH(const struct stray, stray, &roster->strays)
        results->strays.items[results->strays.count++] = *stray;
    return true;
}

bool workers_grade(const struct batch *batch, struct results *results, struct buffer *error)
{
    struct crew crew = {
        batch,
        results,
        pool_array(&results->pool, batch->workers, sizeof *crew.workers),
        pool_array(&results->pool, batch->workers, sizeof *crew.waits),
        batch->workers,
    };
    if (!crew.workers || !crew.waits || !describe_batch(batch, results))
        return fail(error, "out of memory");
    for (size_t i = 0; i < crew.count; i++)
        crew.workers[i].task = IDLE;
    bool ok = supervise(&crew, error);
    for (size_t i = 0; i < crew.count; i++) {
        if (crew.workers[i].pid)
            dismiss(&crew.workers[i]);
    }
    return ok && (!results->pool.failed || fail(error, "out of memory"));
}
