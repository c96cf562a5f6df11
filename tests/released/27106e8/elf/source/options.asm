        .data
first:  .word   0
        .text
        .globl  start
        break                           # skipped, by --entry
start:  lw      $t0, wanted
        sw      $t0, change             # needs --self-modifying
        j       change
        la      $a0, first              # runs, by --delay-slots; 0 in the compact memory map
change: nop
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
wanted: addiu   $a0, $a0, 7
