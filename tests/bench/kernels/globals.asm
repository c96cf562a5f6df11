# Variables reached by label: bounces a ball for 5000 frames, N times.
        .data
ball_x: .word   5
ball_y: .word   9
speed_x: .word   1
speed_y: .word   -1
width:  .word   61
height: .word   37
bounces: .word   0
score:  .word   0
frame:  .word   0
        .text
        .globl  main
main:   li      $v0, 5
        syscall
        move    $s0, $v0
        li      $s1, 0
round:  sw      $zero, frame
play:   jal     move_ball
        jal     add_score
        lw      $t0, frame
        addi    $t0, $t0, 1
        sw      $t0, frame
        blt     $t0, 5000, play
        lw      $s1, score
        addi    $s0, $s0, -1
        bgtz    $s0, round
        move    $a0, $s1
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

move_ball:
        lw      $t0, ball_x
        lw      $t1, speed_x
        add     $t0, $t0, $t1
        sw      $t0, ball_x
        blez    $t0, turn_x
        lw      $t2, width
        blt     $t0, $t2, moved_x
turn_x: lw      $t1, speed_x
        sub     $t1, $zero, $t1
        sw      $t1, speed_x
        lw      $t0, bounces
        addiu   $t0, $t0, 1
        sw      $t0, bounces
moved_x:
        lw      $t0, ball_y
        lw      $t1, speed_y
        add     $t0, $t0, $t1
        sw      $t0, ball_y
        blez    $t0, turn_y
        lw      $t2, height
        blt     $t0, $t2, moved_y
turn_y: lw      $t1, speed_y
        sub     $t1, $zero, $t1
        sw      $t1, speed_y
        lw      $t0, bounces
        addiu   $t0, $t0, 1
        sw      $t0, bounces
moved_y:
        jr      $ra

add_score:
        lw      $t0, ball_y
        lw      $t1, width
        mul     $t0, $t0, $t1
        lw      $t1, ball_x
        add     $t0, $t0, $t1
        lw      $t1, bounces
        xor     $t0, $t0, $t1
        lw      $t1, score
        addu    $t1, $t1, $t0
        sw      $t1, score
        jr      $ra
