# Does all that replay could get wrong: console input and output, files, the clock, random numbers,
# the heap, recursion, macros, floating point and an exception handler. It runs with or without
# delay slots. The first line of input says how many rounds to make.

        .macro  service(%number)
        li      $v0, %number
        syscall
        .end_macro

        .macro  show(%register)
        move    $a0, %register
        service(1)
        .end_macro

        .data
total:  .word   0
table:  .word   0:16
ratio:  .double 1.5
name:   .asciiz "notes.txt"
line:   .space  9

        .text
main:   service(5)
        move    $s0, $v0
        li      $a0, 65536
        service(9)
        move    $s2, $v0
round:  li      $a0, 0
        li      $a1, 7
        service(42)
        jal     fib
        addiu   $s1, $s1, 1
        lw      $t0, total
        addu    $t0, $t0, $v0
        sw      $t0, total
        andi    $t1, $t0, 15
        sll     $t1, $t1, 2
        sw      $s1, table($t1)
        mul     $t1, $t0, 1236
        andi    $t1, $t1, 0xfffc
        addu    $t1, $t1, $s2
        sw      $t0, 0($t1)
        andi    $t0, $s1, 3
        bnez    $t0, tested
        nop
        la      $t9, talk
        jalr    $t9
        nop
tested: addiu   $s0, $s0, -1
        bgtz    $s0, round
        nop
        service(10)

talk:   la      $a0, line
        li      $a1, 9
        service(8)
        la      $a0, name
        andi    $a1, $s1, 4
        srl     $a1, $a1, 2
        service(13)
        move    $a0, $v0
        addiu   $v0, $a1, 14            # read or write
        la      $a1, line
        li      $a2, 4
        syscall
        service(16)
        service(30)
        show($a0)
        lw      $t0, 1($sp)             # the handler skips it
        l.d     $f2, ratio
        add.d   $f4, $f4, $f2
        jr      $ra
        addiu   $s3, $s3, 1

fib:    bgt     $a0, 1, deeper
        move    $v0, $a0
        move    $v0, $a0
        jr      $ra
        nop
deeper: addiu   $sp, $sp, -12
        sw      $ra, 8($sp)
        sw      $a0, 4($sp)
        addiu   $a0, $a0, -1
        jal     fib
        nop
        sw      $v0, 0($sp)
        lw      $a0, 4($sp)
        addiu   $a0, $a0, -2
        jal     fib
        nop
        lw      $t0, 0($sp)
        addu    $v0, $v0, $t0
        lw      $ra, 8($sp)
        addiu   $sp, $sp, 12
        jr      $ra
        nop

        .ktext  0x80000180
        mfc0    $k0, $14
        addiu   $k0, $k0, 4
        mtc0    $k0, $14
        eret
