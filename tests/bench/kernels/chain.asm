# Small functions that call one another: blurs a 32x32 picture through its accessors, N times.
        .data
picture: .space  4096
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  li      $s2, 0
row:    li      $s3, 0
pixel:  move    $a0, $s2
        move    $a1, $s3
        jal     blur
        addu    $s1, $s1, $v0
        addi    $s3, $s3, 1
        blt     $s3, 32, pixel
        addi    $s2, $s2, 1
        blt     $s2, 32, row
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

# Each function takes a row in $a0 and a column in $a1.
blur:   addi    $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        move    $s0, $a0
        move    $s1, $a1
        addi    $a0, $s0, -1
        jal     get
        add     $s2, $v0, $s1
        move    $a0, $s0
        addi    $a1, $s1, 1
        jal     get
        add     $s2, $s2, $v0
        addi    $s2, $s2, 7
        move    $a0, $s0
        move    $a1, $s1
        andi    $a2, $s2, 255
        jal     put
        move    $v0, $s2
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        addi    $sp, $sp, 16
        jr      $ra

get:    addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        jal     address
        lw      $v0, 0($v0)
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra

put:    addi    $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        move    $s0, $a2
        jal     address
        sw      $s0, 0($v0)
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        addi    $sp, $sp, 8
        jr      $ra

address:
        addi    $sp, $sp, -4
        sw      $ra, 0($sp)
        jal     index
        sll     $v0, $v0, 2
        la      $t0, picture
        add     $v0, $v0, $t0
        lw      $ra, 0($sp)
        addi    $sp, $sp, 4
        jr      $ra

index:  addi    $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        move    $s1, $a1
        jal     wrap
        sll     $s0, $v0, 5
        move    $a0, $s1
        jal     wrap
        add     $v0, $v0, $s0
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        addi    $sp, $sp, 12
        jr      $ra

wrap:   andi    $v0, $a0, 31
        jr      $ra
