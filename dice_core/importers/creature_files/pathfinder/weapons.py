"""The traits of common weapons that bear on a fight, since Pathbuilder's export has none."""

RANGED = "ranged"

_WEAPONS = {
    "": "bastard sword, club, greatclub, greatsword, guisarme, halberd, longspear, "
    "longsword, mace, maul, morningstar, ranseur, shield bash, shield boss, shield spikes, spear, staff, "
    "trident, war flail, warhammer, whip, bo staff, spiked chain, gnome hooked hammer",
    "agile": "clan dagger, dagger, fist, gauntlet, kukri, light hammer, light mace, main-gauche, sap, "
    "shortsword, sickle, spiked gauntlet, unarmed strike",
    "agile backstabber": "dogslicer",
    "agile deadly-d6": "katar, starknife",
    "agile deadly-d8": "wakizashi",
    "agile fatal-d8": "light pick",
    "agile sweep": "hatchet",
    "agile twin": "sawtooth saber",
    "deadly-d8": "katana, lance, rapier",
    "deadly-d8 forceful": "glaive",
    "deadly-d10": "scythe",
    "fatal-d10": "pick",
    "fatal-d12": "greatpick",
    "forceful": "elven curve blade",
    "forceful sweep": "falchion, scimitar",
    "sweep": "battle axe, dwarven war axe, flail, gnome flickmace, greataxe",
    RANGED: "crossbow, halfling sling staff, hand crossbow, heavy crossbow, javelin, sling",
    f"{RANGED} agile": "blowgun, dart, shuriken",
    f"{RANGED} backstabber": "arbalest",
    f"{RANGED} deadly-d10": "composite longbow, composite shortbow, longbow, shortbow",
    f"{RANGED} fatal-d8": "flintlock pistol",
    f"{RANGED} fatal-d10": "dueling pistol, flintlock musket",
    f"{RANGED} fatal-d12": "arquebus",
}

WEAPON_TRAITS = {name: traits.split() for traits, names in _WEAPONS.items() for name in names.split(", ")}
