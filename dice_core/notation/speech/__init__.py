"""From plain speech to strict notation: `stealth d20+5 with advantage` is `d20+5 adv # stealth`.

Three rules hold, in this order. What has one meaning is done. What has two is refused, and each is
offered. A word that was meant as a rule is applied or refused, and never shown as a label.

    scanner    text to tokens, by the table in `phrases`
    clauses    where one roll ends and the next begins
    translate  which sense each phrase has, or which to offer
    labels     whether the words that are left may be a label, by `vocabulary`
    spelling   one roll's tokens to strict text

The result is text, which the strict parser then reads. So speech can say nothing that notation
cannot, and whatever was understood can be stored and rolled again.
"""

from dice_core.notation.speech.spelling import Spoken
from dice_core.notation.speech.translate import is_plain_label, translate

__all__ = ["Spoken", "is_plain_label", "translate"]
