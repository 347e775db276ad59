"""Spells that cannot change a fight which has no map, surprise, hiding, flight from it or water."""

_BY_REASON = {
    "They sense, learn or speak": """
        animal messenger, arcane eye, augury, clairvoyance, commune, commune with nature,
        comprehend languages, contact other plane, darkvision, detect evil and good, detect magic,
        detect poison and disease, detect thoughts, divination, dream, find the path, find traps, identify,
        legend lore, locate animals or plants, locate creature, locate object, message, scrying,
        see invisibility, sending, speak with animals, speak with dead, speak with plants, telepathic bond,
        tongues, true seeing, zone of truth
    """,
    "They move or escape": """
        dimension door, etherealness, expeditious retreat, feather fall, fly, gaseous form, jump,
        levitate, longstrider, misty step, passwall, plane shift, spider climb, teleport,
        teleportation circle, transport via plants, tree stride, wind walk, word of recall
    """,
    "They hide or deceive, and do no harm": """
        disguise self, hallucinatory terrain, illusory script, major image, minor illusion, nondetection,
        pass without trace, project image, seeming, silent image
    """,
    "They do chores and tricks": """
        alarm, arcane lock, continual flame, create food and water, creation, dancing lights, druidcraft,
        elementalism, floating disk, gentle repose, guidance, knock, light, mage hand, mending,
        prestidigitation, purify food and drink, stone shape, thaumaturgy, unseen servant
    """,
    "They need water, or a curse to lift": """
        control water, create or destroy water, remove curse, water breathing, water walk
    """,
    "By the manual's tactics, nobody casts them": "darkness, fog cloud, sanctuary",
    "They take a minute or more, and whatever they raise is a combatant of its own": """
        animate dead, control weather, create undead, find familiar, forbiddance, geas, prayer of healing,
        raise dead, reincarnate, resurrection, true resurrection
    """,
}

IDLE = frozenset(name.strip() for names in _BY_REASON.values() for name in names.split(","))
