/* Compiler extensions, each with a plain C11 fallback. */
#ifndef PHOBOS_SUPPORT_COMPILER_H
#define PHOBOS_SUPPORT_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#if defined(__GNUC__) && !defined(PHOBOS_PLAIN_C)
#define HAVE_GNU_C 1
#ifdef PHOBOS_SANITIZED /* else the loops that inline every instruction take minutes to compile */
#define ALWAYS_INLINE inline
#else
#define ALWAYS_INLINE inline __attribute__((always_inline))
#endif
#define NEVER_INLINE __attribute__((noinline))
#define MAYBE_UNUSED __attribute__((unused))
#define IS_CONSTANT(value) __builtin_constant_p(value)
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define HAVE_GNU_C 0
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define MAYBE_UNUSED
#define IS_CONSTANT(value) 0
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define PRINTF_LIKE(format_index, first)
#endif

/* Whether a call that ends a function becomes a jump, as in an optimised build. In WebAssembly
 * every call nests. */
#if defined(__OPTIMIZE__) && !defined(PHOBOS_SANITIZED) && !defined(__wasm__)
#define TAIL_CALLS_JUMP 1
#else
#define TAIL_CALLS_JUMP 0
#endif

/* Stores the wrapped sum and returns whether it overflowed as a signed number. */
static ALWAYS_INLINE bool add_overflows(uint32_t a, uint32_t b, uint32_t *sum)
{
#if HAVE_GNU_C
    return __builtin_add_overflow((int32_t)a, (int32_t)b, (int32_t *)sum);
#else
    *sum = a + b;
    return ((a ^ *sum) & (b ^ *sum)) >> 31;
#endif
}

/* Stores the wrapped difference and returns whether it overflowed as a signed number. */
static ALWAYS_INLINE bool subtract_overflows(uint32_t a, uint32_t b, uint32_t *difference)
{
#if HAVE_GNU_C
    return __builtin_sub_overflow((int32_t)a, (int32_t)b, (int32_t *)difference);
#else
    *difference = a - b;
    return ((a ^ b) & (a ^ *difference)) >> 31;
#endif
}

/* The number of zero bits above the highest one: 32 for 0. */
static ALWAYS_INLINE uint32_t leading_zeros(uint32_t value)
{
#if HAVE_GNU_C
    return value ? (uint32_t)__builtin_clz(value) : 32;
#else
    uint32_t count = 32;
    for (; value; value >>= 1)
        count--;
    return count;
#endif
}

#endif
