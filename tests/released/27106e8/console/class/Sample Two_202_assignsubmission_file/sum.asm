        .data
ask:    .asciiz "Two numbers:\n"
total:  .asciiz "Sum "
die:    .asciiz "\nDie "
copy:   .asciiz "out.txt"
room:   .space  32
.macro call(%service)
        li      $v0, %service
        syscall
.end_macro
        .text
        lw      $a0, 0($a1)             # copies the file that the argument names
        li      $a1, 0
        call(13)
        move    $a0, $v0
        la      $a1, room
        li      $a2, 32
        call(14)
        move    $a2, $v0
        la      $a0, copy
        li      $a1, 1
        call(13)
        move    $a0, $v0
        la      $a1, room
        call(15)
        la      $a0, ask                # adds two numbers
        call(4)
        call(5)
        move    $s0, $v0
        call(5)
        subu    $s0, $s0, $v0
        la      $a0, total
        call(4)
        move    $a0, $s0
        call(1)
        la      $a0, die                # throws a die
        call(4)
        li      $a0, 0
        li      $a1, 6
        call(42)
        call(1)
        move    $a0, $s0
        li      $a0, 4
        call(9)
