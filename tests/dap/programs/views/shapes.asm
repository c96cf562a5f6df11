# Linked data of many shapes.
        .macro  new (%to, %size)
        li      $a0, %size
        li      $v0, 9
        syscall
        move    %to, $v0
        .end_macro
        .macro  put (%value, %offset, %node)
        li      $t9, %value
        sw      $t9, %offset(%node)
        .end_macro

        .data
head:   .word   first
third:  .word   30, ann, 0
first:  .word   10, ann, second
second: .word   20, bob, third
names:  .word   ann, bob
ring:   .word   0
ann:    .asciiz "Ann"
bob:    .asciiz "Bob"
        .text
main:   new     ($s0, 8)                # blocks 1 to 3: a ring
        new     ($s1, 8)
        new     ($s2, 8)
        put     (1, 0, $s0)
        put     (2, 0, $s1)
        put     (3, 0, $s2)
        sw      $s1, 4($s0)
        sw      $s2, 4($s1)
        sw      $s0, 4($s2)
        sw      $s0, ring
        addi    $s1, $s1, 4

        new     ($s3, 400)              # block 4: cut into a list of {previous, value, next}
        move    $t0, $s3
        li      $t1, 1
cut:    sw      $t1, 4($t0)
        sw      $t0, 12($t0)
        addi    $t2, $t0, 12
        sw      $t2, 8($t0)
        move    $t0, $t2
        addi    $t1, $t1, 1
        ble     $t1, 4, cut
        sw      $t1, 4($t0)

        new     ($s4, 20)               # block 5: text
        put     (0x6c6c6548, 0, $s4)
        put     (0x6f, 4, $s4)
        new     ($s5, 400)              # block 6: an array, with a cursor
        put     (7, 0, $s5)
        addi    $s6, $s5, 40
        new     ($t3, 8)                # block 7: lost
        put     (99, 0, $t3)
        li      $t3, 0
        li      $v0, 10
        syscall                         # @built
