"""The choice of an attribute, or of one attribute's cut, that a clause makes."""

import re
from dataclasses import replace

from reportgen.homework.checking.reading import wording
from reportgen.homework.checking.reading.names import Name, Words
from reportgen.homework.checking.reading.statements import BestCut, Choice
from reportgen.homework.checking.vocabulary import AMOUNT, MASK

_ONE_OF_TWO = re.compile(rf"{MASK}\s*(?:{wording.RATHER})\s*{MASK}")
_POINTED_AT = re.compile(rf"(.*)([:→])\s*{MASK}\W*$")
_LONGEST_AFTERTHOUGHT = 40


def best_cut(line: int, clause: str, words: Words) -> BestCut | None:
    best, chooses = wording.BEST.search(clause), wording.CHOOSES.search(clause)
    cut, parts = wording.CUT.search(clause), words.parts(clause)
    if wording.SUPPOSES.search(clause) or wording.ROOT.search(clause):
        return None
    if parts and all(each.is_condition for each in parts):
        is_claim = (cut and chooses) or (best and not chooses)
        return BestCut(line, Name(mentions=((parts[-1],),))) if is_claim else None
    if cut and (best or chooses) and (amount := re.search(AMOUNT, clause[cut.end() :])):
        mentions = tuple(words.vocabulary.mentions(f"≤{amount[0]}", [])[0])
        name = Name(attribute=words.name(clause).attribute, mentions=mentions)
        return BestCut(line, name) if mentions else None
    return None


def choice(line: int, clause: str, words: Words, subject: Name, label: Name) -> Choice | None:
    """`subject` is what "it" would mean, as in "Gain(Wind) = 0.048, which is the largest"."""
    chooses = wording.CHOOSES.search(clause)
    verb = chooses or wording.SPLITS.search(clause)
    extremes = {"most": wording.MOST, "least": wording.LEAST, "best": wording.BEST}
    extreme = next((each for each, said in extremes.items() if said.search(clause)), "")
    if not (verb or extreme) or wording.SUPPOSES.search(clause) or wording.CUT.search(clause):
        return None
    name, scope = words.name(clause), label.mentions
    later = words.parts(clause[verb.end() :]) if verb else []
    attributes = {each.attribute for each in words.parts(clause) if not each.is_condition}
    if len(attributes) > 1 and later and (len(later) == 1 or _ONE_OF_TWO.search(clause)):
        attributes = {later[0].attribute}
    if len(attributes) > 1:
        return None
    if attributes:
        attribute, mentions = attributes.pop(), (*scope, *name.mentions)
        own = tuple(each for each in mentions if {part.attribute for part in each} == {attribute})
        picked = Name(name.quantity, attribute=attribute, mentions=own)
        scope = tuple(each for each in mentions if each not in own)
    elif verb and (tests := words.parts(clause[verb.start() :])):
        picked = Name(mentions=((tests[-1],),))
    elif name.quantity == "weighted" and name.index:
        picked = name
    elif (subject.attribute is not None or subject.index) and len(clause) < _LONGEST_AFTERTHOUGHT:
        picked, scope = subject, ()
    else:
        return None
    root = bool(wording.ROOT.search(clause))
    if verb:
        return Choice(line, picked, scope, root, firm=bool(chooses))
    picked = replace(picked, quantity=name.quantity or subject.quantity)
    return Choice(line, picked, scope, root, firm=False, extreme=extreme)


def pointed_at(line: int, text: str, name: Name, label: Name) -> Choice | None:
    """An attribute alone at the end of a line, as in "Root: Wind" or "Rain → Wind"."""
    found = _POINTED_AT.match(text)
    if name.attribute is None or not found or wording.SUPPOSES.search(before := found[1]):
        return None
    if found[2] == "→" or wording.CHOOSES.search(before) or wording.SPLITS.search(before):
        return Choice(line, name, label.mentions, bool(wording.ROOT.search(before)), firm=False)
    return None
