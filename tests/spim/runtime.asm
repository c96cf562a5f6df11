# A course's own start-up code, library and handler.
        .data
hello:  .asciiz "hello from the runtime\n"

        .text
        .globl  __start
        .globl  greet
__start:
        jal     main
        li      $v0, 10
        syscall

greet:  la      $a0, hello
        li      $v0, 4
        syscall
        jr      $ra

        .ktext  0x80000180
        mfc0    $a0, $13
        li      $v0, 17
        syscall
