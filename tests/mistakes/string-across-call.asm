# The string to print is lost to a call.
        .data
text:   .asciiz "sum"
        .text
main:   la      $a0, text
        jal     digit
        li      $v0, 4
        syscall                         # <- bad-address
        li      $v0, 10
        syscall
digit:  li      $a0, '7'
        li      $v0, 11
        syscall
        jr      $ra
