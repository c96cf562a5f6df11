# How well the computer plays.

.eqv LEVEL_EASY         0
.eqv LEVEL_NORMAL       1
.eqv LEVEL_HARD         2
