# A jump table: a stack machine counts the Collatz steps of 1 to 60, N times.
        .data
table:  .word   halt, push, load, store, plus, times, halve, odd, jump, unless
slots:  .space  12
stack:  .space  64
code:   .byte   1, 60, 3, 0             # 0: start = 60
        .byte   2, 0, 3, 1              # 4: n = start
        .byte   2, 1, 6, 9, 43          # 8: if n / 2 is 0, go to 43
        .byte   2, 2, 1, 1, 4, 3, 2     # 13: steps += 1
        .byte   2, 1, 2, 1, 7, 9, 38    # 20: push n, and if it is even go to 38
        .byte   1, 3, 5, 1, 1, 4, 3, 1  # 27: n = 3 * n + 1
        .byte   8, 8, 0                 # 35: go to 8
        .byte   6, 3, 1, 8, 8           # 38: n /= 2, and go to 8
        .byte   2, 0, 1, -1, 4, 3, 0    # 43: start -= 1
        .byte   2, 0, 9, 37, 8, 4       # 50: halt if it is 0, or go to 4
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
        la      $s2, code
        la      $s5, slots
round:  move    $s3, $s2
        la      $s4, stack
fetch:  lbu     $t0, 0($s3)
        addi    $s3, $s3, 1
        bgeu    $t0, 10, halt
        sll     $t0, $t0, 2
        lw      $t0, table($t0)
        jr      $t0
push:   lb      $t1, 0($s3)
        addi    $s3, $s3, 1
        addi    $s4, $s4, 4
        sw      $t1, 0($s4)
        j       fetch
load:   lb      $t1, 0($s3)
        addi    $s3, $s3, 1
        sll     $t1, $t1, 2
        add     $t1, $t1, $s5
        lw      $t1, 0($t1)
        addi    $s4, $s4, 4
        sw      $t1, 0($s4)
        j       fetch
store:  lb      $t1, 0($s3)
        addi    $s3, $s3, 1
        sll     $t1, $t1, 2
        add     $t1, $t1, $s5
        lw      $t2, 0($s4)
        addi    $s4, $s4, -4
        sw      $t2, 0($t1)
        j       fetch
plus:   lw      $t1, 0($s4)
        addi    $s4, $s4, -4
        lw      $t2, 0($s4)
        addu    $t2, $t2, $t1
        sw      $t2, 0($s4)
        j       fetch
times:  lw      $t1, 0($s4)
        addi    $s4, $s4, -4
        lw      $t2, 0($s4)
        mul     $t2, $t2, $t1
        sw      $t2, 0($s4)
        j       fetch
halve:  lw      $t1, 0($s4)
        srl     $t1, $t1, 1
        sw      $t1, 0($s4)
        j       fetch
odd:    lw      $t1, 0($s4)
        andi    $t1, $t1, 1
        sw      $t1, 0($s4)
        j       fetch
unless: lw      $t1, 0($s4)
        addi    $s4, $s4, -4
        beqz    $t1, jump
        addi    $s3, $s3, 1
        j       fetch
jump:   lb      $t1, 0($s3)
        add     $s3, $s2, $t1
        j       fetch
halt:   lw      $s1, 8($s5)
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall
