"""Foundry's HTML and its inline rolls, checks, templates and links, as the words that a book would print."""

import re

from warband.files.statblocks.damage import DICE, TYPES, VARYING, WORD, formula, mean, read_damage
from warband.files.statblocks.pf2e_abilities import ACTIONS
from warband.files.statblocks.plain import from_html, one_line, tidy
from warband.files.statblocks.reading import NUMBER, Reading, split_outside_brackets

GLYPH = re.compile(r"<span[^<>]{0,80}(?:action-glyph|pf2-icon)[^<>]{0,80}>([^<>]{1,12})</span>")
# Before 2022 a save was a span, with its DC in an attribute.
OLD_CHECK = re.compile(r"""<span[^<>]{0,300}?\bdata-pf2-dc=["'](\d{1,3})["'][^<>]{0,300}>(?!\s?DC)""")
GLYPH_LETTERS = {"a": "1", "d": "2", "t": "3"}
BRACKETED = r"(?:[^\[\]]|\[[^\[\]]{0,120}+\]){0,500}+"
INLINE = re.compile(
    rf"(?:@(\w{{1,20}})\[({BRACKETED})\]|\[\[/(\w{{1,12}}) ({BRACKETED})\]\])(?:\{{([^{{}}]{{0,300}}+)\}})?"
)
# Authors follow a roll with words that it already spells out: `@Damage[1d6[fire]] fire damage`.
SAID_AGAIN = re.compile(rf" damage(?=(?:,? (?:or |and )?{WORD}){{0,4}} damage\b)")
BOTH_TYPES = re.compile(rf"(?:{TYPES}) (?:and|or) (?:{TYPES})")
AMOUNT = re.compile(rf"(?:{DICE}|{NUMBER})(?:[+-](?:{DICE}|{NUMBER})){{0,5}}")


def prose(html: str, reading: Reading, name: str) -> str:
    def spell_out(inline: re.Match[str]) -> str:
        kind, body, label = inline[1] or inline[3], inline[2] or inline[4] or "", inline[5] or ""
        if kind == "Damage" or (inline[3] and "[" in body):
            return _damage(body, label, reading, name)
        if kind in ("Check", "Template"):
            return (_check if kind == "Check" else _template)(body) or label
        if kind == "Localize":
            # A key to the glossary. Older versions gave a Strike's persistent damage only this way.
            lasting = re.search(r"PersistentDamage\.([A-Za-z]+)(\w+)", body)
            return f"{lasting[2]} persistent {lasting[1].lower()} damage" if lasting else ""
        if kind == "act":
            return label or body.split(" ")[0].replace("-", " ").title()
        return label or (body.split("#")[0].strip() if inline[3] else body.rpartition(".")[2])

    text = one_line(tidy(from_html(OLD_CHECK.sub(r"DC \1 ", GLYPH.sub(_glyph, html)))))
    return one_line(SAID_AGAIN.sub("", INLINE.sub(spell_out, text)))


def _glyph(span: re.Match[str]) -> str:
    def cost(letter: re.Match[str]) -> str:
        return f" {ACTIONS[int(GLYPH_LETTERS.get(letter[0], letter[0]))]} "

    return re.sub(r"\b[123adt]\b", cost, span[1].lower())


def _options(body: str) -> dict[str, str]:
    """`reflex|dc:19|basic`. The first option is the type, with or without its key."""
    first, *others = body.split("|")
    pairs = (option.partition(":") for option in [first if ":" in first else f"type:{first}", *others])
    return {key.strip(): value.strip() for key, _, value in pairs}


def _check(body: str) -> str:
    options = _options(body)
    dc = f"DC {options['dc']} " if options.get("dc", "").isdigit() else ""
    basic = "basic " if options.get("basic", "false") != "false" else ""
    return f"{dc}{basic}{options.get('type', '').title()}"


def _template(body: str) -> str:
    options = _options(body)
    return f"{options['distance']}-foot {options.get('type', 'area')}" if "distance" in options else ""


def _damage(body: str, label: str, reading: Reading, name: str) -> str:
    terms = []
    for _, roll in split_outside_brackets(re.sub(r"[{} ]", "", re.split(r"[|#]", body)[0]), r",|(?<=\])\+"):
        amount = re.sub(r"\[[^\[\]]{0,120}\]|[()]", "", roll)
        if not AMOUNT.fullmatch(amount):
            return label or VARYING
        if "healing" in roll:
            return label or f"{amount} Hit Points"
        kinds = re.findall(rf"\b(?:{TYPES})\b", roll)[-1:]
        lasting = ["persistent"] if "persistent" in roll or "bleed" in kinds else []
        terms.append(" ".join([formula(amount), *lasting, *kinds, "damage"]))
    rolled = " plus ".join(terms)
    # Dice that are of two types at once, or of either, are sometimes entered once for each.
    if BOTH_TYPES.search(label) and 0 < mean(read_damage(label)) < mean(read_damage(rolled)):
        reading.warn(f"{name} rolls more damage than its text says, and the text is used")
        return label
    return rolled
