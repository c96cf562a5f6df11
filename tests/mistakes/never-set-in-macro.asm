# A macro computes with the register that it is given.
        .macro  double(%reg)
        add     %reg, %reg, %reg        # <- uninit-register
        .end_macro
main:   double($t3)
        li      $v0, 10
        syscall
