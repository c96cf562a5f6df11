        .globl  double
double: jr      $ra
        addu    $v0, $a0, $a0
