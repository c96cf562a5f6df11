# A single is printed with the service for doubles.
        .data
half:   .float  0.5
        .text
main:   l.s     $f12, half
        li      $v0, 3
        syscall                         # <- uninit-register
        li      $v0, 10
        syscall
