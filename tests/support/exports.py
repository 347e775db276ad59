"""Small made-up creatures in the formats that other programs export."""

import json

from dice_core.importers.creature_files import read_creatures


def read(document):
    (creature,) = read_creatures(json.dumps(document))
    return creature


def actions(creature):
    return {action.name: action for action in creature.actions}


def item(name, kind, effects=(), **system):
    return {"_id": name[:4], "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, value, mode=2, **more):
    return {
        "name": "Effect",
        "transfer": True,
        "changes": [{"key": key, "mode": mode, "value": value}],
        **more,
    }


def weapon(name, number, sides, kind, *, group="martialM", text="", attack=None, **system):
    """In the shape of dnd5e 4 and 5."""
    activity = {"type": "attack", "activation": {"type": "action"}, "attack": attack or {}, "damage": {}}
    base = {"number": number, "denomination": sides, "types": [kind]}
    return item(
        name,
        "weapon",
        description={"value": text},
        type={"value": group},
        damage={"base": base},
        activities={"a": activity},
        **system,
    )


def armor(name, kind, value, dex=None, equipped=True):
    return item(
        name, "equipment", type={"value": kind}, armor={"value": value, "dex": dex}, equipped=equipped
    )


def class_item(name, level, die, progression="none", ability="", rolls=None):
    return item(
        name,
        "class",
        levels=level,
        hd={"denomination": f"d{die}"},
        spellcasting={"progression": progression, "ability": ability},
        advancement=[{"type": "HitPoints", "value": rolls or {}}],
    )


def actor(kind, *items, scores=(16, 14, 14, 10, 12, 8), saves=(), rules="2014", ac=None, **system):
    names = ("str", "dex", "con", "int", "wis", "cha")
    abilities = {n: {"value": s, "proficient": int(n in saves)} for n, s in zip(names, scores, strict=True)}
    attributes = {"ac": ac or {"calc": "default", "flat": None}, "hp": {"max": 30 if kind == "npc" else None}}
    return {
        "name": "Bog Warden",
        "type": kind,
        "items": list(items),
        "system": {
            "abilities": abilities,
            "attributes": attributes | system.pop("attributes", {}),
            "details": {"cr": 5, "type": {"value": "giant"}} if kind == "npc" else {},
            "source": {"rules": rules},
            "traits": {"size": "lg", "weaponProf": {"value": ["sim", "mar"]}} | system.pop("traits", {}),
            **system,
        },
    }


def foundry_npc():
    spray = {
        "type": "save",
        "_id": "s",
        "activation": {"type": "action"},
        "target": {"template": {"type": "cone", "size": "30"}},
        "save": {"ability": ["dex"], "dc": {"calculation": "con"}},
        "damage": {"onSave": "half", "parts": [{"number": 6, "denomination": 6, "types": ["acid"]}]},
    }
    use = {"u": {"type": "utility", "activation": {"type": "action"}}}
    twice = "<p>The [[lookup @name lowercase]]{monster} makes two [[/item .Maul]] attacks.</p>"
    knock = (
        "<p>[[/attack extended]]. [[/damage extended]]. If the target is a creature, it must succeed on a "
        "[[/save str 14]] saving throw or be knocked &amp;Reference[prone apply=false].</p>"
    )
    return actor(
        "npc",
        armor("Scale Mail", "medium", 14, dex=1),
        armor("Shield", "shield", 2),
        armor("Plate", "heavy", 18, equipped=False),
        item("Multiattack", "feat", description={"value": twice}, activities=use),
        weapon("Maul", 2, 6, "bludgeoning", text=knock),
        item(
            "Mire Spray",
            "feat",
            activities={"s": spray},
            uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
        ),
        item("Dread Bargain", "feat", description={"value": "<p>It swaps hit points with a target.</p>"}),
        saves=("con",),
        traits={"dr": {"value": ["cold", "slashing"], "bypasses": ["mgc"]}, "ci": {"value": ["poisoned"]}},
    )


def foundry_character():
    return actor(
        "character",
        class_item("Rogue", 3, 8, rolls={"1": "max", "2": 7, "3": "avg"}),
        class_item("Fighter", 5, 10, rolls=dict.fromkeys("12345", "avg")),
        armor("Leather", "light", 11),
        weapon("Rapier", 1, 8, "piercing", properties=["fin", "mgc"], magicalBonus=1),
        weapon("Club", 1, 4, "bludgeoning", group="simpleM"),
        item("Sneak Attack", "feat"),
        item("Extra Attack", "feat"),
        item("Second Wind", "feat", uses={"max": "1", "recovery": [{"period": "sr"}]}),
        item("Action Surge", "feat", uses={"max": "1", "recovery": [{"period": "sr"}]}),
        item("Defense", "feat", [effect("system.attributes.ac.bonus", "+1")]),
        item("Hardy", "feat", [effect("system.attributes.hp.bonuses.level", "2")]),
        item("Uncommon Luck", "feat"),
        scores=(10, 18, 14, 10, 12, 8),
        saves=("dex", "int"),
    )


def strike(name, bonus, damage, kind, *traits, effects=()):
    rolls = {"x": {"damage": damage, "damageType": kind}}
    return item(
        name,
        "melee",
        bonus={"value": bonus},
        damageRolls=rolls,
        traits={"value": list(traits)},
        attackEffects={"value": list(effects)},
    )


def pathfinder_npc(**attributes):
    breath = (
        "<p>It deals @Damage[5d6[fire]|options:area-damage] damage in a @Template[cone|distance:30] "
        "(@Check[reflex|dc:21|basic] save). It can't use Ash Breath again for [[/gmr 1d4]]{1d4 rounds}.</p>"
    )
    action = {"actionType": {"value": "action"}, "actions": {"value": 2}}
    mending = {"key": "FastHealing", "type": "regeneration", "value": 5, "deactivatedBy": ["cold"]}
    return {
        "name": "Ash Stalker",
        "type": "npc",
        "items": [
            strike("Jaws", 13, "2d8+4", "piercing", "fatal-d12", effects=["grab"]),
            strike("Claw", 13, "2d4+4", "slashing", "agile", "magical"),
            strike("Quill", 11, "1d6", "piercing", "deadly-2d10", "range-increment-30"),
            item("Sword", "weapon"),
            item("Ash Breath", "action", description={"value": breath}, **action),
            item("Smoulder", "action", description={"value": "<p>It hides in smoke.</p>"}, **action),
            item("Regeneration 5", "action", rules=[mending]),
            item("Fireball", "spell"),
        ],
        "system": {
            "abilities": {"str": {"mod": 4}, "dex": {"mod": 2}, "int": {"mod": -3}},
            "attributes": {
                "ac": {"value": 21},
                "hp": {"max": 60},
                "immunities": [{"type": "fire"}, {"type": "paralyzed"}, {"type": "precision"}],
                "resistances": [{"type": "physical", "value": 3, "exceptions": ["bludgeoning"]}],
                "weaknesses": [{"type": "cold", "value": 5}, {"type": "cold-iron", "value": 5}],
                **attributes,
            },
            "details": {"level": {"value": 4}},
            "perception": {"mod": 10},
            "saves": {"fortitude": {"value": 12}, "reflex": {"value": 11}, "will": {"value": 7}},
            "traits": {"size": {"value": "lg"}, "value": ["beast", "fire"]},
        },
    }


def pathbuilder_character():
    arms = {"str": "", "runes": [], "extraDamage": [], "damageBonus": 4, "attack": 15, "damageType": "P"}
    return {
        "success": True,
        "build": {
            "name": "Tamsin",
            "level": 6,
            "sizeName": "Small",
            "abilities": {"str": 18, "dex": 16, "con": 14, "int": 10, "wis": 12, "cha": 8},
            "attributes": {"ancestryhp": 6, "classhp": 10, "bonushp": 2, "bonushpPerLevel": 1},
            "proficiencies": {"fortitude": 4, "reflex": 4, "will": 2, "perception": 4},
            "acTotal": {"acTotal": 24, "shieldBonus": "2"},
            "armor": [{"res": "resilient", "worn": True}],
            "resistances": ["Fire 3"],
            "feats": [["Sudden Leap", None, "Class Feat", 1], ["Forager", None, "Skill Feat", 2]],
            "specials": ["Darkvision"],
            "weapons": [
                arms | {"name": "Rapier", "die": "d6", "str": "striking", "extraDamage": ["1d6 Cold"]},
                arms | {"name": "Dagger", "die": "d4"},
                arms | {"name": "Eel Hook", "die": "d8"},
            ],
        },
    }


def fivetools_monster(**changes):
    return {
        "name": "Reed Witch",
        "source": "Home",
        "size": ["S"],
        "type": {"type": "fey", "tags": ["hag"]},
        "ac": [{"ac": 14, "from": ["natural armor"]}],
        "hp": {"average": 44, "formula": "8d6 + 16"},
        "str": 12,
        "dex": 16,
        "con": 14,
        "int": 11,
        "wis": 13,
        "cha": 16,
        "save": {"wis": "+3"},
        "skill": {"stealth": "+5"},
        "resist": ["cold", {"resist": ["piercing"], "note": "from nonmagical attacks", "cond": True}],
        "conditionImmune": ["charmed"],
        "cr": {"cr": "3", "lair": "4"},
        "spellcasting": [
            {
                "name": "Innate Spellcasting",
                "headerEntries": ["Her spellcasting ability is Charisma (spell save {@dc 13})."],
                "will": ["{@spell fire bolt}"],
                "daily": {"1e": ["{@spell fireball|phb}"]},
            }
        ],
        "trait": [{"name": "Borrowed Years", "entries": ["When she takes damage, a child ages."]}],
        "action": [
            {"name": "Multiattack", "entries": ["The witch makes two claw attacks."]},
            {
                "name": "Claw",
                "entries": [
                    "{@atk mw} {@hit 5} to hit, reach 5 ft., one target. "
                    "{@h}7 ({@damage 1d8 + 3}) slashing damage."
                ],
            },
            {
                "name": "Bog Gas {@recharge 5}",
                "entries": [
                    "{@actSave con} {@dc 12}, each creature in a 15-foot "
                    "{@variantrule Cone [Area of Effect]|XPHB|Cone}. {@actSaveFail} 14 ({@damage 4d6}) "
                    "Poison damage. {@actSaveSuccess} Half damage."
                ],
            },
        ],
    } | changes
