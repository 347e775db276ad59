"""Finding the word that a slip of the thumb was meant to be."""

from collections.abc import Collection

_SHORT, _LONG = 4, 9  # letters


def slip_for(word: str, choices: Collection[str]) -> str | None:
    """The choice that is one slip away, or two if it is long. It must start with the same letter.

    Most short words are one letter from another word, so a short choice is only matched by its own
    letters, swapped or doubled.
    """
    close = [each for each in choices if each[0] == word[:1] and abs(len(each) - len(word)) <= 2]
    if not close or not word[-1].isalpha():  # the 2 of `sword2` is no slip
        return None
    from rapidfuzz import process  # loading it would slow the start of every plain roll
    from rapidfuzz.distance import OSA

    for choice, slips, _ in process.extract(word, sorted(close), scorer=OSA.distance, score_cutoff=2):
        if slips <= 1 + (len(choice) >= _LONG) and (len(choice) > _SHORT or set(choice) == set(word)):
            return choice
    return None
