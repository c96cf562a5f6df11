.macro print(%register)
        move    $a0, %register
        li      $v0, 1
        syscall
.end_macro
