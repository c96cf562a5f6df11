/* wasi-libc has no translations. */
#define dgettext(domain, text) (text)
