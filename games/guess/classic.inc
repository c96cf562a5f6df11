# The classic game's limits, which options.asm also checks a fixed secret against.

.eqv CLASSIC_LOW        1
.eqv CLASSIC_HIGH       100
.eqv NO_FIXED_SECRET    0
