        .globl  double
double: sll     $v0, $a0, 1
        jr      $ra
        nop
