"""What exact fights cost, as measured. `FightBudget` adds these up, so they decide what is refused."""

# In microseconds, whatever the size of the arrays.
CONVOLUTION = 10
NEXT_TARGET = 30  # joining one target's fall to the next, from one phase to another
TURN = 10
MEMBER_IN_A_TURN = 15
MATRIX = 10
STRIP = 5
ATTACK = 20
BLOW = 25
NEW_BLOWS = 100
TRACED_ATTACK = 20
AREA_PAIR = 2  # one total of one type of damage, added to one of the types before it
AREA_TOTAL = 40  # one total of an area spell's damage

ATTACKS_A_MATCHUP = 10  # making one costs as much as tracing this many

# How many are done in a microsecond.
MATRIX_PRODUCTS = 15_000
CONVOLUTION_PRODUCTS = 7_000
FLOATS_READ = 1_000
STATES_SCANNED = 800
FLOATS_MASKED = 500
FLOATS_WRITTEN = 100
HIT_POINT_BITS = 10  # of the weights that an area spell looks up
WEIGHTS_DIVIDED = 2  # from whole numbers to floats


def convolving(length: float, other: float) -> float:
    """About how many microseconds one convolution takes."""
    return CONVOLUTION + (length + other) / FLOATS_WRITTEN + length * other / CONVOLUTION_PRODUCTS


def scanning(states: int, members: int) -> float:
    """The microseconds that a turn takes even if next to nothing is still going on."""
    return states / STATES_SCANNED + MEMBER_IN_A_TURN * members + TURN
