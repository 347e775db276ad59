"""The caller's character, for a handler that has no line to look it up by."""

from bot.framework.command import Context
from dice_core.options.saved import Saved


async def saved_with_character(context: Context) -> Saved:
    """All that the caller can use. `character_in` makes a creature of it."""
    store, caller = context.store, context.caller
    saved = await store.saved.usable_by(caller)
    await store.settings.load()
    name = await store.characters.name_of(caller)
    creatures = await store.saved.creatures(caller, [name]) if name in saved.creature_names else {}
    return saved._replace(character=name, creatures=creatures, edition=context.server_settings.edition)
