# Mutual recursion: evaluates a formula by recursive descent 100 times, N times.
        .data
cursor: .word   0
formula: .asciiz "(12+x)*(3-(45*x+6)*(7+8*(9-x)))+((x*x-10)*(11+(x-2)*(x+13)))*14-(((x+1)*2+3)*4+5)*678"
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  li      $s7, 100                # x
again:  la      $t0, formula
        sw      $t0, cursor
        jal     sum
        addu    $s1, $s1, $v0
        addi    $s7, $s7, -1
        bnez    $s7, again
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

sum:    addi    $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        jal     product
        move    $s0, $v0
terms:  jal     peek
        beq     $v0, 43, plus
        beq     $v0, 45, minus
        move    $v0, $s0
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra
plus:   jal     advance
        jal     product
        addu    $s0, $s0, $v0
        j       terms
minus:  jal     advance
        jal     product
        subu    $s0, $s0, $v0
        j       terms

product:
        addi    $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        jal     factor
        move    $s0, $v0
factors:
        jal     peek
        bne     $v0, 42, multiplied
        jal     advance
        jal     factor
        mul     $s0, $s0, $v0
        j       factors
multiplied:
        move    $v0, $s0
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra

factor: addi    $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        jal     peek
        beq     $v0, 40, group
        beq     $v0, 120, variable
        li      $s0, 0
digit:  mul     $s0, $s0, 10
        addi    $v0, $v0, -48
        add     $s0, $s0, $v0
        jal     advance
        jal     peek
        bge     $v0, 48, digit
        j       found
group:  jal     advance
        jal     sum
        move    $s0, $v0
        jal     advance
        j       found
variable:
        move    $s0, $s7
        jal     advance
found:  move    $v0, $s0
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra

peek:   lw      $t0, cursor
        lbu     $v0, 0($t0)
        jr      $ra

advance:
        lw      $t0, cursor
        addi    $t0, $t0, 1
        sw      $t0, cursor
        jr      $ra
