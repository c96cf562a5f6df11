#include "system/services.h"

/* The registers by the short names that the list uses. */
enum {
    NO = REG_ZERO,
    V0 = REG_V0,
    A0 = REG_A0,
    A1 = REG_A1,
    A2 = REG_A2,
    F0 = REG_F0,
    F1,
    F12 = REG_F12,
    F13,
};

static const struct service {
    struct syscall_info info;
    enum stop (*serve)(struct process *process);
} services[SYSCALL_END] = {
#define LIST(...) __VA_ARGS__
#define SYSCALL(number, name, dialects, reads, writes, description) \
    [number] = {{#name, {LIST reads}, {LIST writes}, description, dialects}, serve_##name},
#include "system/syscalls.def"
#undef SYSCALL
};

const struct syscall_info *syscall_find(uint32_t number)
{
    return number < SYSCALL_END && services[number].serve ? &services[number].info : NULL;
}

enum stop syscall_serve(struct process *process)
{
    uint32_t number = process->machine->reg[REG_V0];
    if (!syscall_find(number))
        return service_fail(process, FAILURE_UNKNOWN_SERVICE, "there is no syscall %d",
                            (int32_t)number);
    if (!dialect_in(dialect_of(process), services[number].info.dialects))
        return service_fail(process, FAILURE_UNKNOWN_SERVICE, "%s has no syscall %d; %s is MARS's",
                            dialect_of(process)->title, (int32_t)number,
                            services[number].info.name);
    return services[number].serve(process);
}
