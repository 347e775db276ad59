"""Recording a change, taking one back, and forgetting a person."""

from dataclasses import replace

from dice_core.combat.tracker.state import LiveFight, Scene, Step
from dice_core.combat.tracker.turns import remove
from dice_core.errors import DiceError

STEPS_KEPT = 20
ROUNDS_KEPT = 10
_NEWS_KEPT = 3


def record(fight: LiveFight, scene: Scene, *news: str, undoable_by: int | None = None) -> LiveFight:
    """Make `scene` the present one, as one step for `undo`. Everyone will be able to read `news`."""
    scene = replace(scene, news=(*scene.news, *filter(None, news))[-_NEWS_KEPT:])
    starts = fight.round_starts
    if scene.now.round > fight.scene.now.round:
        starts = (*starts, replace(scene, news=()))[-ROUNDS_KEPT:]
    steps = (*fight.steps, Step(fight.scene, undoable_by))[-STEPS_KEPT:]
    return _moved_to(scene, replace(fight, steps=steps, round_starts=starts))


def undo(fight: LiveFight, user: int) -> LiveFight:
    """The fight before its latest change, if this person may take that back."""
    if not fight.steps:
        raise DiceError(f"There is nothing to take back. A fight remembers its last {STEPS_KEPT} changes.")
    step = fight.steps[-1]
    if user not in (fight.game_master, step.player):
        raise DiceError("Only the game master can take back a roll, or what someone else did.")
    starts = tuple(each for each in fight.round_starts if each.now.round <= step.scene.now.round)
    return _moved_to(step.scene, replace(fight, steps=fight.steps[:-1], round_starts=starts))


def news_between(earlier: Scene, later: Scene) -> tuple[str, ...]:
    """What one step added."""
    endings = (later.news[start:] for start in range(len(later.news), -1, -1))
    return next((each for each in endings if (*earlier.news, *each)[-_NEWS_KEPT:] == later.news), ())


def without_player(fight: LiveFight, player: int) -> LiveFight:
    """With no trace of them or their combatants. The past goes too, since it names those."""
    theirs = {each.id for each in fight.scene.order if each.player == player}
    scene = replace(remove(fight.scene, theirs), news=())
    return _moved_to(scene, replace(fight, steps=(), round_starts=()))


def _moved_to(scene: Scene, fight: LiveFight) -> LiveFight:
    was = fight.scene
    is_new_turn = (scene.now, scene.turn, scene.is_over) != (was.now, was.turn, was.is_over)
    fight = replace(fight, scene=scene, changes=fight.changes + 1, turns=fight.turns + is_new_turn)
    used = {each.stats for kept in fight.scenes for each in kept.order}
    return replace(fight, creatures={key: each for key, each in fight.creatures.items() if key in used})
