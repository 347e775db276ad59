"""Fights under the full rules, played many at once as NumPy arrays.

No rule of attacking is written here again: `moves` asks the exact model for each attack's odds, and
fights draw from them. `turns` is the loop, `choosing` and `targeting` are the tactics, `acting` resolves
a move, and each further rule is a small class in `mechanics`.
"""
