#include "analysis/measure/counters.h"

bool counters_init(struct counters *counters, size_t count)
{
    *counters = (struct counters){calloc(count, sizeof *counters->values),
                                  calloc(count, sizeof *counters->used)};
    return counters->values && counters->used;
}

void counters_free(struct counters *counters)
{
    free(counters->values);
    free(counters->used);
}

void counters_save(const struct counters *counters, struct buffer *out)
{
    size_t count = counters->used_count;
    buffer_add(out, &count, sizeof count);
    buffer_add(out, counters->used, count * sizeof *counters->used);
    char *values = buffer_extend(out, count * sizeof(uint64_t));
    if (!values)
        return;
    for (size_t i = 0; i < count; i++)
        memcpy(values + i * sizeof(uint64_t), &counters->values[counters->used[i]],
               sizeof(uint64_t));
}

void counters_restore(struct counters *counters, const char **saved)
{
    for (size_t i = 0; i < counters->used_count; i++)
        counters->values[counters->used[i]] = 0;
    saved_read(saved, &counters->used_count, sizeof counters->used_count);
    saved_read(saved, counters->used, counters->used_count * sizeof *counters->used);
    for (size_t i = 0; i < counters->used_count; i++)
        saved_read(saved, &counters->values[counters->used[i]], sizeof(uint64_t));
}
