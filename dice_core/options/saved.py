"""What someone has saved, which a line may use by name."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

SavedKind: TypeAlias = Literal["macro", "creature"]


class Saved(NamedTuple):
    """The saved texts that a caller can use, by case-folded name."""

    macros: Mapping[str, str] = {}
    creatures: Mapping[str, str] = {}
    hidden: frozenset[str] = frozenset()  # the creatures that players may not see

    def of_kind(self, kind: SavedKind) -> Mapping[str, str]:
        return self.macros if kind == "macro" else self.creatures
