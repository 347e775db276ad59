"""The rule of each game. The parser, the roller, the odds, help and completion all start here."""

from dice_core.errors import DiceError
from dice_core.systems.rule import Parameter, Rule, Tally, Total, Verdict, system

_MODIFIER = Parameter("modifier", range(-20, 21), default=0, is_signed=True)
_POOL = Parameter("dice", range(1, 101))
_POOL_OR_NONE = Parameter("dice", range(101))


@system(
    "Powered by the Apocalypse",
    _MODIFIER,
    outcomes=("miss", "weak hit", "strong hit"),
    total="total",
    example="pbta(+1)",
)
def pbta(modifier: int) -> Rule:
    def judge(dice: int) -> Verdict:
        total = dice + modifier
        return total, "strong hit" if total >= 10 else "weak hit" if total >= 7 else "miss"

    return Rule({"": Total("2d6")}, judge, f"2d6{modifier:+}; 7–9 is a weak hit, 10 or more a strong hit")


@system(
    "Blades in the Dark",
    _POOL_OR_NONE,
    outcomes=("bad", "mixed", "success", "critical"),
    total="result",
    example="blades(3)",
)
def blades(dice: int) -> Rule:
    def judge(showing: tuple[int, ...]) -> Verdict:
        best = max(face for face, count in enumerate(showing, 1) if count)
        if showing[-1] == 2:
            return best, "critical"
        return best, "success" if best == 6 else "mixed" if best >= 4 else "bad"

    pool = Tally(f"{dice}d6kh2" if dice else "2d6kl1", [[face] for face in range(1, 7)])
    reading = f"the highest of {dice}d6, and two sixes are a critical" if dice else "the lower of 2d6"
    return Rule({"": pool}, judge, reading)


@system(
    "Call of Cthulhu",
    Parameter("skill", range(1, 301)),
    Parameter("bonus dice", range(-3, 4), default=0, is_signed=True),
    outcomes=("fumble", "failure", "regular", "hard", "extreme", "critical"),
    setbacks=2,
    total="rolled",
    example="coc(55,-1)",
)
def coc(skill: int, bonus: int) -> Rule:
    pick = min if bonus > 0 else max

    def judge(tens: tuple[int, ...], units: int) -> Verdict:
        rolled = pick(10 * digit + units or 100 for digit, count in enumerate(tens) if count)
        if rolled == 1:
            return rolled, "critical"
        if rolled >= (96 if skill < 50 else 100):
            return rolled, "fumble"
        if rolled <= skill // 2:
            return rolled, "extreme" if rolled <= skill // 5 else "hard"
        return rolled, "regular" if rolled <= skill else "failure"

    tens = Tally(f"{1 + abs(bonus)}d{{0..9}}", [[digit] for digit in range(10)])
    extra = f"{abs(bonus)} {'bonus' if bonus > 0 else 'penalty'} {'die' if abs(bonus) == 1 else 'dice'}"
    reading = f"d100 against {skill} (hard {skill // 2}, extreme {skill // 5})"
    return Rule(
        {"tens": tens, "units": Total("d{0..9}")}, judge, f"{reading}, with {extra}" if bonus else reading
    )


@system(
    "Savage Worlds",
    Parameter("trait die", (4, 6, 8, 10, 12)),
    _MODIFIER,
    outcomes=("critical failure", "failure", "success", "raise"),
    setbacks=2,
    total="total",
    example="savage(8,+1)",
)
def savage(sides: int, modifier: int) -> Rule:
    def judge(best: int) -> Verdict:
        total = best + modifier
        if best == 1:  # so both dice show 1
            return total, "critical failure"
        return total, "raise" if total >= 8 else "success" if total >= 4 else "failure"

    reading = f"the higher of a d{sides} and the wild d6, each exploding"
    dice = Total(f"{{d{sides}!!,d6!!}}kh1")
    return Rule({"": dice}, judge, f"{reading}, {modifier:+}" if modifier else reading)


_GLITCHES = ("critical glitch", "glitch", "no glitch")


def _shadowrun(dice: int, ones_to_glitch: int) -> Rule:
    def judge(pool: tuple[int, int]) -> Verdict:
        ones, hits = pool
        return hits, "no glitch" if ones < ones_to_glitch else "glitch" if hits else "critical glitch"

    reading = f"{dice}d6; 5–6 is a hit, and {ones_to_glitch} or more ones are a glitch"
    return Rule({"": Tally(f"{dice}d6", [[1], [5, 6]])}, judge, reading)


@system("Shadowrun 4", _POOL, outcomes=_GLITCHES, setbacks=2, total="hits", example="sr4(12)")
def sr4(dice: int) -> Rule:
    return _shadowrun(dice, ones_to_glitch=(dice + 1) // 2)


@system("Shadowrun 5", _POOL, outcomes=_GLITCHES, setbacks=2, total="hits", example="sr5(12)")
def sr5(dice: int) -> Rule:
    return _shadowrun(dice, ones_to_glitch=dice // 2 + 1)


@system(
    "Chronicles of Darkness",
    _POOL_OR_NONE,
    outcomes=("dramatic failure", "failure", "success", "exceptional success"),
    setbacks=2,
    total="successes",
    example="cofd(5)",
)
def cofd(dice: int) -> Rule:
    def judge(successes: int) -> Verdict:
        return successes, "exceptional success" if successes >= 5 else "success" if successes else "failure"

    def judge_chance(face: int) -> Verdict:
        return (0, "dramatic failure") if face == 1 else judge(int(face == 10))

    if not dice:
        return Rule({"": Total("1d10")}, judge_chance, "the chance die; 10 succeeds, 1 is a dramatic failure")
    return Rule({"": Total(f"{dice}d10!cs>=8")}, judge, f"{dice}d10; 8–10 succeeds, and each 10 adds a die")


@system(
    "Vampire 5",
    Parameter("pool", range(1, 41)),
    Parameter("hunger", range(41)),
    Parameter("difficulty", range(1, 101)),
    outcomes=("bestial failure", "failure", "success", "messy critical", "critical"),
    setbacks=2,
    total="successes",
    example="v5(6,2,3)",
)
def v5(pool: int, hunger: int, difficulty: int) -> Rule:
    if hunger > pool:
        raise DiceError(f"Hunger dice are part of the pool, so a pool of {pool} cannot hold {hunger}.")

    def judge(normal: tuple[int, int], hungry: tuple[int, int, int]) -> Verdict:
        (plain, tens), (hunger_ones, hunger_plain, hunger_tens) = normal, hungry
        pairs = (tens + hunger_tens) // 2
        successes = plain + tens + hunger_plain + hunger_tens + 2 * pairs
        if successes < difficulty:
            return successes, "bestial failure" if hunger_ones else "failure"
        return successes, ("messy critical" if hunger_tens else "critical") if pairs else "success"

    throws = {
        "": Tally(f"{pool - hunger}d10", [range(6, 10), [10]]),
        "hunger": Tally(f"{hunger}d10", [[1], range(6, 10), [10]]),
    }
    reading = f"{pool}d10, {hunger} of them hunger dice, needing {difficulty}"
    return Rule(throws, judge, f"{reading}; 6–10 succeeds, and each pair of 10s adds two")
