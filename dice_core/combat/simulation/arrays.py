"""Names for the arrays of a simulation, which have one entry for each fight that is being played."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Reals: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Mask: TypeAlias = Flags | bool  # a plain bool holds in every fight, and costs nothing


def places(mask: Mask, size: int) -> Ints:
    """Where the mask is true."""
    return np.arange(size if mask else 0) if isinstance(mask, bool) else mask.nonzero()[0]
