"""What people type in answer to a question: faces, a total, an outcome, a choice or a number."""

import re
from collections.abc import Mapping
from typing import Any, NoReturn

from warband.core.checks import FAIL, PASS
from warband.core.dice import MINUS, parse_dice
from warband.core.errors import Refused
from warband.core.keys import MOST_HP, Key
from warband.files.schema import Mistake, checked

Asked = Mapping[str, Any]
Answer = dict[str, Any]

LONGEST = 4000
NUMBER = re.compile(r"-?[0-9]{1,6}")
MODIFIER = re.compile(r"(?:^| )([+-]) ?([0-9]{1,3})$")
FORMULA = re.compile(r"[0-9]* ?d ?[0-9%]")
EVERYDAY = {"passed": PASS, "success": PASS, "yes": PASS, "failed": FAIL, "no": FAIL}
ANSWER_KEYS = (
    Key("faces", "ints", "The dice as they fell."),
    Key("totals", "ints", "A total for each roll.", high=MOST_HP),
    Key("outcomes", "ints", "A grade for each check."),
    Key("passed", "int", "How many checks passed."),
    Key("sum", "int", "All the rolls together.", low=0, high=MOST_HP),
    Key("modifier", "int", "The GM's modifier."),
    Key("choices", "spec", "A pick for each row."),
    Key("number", "int", "The number asked for."),
)


def read_answer(question: Asked, answer: Mapping[str, Any] | str) -> Answer:
    """The answer in the form that the scribe takes. Nothing at all lets Warband roll, or takes the default."""
    if isinstance(answer, str):
        answer = typed(question, answer)
    try:
        plain = checked(ANSWER_KEYS, answer)
    except Mistake as mistake:
        raise Refused(f"In that answer, {mistake.cause}") from None
    if not isinstance(plain.get("choices", []), list):
        raise Refused("In that answer, `choices` should be a list.")
    return plain


def answer_hint(question: Asked) -> str:
    """A line on what may be typed."""
    if question["kind"] == "number":
        return "Type the number."
    if question["kind"] == "choice":
        what = (
            "a word of each choice, with commas between" if len(question["defaults"]) > 1 else "a word of your choice"
        )
        return f"Type {what}. Enter alone takes the default."
    count, sides = question["count"], question["sides"]
    faces = f"the {count * len(sides)} faces" if count * len(sides) > 1 else f"the d{sides[0]}'s face"
    total = "the total" if len(sides) > 1 else "= and the total"
    total += f" (with its {question['bonus']:+d})" if question.get("bonus") else ""
    words = dict(question.get("outcomes", []))
    if question["kind"] == "roll":
        forms = [faces, total] if count == 1 else [faces, "= and a total for each", "one sum for all"]
    elif not words:  # a player is not told the number to beat
        forms = [faces, total if count == 1 else "= and a total for each"]
    else:
        forms = [faces, total, " / ".join(words.values())] if count == 1 else [f"how many {words[PASS]}", faces]
    return f"Type {', '.join(forms[:-1])}, or {forms[-1]}. Enter alone lets Warband roll."


def unclear(question: Asked, cause: str) -> NoReturn:
    raise Refused(f"{cause} {answer_hint(question)}")


def stray(question: Asked, text: str) -> NoReturn:
    unclear(question, f"Cannot read '{text[:60]}'.")


def typed(question: Asked, written: str) -> Answer:
    if len(written) > LONGEST:
        unclear(question, "That is too long.")
    text = " ".join(written.translate(MINUS).casefold().split())
    if not text:
        return {}
    if question["kind"] == "choice":
        return {"choices": choices(question, text)}
    if question["kind"] == "number":
        return {"number": int(text)} if NUMBER.fullmatch(text.removeprefix("+")) else stray(question, text)
    if FORMULA.match(text):
        return formula(question, text)
    found = MODIFIER.search(text)
    if found is None or text[: found.start()] == "=":
        return dice(question, text)
    return modified(question, dice(question, text[: found.start()]), int(found[1] + found[2]))


def modified(question: Asked, answer: Answer, shift: int) -> Answer:
    """A total was added up without the GM's modifier. Rolling under, the modifier goes to the score instead."""
    if "passed" in answer or "outcomes" in answer:
        unclear(question, f"An outcome takes no modifier such as '{shift:+d}'.")
    if "totals" in answer and not question.get("under"):
        answer["totals"] = [total + shift for total in answer["totals"]]
    if "sum" in answer:
        answer["sum"] += shift * question["count"]
    return {**answer, "modifier": shift}


