/* Linked into phobos_eager, whose JIT compiles each instruction when it is first reached. */
#include "machine/machine.h"

// NOLINTBEGIN(*-reserved-identifier): the linker's --wrap gives these names
bool __real_machine_use_jit(struct machine *machine, struct jit_options options);
bool __wrap_machine_use_jit(struct machine *machine, struct jit_options options);

bool __wrap_machine_use_jit(struct machine *machine, struct jit_options options)
{
    options.eager = true;
    return __real_machine_use_jit(machine, options);
}
// NOLINTEND(*-reserved-identifier)
