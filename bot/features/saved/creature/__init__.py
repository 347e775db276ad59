"""/creature"""

from bot.features.saved.commands import declare
from bot.features.saved.creature import paste, show
from bot.features.saved.creature.kind import CREATURE

_COMMANDS, _ACTIONS = declare(CREATURE)

COMMANDS = (show.COMMAND, paste.COMMAND, *_COMMANDS)
ACTIONS = (paste.SENT, *_ACTIONS)
