# Byte strings: copies, reverses, capitalises and searches a sentence 50 times, N times.
        .data
sentence: .asciiz "Was it a car or a cat I saw, asked the man at the gate, as the rats ran past a tar vat in the dark"
word:   .asciiz "TA"
copy:   .space  128
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  li      $s2, 50
again:  la      $a0, copy
        la      $a1, sentence
        add     $a1, $a1, $s2
        jal     strcpy
        la      $a0, copy
        jal     strlen
        addu    $s1, $s1, $v0
        la      $a0, copy
        move    $a1, $v0
        jal     reverse
        la      $a0, copy
        jal     upper
        la      $a0, copy
        la      $a1, word
        jal     count
        addu    $s1, $s1, $v0
        addi    $s2, $s2, -1
        bnez    $s2, again
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

strcpy: lb      $t0, 0($a1)
        sb      $t0, 0($a0)
        addi    $a0, $a0, 1
        addi    $a1, $a1, 1
        bnez    $t0, strcpy
        jr      $ra

strlen: li      $v0, 0
measure:
        add     $t0, $a0, $v0
        lb      $t0, 0($t0)
        beq     $t0, $zero, measured
        addi    $v0, $v0, 1
        j       measure
measured:
        jr      $ra

reverse:
        add     $a1, $a0, $a1
        addi    $a1, $a1, -1
exchange:
        bge     $a0, $a1, reversed
        lb      $t0, 0($a0)
        lb      $t1, 0($a1)
        sb      $t1, 0($a0)
        sb      $t0, 0($a1)
        addi    $a0, $a0, 1
        addi    $a1, $a1, -1
        j       exchange
reversed:
        jr      $ra

upper:  lb      $t0, 0($a0)
        beqz    $t0, raised
        blt     $t0, 97, keep
        bgt     $t0, 122, keep
        addi    $t0, $t0, -32
        sb      $t0, 0($a0)
keep:   addi    $a0, $a0, 1
        j       upper
raised: jr      $ra

# How often the string at $a1 occurs in that at $a0.
count:  li      $v0, 0
start:  move    $t0, $a0
        move    $t1, $a1
compare:
        lb      $t3, 0($t1)
        beqz    $t3, match
        lb      $t2, 0($t0)
        bne     $t2, $t3, onward
        addi    $t0, $t0, 1
        addi    $t1, $t1, 1
        j       compare
match:  addi    $v0, $v0, 1
onward: addi    $a0, $a0, 1
        lb      $t2, 0($a0)
        bnez    $t2, start
        jr      $ra
