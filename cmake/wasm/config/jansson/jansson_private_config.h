/* What Jansson's configure script would find in wasi-libc, less its ways to open files. */
#define HAVE_STDINT_H 1
