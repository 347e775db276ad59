"""A whole fight as a table plays it, a die at a time. It shares no code with `dice_core.combat`.

It follows docs/encounters.md and the comments in `dice_core.creatures`, with one exception: it does not
weigh actions. Each combatant takes the first in its list that is ready.
"""
