/* wasi-libc has no setjmp. As phobos uses libpng, it would jump only for lack of memory. */
#ifndef PHOBOS_WASM_SETJMP_H
#define PHOBOS_WASM_SETJMP_H

typedef int jmp_buf[1];

#define setjmp(place) 0

static inline _Noreturn void longjmp(jmp_buf place, int value)
{
    (void)place;
    (void)value;
    __builtin_trap();
}

#endif
