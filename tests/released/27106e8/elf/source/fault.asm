        .data
name:   .asciiz "ab"
scores: .space  8
        .text
        la      $t0, scores
        sw      $zero, 0($t0)           # not aligned
