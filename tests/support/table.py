"""People in one channel of the loopback Discord, with everything that they are shown."""

import re

from bot.features import CATALOG
from tests.support.loopback.model import AUTOCOMPLETE

REFUSAL = 0xF5B93C


class Channel:
    """Each action returns when the bot has sent all that it will, which its log says."""

    def __init__(self, bot, number=1, **circumstances):
        self.bot, self.fake, self._place = bot, bot.fake, {"channel": number, **circumstances}
        self._id = self.person("anyone").channel_json["id"]

    def person(self, name, **circumstances):
        return self.fake.user(name, **{**self._place, **circumstances})

    async def types(self, person, line):
        command, rest = CATALOG.split(line)
        options = {next(iter(command.options)): rest} if rest else {}
        return await self.settled(person.slash(command.name, **options))

    async def presses(self, person, button, message=None):
        return await self.settled(person.click(message or self.board, button))

    async def settled(self, action, count=1):
        answered = self._answered()
        result = await action
        await self.fake.until(lambda: self._answered() >= answered + count)
        return result

    @property
    def messages(self):
        """Those that were ever sent here, in order."""
        results = (each for each in self.fake.results.values() if each.payload["type"] != AUTOCOMPLETE)
        by_id = {
            reply.id: reply for each in results for reply in each.replies if reply.channel_id == self._id
        }
        return [by_id[key] for key in sorted(by_id, key=int)]

    @property
    def public(self):
        return [each for each in self.messages if not (each.ephemeral or each.deleted)]

    @property
    def boards(self):
        return [each for each in self.public if re.match("## (Round|Roll initiative|The fight)", each.text)]

    @property
    def board(self):
        return self.boards[-1]

    def _answered(self):
        return len(re.findall(r" in [0-9.]+ ms$", self.bot.log, re.MULTILINE))


def is_refusal(result):
    last = result.replies[-1]
    return last.accent == REFUSAL and last.ephemeral
