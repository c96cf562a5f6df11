/* Defines what notices.h declares, from files in the build folder. C11 cannot embed a file. */

        .macro  embed name, file
        .globl  \name, \name\()_size
\name:
        .incbin "\file"
\name\()_end:
        .balign 4
\name\()_size:
        .long   \name\()_end - \name
        .endm

/* A section of their own keeps them apart from the constants that every run pages in. */
        .section .notices, "a"
        embed   notices_text, NOTICES.txt
        embed   notices_source, phobos-source.tar.gz

/* Without this section the linker would make the stack executable. */
        .section .note.GNU-stack, "", %progbits
