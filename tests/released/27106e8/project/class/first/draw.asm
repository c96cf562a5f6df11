# Each key makes a line one unit longer.
.include "colours.inc"
        move    $s0, $gp
        li      $s1, RED
        li      $s2, 0xffff0000
frame:  sw      $s1, 0($s0)
        lw      $t0, 0($s2)
        beqz    $t0, sleep
        lw      $t0, 4($s2)
        addiu   $s0, $s0, 4
        j       frame
sleep:  li      $a0, 20
        li      $v0, 32
        syscall
        j       frame
