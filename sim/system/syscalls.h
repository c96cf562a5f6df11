/* The table of services, for whoever describes or checks a syscall. */
#ifndef PHOBOS_SYSTEM_SYSCALLS_H
#define PHOBOS_SYSTEM_SYSCALLS_H

#include "isa/registers.h"

enum syscall_number {
#define SYSCALL(number, name, ...) SYSCALL_##name = (number),
#include "system/syscalls.def"
#undef SYSCALL
    SYSCALL_END /* above every number */
};

enum {
    MAX_SYSCALL_REGS = 3
};

struct syscall_info {
    const char *name;
    uint8_t reads[MAX_SYSCALL_REGS], writes[MAX_SYSCALL_REGS]; /* enum reg, then REG_ZERO */
    const char *description;
    unsigned dialects; /* that have it */
};

/* The service that `number` in $v0 asks for in any dialect, or NULL. */
const struct syscall_info *syscall_find(uint32_t number);

#endif
