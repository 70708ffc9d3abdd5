// sin(2π × turns). GPUs guarantee the accuracy of sin() only in [−π, π], so the argument is range-reduced first.
#define sinTurns(turns) sin((0.5 - fract(turns)) * 6.2831853)
