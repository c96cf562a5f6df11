# Lists scattered over a heap of 2 MB: looks up 2000 keys in a hash table of 16384, N times.
        .data
buckets: .space  16384
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
        li      $s2, 12345
        li      $s3, 1103515245
        li      $a0, 2097152
        li      $v0, 9
        syscall
        move    $s4, $v0
        li      $s5, 16384
insert: mul     $s2, $s2, $s3
        addiu   $s2, $s2, 12345
        srl     $t0, $s2, 16
        andi    $t1, $t0, 4095
        sll     $t1, $t1, 2
        lw      $t2, buckets($t1)
        sw      $t0, 0($s4)             # a node is a key, a count, the next node and a record
        sw      $zero, 4($s4)
        sw      $t2, 8($s4)
        sw      $s4, buckets($t1)
        addi    $s4, $s4, 128
        addi    $s5, $s5, -1
        bnez    $s5, insert
round:  li      $s5, 2000
query:  mul     $s2, $s2, $s3
        addiu   $s2, $s2, 12345
        srl     $a0, $s2, 16
        jal     find
        beqz    $v0, absent
        lw      $t0, 4($v0)
        addi    $t0, $t0, 1
        sw      $t0, 4($v0)
        addu    $s1, $s1, $t0
absent: addi    $s5, $s5, -1
        bnez    $s5, query
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

find:   andi    $t0, $a0, 4095
        sll     $t0, $t0, 2
        lw      $v0, buckets($t0)
follow: beqz    $v0, found
        lw      $t0, 0($v0)
        beq     $t0, $a0, found
        lw      $v0, 8($v0)
        j       follow
found:  jr      $ra
