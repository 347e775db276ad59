"""What cannot change a fight that has no map, surprise, sunlight or water, and ends within a minute."""

import re

from dice_core.importers.stat_blocks.abilities.clauses import Clauses
from dice_core.importers.stat_blocks.abilities.draft import Draft

# These are idle by name, unless their text has a save or damage that the usual one does not.
_HARMLESS = re.compile(
    # Senses, minds and speech
    r"keen .+|.+ (?:sight|senses?|scent|telepathy|awareness|recall|tracker)|echolocation|sense magic|detect"
    r"|inscrutable|shielded mind|telepathic bond|vampiric connection|read thoughts|mimicry|speak with .+"
    r"|wakeful|training|shriek|(?:\w+ )?illumination"
    # Moving, and the attacks that it provokes
    r"|amorphous|compression|(?:air|water) form|spider climb|(?:ice|web) walk(?:er)?|earth glide|tunneler"
    r"|(?:standing |running )?leap|jumper|flyby|agile|aggressive|abduct|beast of burden|reactive heads"
    r"|tree stride|teleport|pursuit|reel|etherealness|ethereal (?:jaunt|stride)|swarm"
    # Hiding, for which there is no cover, and surprise
    r"|false appearance|.+ camouflage|transparent|nimble escape|cunning action|shadow stealth|prowl|ambusher"
    # Water and light
    r"|(?:limited )?amphibious(?:ness)?|(?:hold breath|water breathing)|(?:sun)?light "
    r"(?:sensitivity|weakness)"
    r"|vampire weakness(?:es)?|forbiddance"
    # Other shapes with the same figures, or worse ones
    r"|shapechanger|shape-?shift|change shape|illusory appearance|immutable form|(?:in|suc)cubus form"
    # Before and after a fight
    r"|.+ restoration|(?:\w+ )?rejuvenation|spirit jar|elemental demise|create specter|wishes|ephemeral"
    r"|tail spike regrowth|troll spawn|destroy metal"
)
# These are idle although they have a save or damage, as long as their text has the words that say why.
_OUT_OF_PLAY = re.compile(
    r"ends its turn inside an object|double damage to objects|if self surprises|effects? that turns? undead"
    r"|(?:in|under) ?(?:running )?water\b.*\[|\[.* in (?:running )?water|^while underwater|while underwater$"
    r"|while it is underwater|starts its turn in sunlight|^while in sunlight|driven into (?:its|self's) heart"
    r"|^while on the ethereal plane|knows its (?:current emotional state|emotions)|antimagic field"
    r"|to (?:anyone riding it|a rider)|amulet|0 hit points outside its resting place|rock or similar object"
    r"|^while in (?:bat|mist) form|^self has a (?:magic rope|soul bag)|^self (?:takes up|fills) its "
    r"entire space"
)
_HARM = re.compile(r"\[|\bsave\b|\bdamage\b")

IDLE = Clauses[Draft]()

_FAR = r"(?:up (?:to )?)?\d+ feet"
IDLE.ignore(
    # Moving
    r"(?:is |be )?(?:pushed|pulled|flung) "
    rf"{_FAR}(?: straight)?(?: (?:away(?: from (?:self|it))?|toward self))?"
    r"(?: in a random direction)?",
    rf"self (?:pushes|pulls|moves) it {_FAR} straight (?:toward|away from) itself",
    r"(?:self|it) (?:can )?(?:then )?(?:moves?|fly|flies|swims) up to (?:half )?its (?:\w+ )?speed"
    r"(?: or burrow speed)?(?: without provoking opportunity attacks)?(?: straight toward an enemy it can \w+)?",
    r"self (?:can )?(?:magically )?teleports?(?:, along with <words>,)? "
    rf"{_FAR} to an unoccupied space "
    r"it can see",
    r"self takes the dash(?:<or>disengage)? actions?",
    r"(?:self |it )?can (?:move through (?:a space as narrow|the spaces of)|enter an? [\w ']+ space)<words>$",
    r"(?:have )?its speed (?:is halved|is 0|(?:decreases|is reduced) by \d+ feet|reduced to 0)",
    r"^if self takes cold damage(?:, it partially freezes)?[,;] its speed <words>$",
    r"^(?:the ground|when self moves|if self moves, it moves)<words>$",
    r"^if (?:a thrown target strikes|it is thrown at another creature).*",
    r"^if the save is successful, it is pushed out<words>$|is pulled into self's space|can't teleport",
    r"must succeed on a strength contest against self or(?= be pu)",
    # Things
    r"^hit or miss: the \w+ magically returns<words> attack$",
    r"^if it is a flammable object<words>$|(?:the explosion ignites )?flammable objects <words>$",
    r"^the (?:webbing|effect also ends if the webbing) .*",
    r"^any equipment <words> is invisible with it|^while invisible, it leaves no <words>$",
    r"^(?:failure or success: )?being underwater doesn't grant resistance .*",
    r"^emptying a \w+ of holy water <words>$|^if self sees its reflection .*",
    # Breath outlasts a fight.
    r"(?:is )?(?:suffocating|unable to breathe|at risk of suffocating)(?: unless it can breathe water)?",
    r"can't breathe",
    # Surprise
    r"^any hit self scores against a surprised creature is a critical hit",
    # After the fight
    r"^(?:otherwise, )?(?:the|this) (?:reduction|curse|poison)<words> lasts until <words>$",
    r"^(?:it dies if|if) (?:this|the) (?:effect|attack|disease|curse) reduces its hit point maximum to "
    r"0<words>$",
    r"^(?:every 24 hours that elapse|after 1 minute, the diseased|when it is outside a body of water).*",
    r"^the (?:disease (?:has no effect for|is cured)|magical curse takes effect whenever|aging effect).*",
    r"its hit point maximum "
    r"(?:decreases by [\d() d]+ (?:for )?every 24 hours that elapse|doesn't return<words>rest)",
    r"gains no benefit from finishing <words>rests?|repeats the save every 24 hours that elapse",
    r"^subsequent failures: its hit point maximum decreases<words>$",
    r"^if the save fails by 5 or more, it also ages<words>$",
    r"^(?:if )?a (?:non ?evil )?humanoid .* rises <words>$|^self can have no more than <words> "
    r"control<words>$",
    r"^if it is killed by this damage, it is absorbed<words>$",
    r"^failure or success: (?:self gains its memories|if self dies outside).*",
)


def is_idle(name: str, sentences: list[str]) -> bool:
    """Whether the whole ability is one that is known to be idle."""
    if any(re.search(r"attack(?: roll)?: [-+]", sentence) for sentence in sentences):
        return False
    if any(map(_OUT_OF_PLAY.search, sentences[:3])):
        return True
    return bool(_HARMLESS.fullmatch(name.lower())) and not any(map(_HARM.search, sentences))
