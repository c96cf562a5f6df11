.macro twice(%register)
        add     %register, %register, %register # @doubles
        jal     nothing                 # @calls
        addi    $t1, $t1, 1             # @counts
.end_macro

main:   li      $t0, 1                  # @first
        twice($t0)                      # @use
        twice($t0)                      # @again
        li      $v0, 10                 # @after
        syscall
nothing: jr     $ra