def formula(question: Asked, text: str) -> Answer:
    """Warband rolls it, if it is the dice that were asked for. Words after it are a label."""
    try:
        read = parse_dice(text)
    except ValueError as error:
        raise Refused(f"{error}.") from None
    if sorted(read.sides) != sorted(question["sides"]):
        unclear(question, f"This roll is {question['dice']}, not '{text[:60]}'.")
    bare_check = question["kind"] == "check" and (read.flat == 0 or question.get("under"))
    shift = int(read.flat) - (0 if bare_check else question.get("bonus", 0))
    return {"modifier": shift} if shift else {}


def dice(question: Asked, text: str) -> Answer:
    words = re.findall(r"[^\s,;=]+", text)
    numbers = [int(word) for word in words if NUMBER.fullmatch(word)]
    if len(numbers) < len(words):
        return outcomes(question, words, numbers)
    if not words:
        return stray(question, text) if text else {}
    count, sides, are_totals = question["count"], question["sides"] * question["count"], text.startswith("=")
    if "=" in text and not are_totals:
        stray(question, text)
    if len(numbers) == len(sides) and not are_totals:
        if all(1 <= face <= side for face, side in zip(numbers, sides, strict=True)):
            return {"faces": numbers}
        if len(sides) > count:
            unclear(question, f"'{text[:60]}' are not all faces of {question['dice']}.")
    if len(numbers) == count:
        return {"totals": numbers}
    if len(numbers) == 1 and question["kind"] == "roll":
        return {"sum": numbers[0]}
    if len(numbers) == 1 and not are_totals and 0 <= numbers[0] <= count:
        return {"passed": numbers[0]}
    return unclear(question, f"'{text[:60]}' does not fit {len(sides)} {'dice' if len(sides) > 1 else 'die'}.")


def outcomes(question: Asked, words: list[str], numbers: list[int]) -> Answer:
    """`hit`, `hit miss hit`, `3 hit`, `all` or `none`."""
    said, count = " ".join(word for word in words if not NUMBER.fullmatch(word)), question["count"]
    if "outcomes" not in question:
        stray(question, said)
    if not numbers and said in ("all", "none"):
        return {"passed": count if said == "all" else 0}
    grade = graded(question, said)
    if grade is not None and not numbers:
        return {"outcomes": [grade] * count}
    if grade in (PASS, FAIL) and len(numbers) == 1 and 0 <= numbers[0] <= count:
        return {"passed": numbers[0] if grade == PASS else count - numbers[0]}
    grades = [graded(question, word) for word in words]
    if len(grades) != count or None in grades:
        stray(question, " ".join(words) if grade is not None else said)
    return {"outcomes": grades}


def graded(question: Asked, text: str) -> int | None:
    own = [(word.casefold(), grade) for grade, word in question["outcomes"]]
    fits = matching(text, own) or matching(text.removesuffix("s"), own) or matching(text, list(EVERYDAY.items()))
    return fits[0] if len(fits) == 1 else None


def matching(text: str, named: list[tuple[str, Any]]) -> list[Any]:
    """The values that have this name, or else those whose name begins with it."""
    fits = [value for name, value in named if name == text]
    fits = fits or [value for name, value in named if text and name.startswith(text)]
    return list(dict.fromkeys(fits))


def choices(question: Asked, text: str) -> list[Any]:
    options, rows = question["options"], len(question["defaults"])
    named = [(label.casefold(), value) for value, label in options]
    named += [("yes" if value else "no", value) for value, _ in options if isinstance(value, bool)]
    # Any word will do, such as the 2 of "Segment 2 at [1, 4]", but for the remarks in brackets.
    words = [(word, value) for name, value in named for word in re.split(r"[(\[]", name)[0].split()]
    parts = [text] if rows == 1 or matching(text, named) else text.split("," if "," in text else " ")
    if len(parts) not in (1, rows):
        unclear(question, f"'{text[:60]}' is {len(parts)} choices, and there are {rows} to make.")
    picks = []
    for part in parts:
        exact = [value for word, value in words if word == part.strip()]
        fits = exact if len(exact) == 1 else matching(part.strip(), named) or matching(part.strip(), words)
        if len(fits) != 1:
            allowed = ", ".join(label for _, label in options)
            raise Refused(f"'{part.strip()[:60]}' is {'more than one' if fits else 'none'} of: {allowed}.")
        picks += fits
    return picks * (rows // len(picks))
