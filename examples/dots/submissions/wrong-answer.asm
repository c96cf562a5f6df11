# Sample: one file, in which the computer always draws the same line.
        .data
prompt: .asciiz "Your move: "
reply:  .asciiz "Computer plays b2r\n"
move:   .space  16

        .text
main:   la      $a0, prompt
        li      $v0, 4
        syscall
        la      $a0, move               # read the move, and ignore it
        li      $a1, 16
        li      $v0, 8
        syscall
        la      $a0, reply
        li      $v0, 4
        syscall
        j       main
