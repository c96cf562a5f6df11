# No finding: a jump past the last instruction ends the program on purpose.
main:   j       end
        li      $t0, 1
end:
