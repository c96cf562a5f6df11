main:   li      $t0, 1
        add     $a0, $t0, $t5           # @finding
        li      $v0, 1                  # @after
        syscall
        li      $v0, 10
        syscall
