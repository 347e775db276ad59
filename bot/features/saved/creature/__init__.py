"""/creature"""

from bot.features.saved.commands import declare
from bot.features.saved.creature import paste, play, show
from bot.features.saved.creature.kind import CREATURE

_COMMANDS, _ACTIONS = declare(CREATURE)

COMMANDS = (show.COMMAND, paste.COMMAND, play.COMMAND, *_COMMANDS)
ACTIONS = (paste.SENT, *_ACTIONS)
