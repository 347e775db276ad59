"""From a typed line to creatures: `2 owlbears`, `Mira wizard 5`, `Brom 1d8+4 +6 to hit, 31 hp, AC 18`.

combatants  one side, as named and counted creatures
parties     a saved party's name, in place of its members
copies      a known creature with changes, to be saved
single      the attacker or the target of one question
entries     where one combatant ends and the next begins, with `counts` and `hero_phrases`
roster      which creature a name means
stats       options to a creature, with `actions` for its attacks
fit         refusals for what does not fit together
"""
