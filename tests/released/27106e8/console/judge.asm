# Sends 1 whenever it is asked, and passes a program that ends.
        .data
line:   .space  256
send:   .asciiz "send 1\n"
pass:   .asciiz "pass\n"
        .text
listen: la      $a0, line
        li      $a1, 256
        li      $v0, 8
        syscall
        lbu     $t0, line
        beq     $t0, '>', listen
        la      $a0, send
        beq     $t0, '?', answer
        la      $a0, pass
answer: li      $v0, 4
        syscall
        beq     $t0, '?', listen
