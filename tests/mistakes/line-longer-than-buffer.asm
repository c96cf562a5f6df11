# read_string is promised more room than there is. Printing the line is the same mistake.
# input: a long line of text
        .data
name:   .space  8
next:   .space  40
        .text
main:   la      $a0, name
        li      $a1, 40
        li      $v0, 8
        syscall                         # <- overrun
        li      $v0, 4
        syscall
        li      $v0, 10
        syscall
