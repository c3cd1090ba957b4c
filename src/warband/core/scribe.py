"""The table's side of the rule context: real dice, questions, and a log in which each number keeps its sum."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from librt.random import Random

from warband.core.checks import FAIL, PASS, Check
from warband.core.context import Barred
from warband.core.dice import Dice
from warband.core.errors import Refused
from warband.core.units import WAITING, Unit

Parts = list[tuple[str, int]]
# Whether people answer a question of this kind and purpose for this unit. If not, Warband does.
Asks = Callable[[str, str, Unit], bool]
FACT_NAMES = {"ac": "AC", "dac": "descending AC", "bab": "base attack bonus"}


class Question(Exception):
    """A rule needs something that it was not given. The step is dropped, and run again with the answer."""

    def __init__(self, asked: dict[str, Any]) -> None:
        super().__init__(asked["prompt"])
        self.asked = asked


def roller(unit: Unit, count: int) -> str:
    """Several checks by one of a group are the group's, rolled together."""
    return unit.group if count > 1 and unit.group and unit.kind == "character" else unit.name


def written(parts: Parts) -> str:
    """`10 + shield 2 - shaken 2`."""
    terms = [f"{'-' if value < 0 else '+'} {f'{label} ' if label else ''}{abs(value)}" for label, value in parts]
    return " ".join(terms).removeprefix("+ ")


def listing(words: list[str]) -> str:
    """`Ada, Bram and Col`."""
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


class Scribe:
    """Serves one step. `given` holds its `dice`, `totals`, `choose` and `force`; `answers` are to its questions."""

    def __init__(
        self,
        rng: Random,
        given: dict[str, Any] | None = None,
        answers: dict[str, dict[str, Any]] | None = None,
        asks: Asks | None = None,
    ) -> None:
        self.rng = rng
        self.given = given or {}
        self.answers = answers or {}
        self.asks = asks
        self.force = bool(self.given.get("force"))
        self.asked: Counter[str] = Counter()
        self.used: Counter[tuple[str, ...]] = Counter()
        self.parts: Parts = []
        self.last_parts: Parts = []
        self.sums: list[dict[str, str]] = []
        self.log: list[dict[str, Any]] = []
        self.rolled: list[dict[str, Any]] = []

    def part(self, label: str, value: int) -> None:
        if value:
            self.parts.append((label, value))

    def take_parts(self) -> Parts:
        self.last_parts, self.parts = self.parts, []
        return self.last_parts

    def again(self) -> None:
        self.parts = [part for part in self.last_parts if part[0] != "GM"]

    def explain(self, name: str) -> None:
        parts = self.take_parts()
        if name and len(parts) > 1:
            self.sums.append({"unit": "", "text": f"{name} {sum(value for _, value in parts)} = {written(parts)}"})

    def tell(self, rule: str, text: str, units: list[Unit], secret: str) -> None:
        names, hidden = [unit.name for unit in units], any(unit.hidden or unit.status == WAITING for unit in units)
        line = {"rule": rule, "text": text, "secret": secret, "units": names, "hidden": hidden, "sums": self.sums}
        self.log.append(line)
        self.sums, self.parts = [], []

    def forbid(self, refusal: Refused) -> None:
        if not self.force:
            raise refusal
        secret = f"The GM overrules: {refusal.reason}"
        if all(line["secret"] != secret for line in self.log):
            self.log.append(
                {"rule": refusal.rule, "text": "", "secret": secret, "units": [], "hidden": False, "sums": []}
            )

    # What the step came with

    def take(self, source: str, purpose: str, unit: Unit, who: str, count: int) -> list[Any]:
        """The next `count` faces, totals or choices that came with the step, as far as they go."""
        values, owner = self.given.get(source, {}).get(purpose, []), ""
        if isinstance(values, dict):
            owner = next((name for name in (who, unit.name, unit.group) if name in values), "")
            values = values.get(owner, [])
        start = self.used[source, purpose, owner]
        self.used[source, purpose, owner] += count
        return list(values[start : start + count])

    def answer(self, purpose: str, unit: Unit, who: str, question: dict[str, Any]) -> dict[str, Any]:
        self.asked[f"{purpose}/{who}"] += 1
        key = f"{purpose}/{who}/{self.asked[f'{purpose}/{who}']}"
        if key in self.answers:
            return self.answers[key]
        if self.asks and (question["kind"] == "number" or self.asks(question["kind"], purpose, unit)):
            raise Question({"key": key, "purpose": purpose, "unit": unit.name, "log": self.log, **question})
        return {}

    def throw(self, purpose: str, unit: Unit, who: str, dice: Dice, count: int, question: dict[str, Any]) -> Any:
        """The faces of each of `count` rolls, and any other form in which they were answered."""
        sides = [abs(side) for side in dice.sides]
        # Drawn even when real dice replace them, so that an answer never changes another roll.
        faces = [self.rng.randint(1, side) for side in sides * count]
        answer = {"faces": self.take("dice", purpose, unit, who, len(faces))}
        answer["totals"] = self.take("totals", purpose, unit, who, count)
        if faces and not answer["faces"] and not answer["totals"]:
            answer = self.answer(purpose, unit, who, {"dice": str(dice), "sides": sides, "count": count, **question})
        real = answer.get("faces", [])
        if len(real) > len(faces):
            raise Refused(f"{who}'s {purpose} roll has {len(faces)} dice, not {len(real)}.")
        for face, side in zip(real, sides * count, strict=False):
            if not 1 <= face <= side:
                raise Refused(f"{who}'s {purpose} roll: a d{side} has no face {face}.")
        faces[: len(real)] = real
        return [faces[index * len(sides) : (index + 1) * len(sides)] for index in range(count)], answer

    def record(
        self, purpose: str, who: str, faces: list[int], total: int | None, dc: int | None, text: str, verdict: str = ""
    ) -> None:
        """A sum's `roll` is its text without the DC, for the player who rolled it."""
        self.rolled.append({"purpose": purpose, "unit": who, "faces": faces, "total": total, "dc": dc})
        self.sums.append({"unit": who, "text": f"{purpose}: {text}{verdict}", "roll": f"{purpose}: {text}"})

    def checks(self, check: Check, unit: Unit, bonus: int, dc: int, count: int) -> list[int]:
        parts, dice = self.take_parts(), check.dice
        if check.roll_under:
            # Here a modifier is to the score, so that plus still helps.
            shift = sum(value for label, value in parts if label == "GM")
            parts, bonus, dc = [part for part in parts if part[0] != "GM"], bonus + shift, dc + shift
        lowest, highest = len(dice.sides), sum(dice.sides)
        passing = [face for face in range(lowest, highest + 1) if check.grade(face, bonus, dc) >= PASS]
        question = {
            "kind": "check",
            "prompt": f"{roller(unit, count)}: {f'{count} ' if count > 1 else ''}{check.purpose}",
            "bonus": bonus,
            "sum": written(parts),
            "dc": dc,
            "against": check.against,
            "under": check.roll_under,
            "need": (max if check.roll_under else min)(passing, default=None),
            "outcomes": [[grade, word] for grade, word in sorted(check.outcomes.items())],
        }
        throws, answer = self.throw(check.purpose, unit, unit.name, dice, count, question)
        if shift := answer.get("modifier", 0):
            if check.roll_under:
                dc += shift
            else:
                parts, bonus = [*parts, ("GM", shift)], bonus + shift
        said = list(answer.get("outcomes", []))
        if "passed" in answer:
            if not 0 <= answer["passed"] <= count:
                raise Refused(f"{unit.name} rolled {count}, so {answer['passed']} cannot have passed.")
            said = [PASS] * answer["passed"] + [FAIL] * (count - answer["passed"])
        if any(grade not in check.outcomes for grade in said):
            raise Refused(f"A {check.purpose} roll ends as one of: {', '.join(check.outcomes.values())}.")
        totals, grades = answer.get("totals", []), []
        for index, faces in enumerate(throws):
            total: int | None
            if index < len(said):
                faces, total, grade, text = [], None, said[index], "called at the table"
            elif index < len(totals):
                face = totals[index] - bonus
                # A total that the known bonus cannot give says nothing of the natural roll.
                face = face if lowest <= face <= highest else (lowest + highest) // 2
                faces, total, text = [], totals[index], f"total {totals[index]}"
                grade = check.grade(face, totals[index] - face, dc)
            else:
                total, grade = sum(faces) + bonus, check.grade(sum(faces), bonus, dc)
                text = shown(dice, faces, parts, sum(faces) + bonus)
            verdict = f" against {check.against} {dc}: {check.outcomes[grade]}"
            self.record(check.purpose, unit.name, faces, total, dc, text, verdict)
            grades.append(grade)
        return grades

    def rolls(self, purpose: str, unit: Unit, who: str, dice: Dice, bonus: int, count: int) -> list[int]:
        parts = self.take_parts()
        prompt = f"{roller(unit, count)}: {purpose} for {count} hits" if count > 1 else f"{who}: {purpose}"
        question = {"kind": "roll", "prompt": prompt, "bonus": bonus + dice.flat, "sum": written(parts)}
        throws, answer = self.throw(purpose, unit, who, dice, count, question)
        if shift := answer.get("modifier", 0):
            parts, bonus = [*parts, ("GM", shift)], bonus + shift
        said = list(answer.get("totals", []))
        if "sum" in answer:
            said = [(answer["sum"] + index) // count for index in range(count)]
        totals = []
        for index, faces in enumerate(throws):
            if index < len(said):
                faces, total, text = [], said[index], f"total {said[index]}"
            else:
                total = dice.flat + bonus + sum(f if s > 0 else -f for f, s in zip(faces, dice.sides, strict=True))
                text = shown(dice, faces, parts, total)
            self.record(purpose, who, faces, total, None, text)
            totals.append(total)
        return totals

    def choose(
        self, kind: str, unit: Unit, prompt: str, options: dict[Any, str], defaults: list[Any], rows: list[str]
    ) -> list[Any]:
        picks = self.take("choose", kind, unit, unit.name, len(defaults))
        if not picks and len(options) > 1:
            offered = [[value, label] for value, label in options.items()]
            question = {"kind": "choice", "prompt": prompt, "options": offered, "defaults": defaults, "rows": rows}
            picks = self.answer(kind, unit, unit.name, question).get("choices", [])[: len(defaults)]
        require_offered(unit, kind, picks, options)
        return [*picks, *defaults[len(picks) :]]

    def choose_about(
        self, about: Unit, kind: str, unit: Unit, prompt: str, options: dict[Any, str], default: Any, barred: Barred
    ) -> Any:
        """`unit` picks a part of another unit. A barred pick is not offered, but can come with the step."""
        picks = self.take("choose", kind, unit, unit.name, 1)
        if not picks and len(options) > 1:
            offered = [[value, label] for value, label in options.items()]
            question = {"kind": "choice", "prompt": prompt, "options": offered, "defaults": [default], "rows": [""]}
            picks = self.answer(kind, unit, unit.name, {**question, "about": about.name}).get("choices", [])
        if picks and picks[0] in list(barred):
            self.forbid(barred[picks[0]])
        else:
            require_offered(about, kind, picks[:1], options)
        return picks[0] if picks else default

    def need(self, unit: Unit, fact: str) -> int:
        table, _, key = fact.rpartition(".")
        numbers = unit.spec.get(table, {}) if table else unit.spec
        if key not in numbers:
            name = FACT_NAMES.get(key, f"{key.replace('_', ' ')} {table.removesuffix('s')}".strip())
            answer = self.answer(fact, unit, unit.name, {"kind": "number", "prompt": f"What is {unit.name}'s {name}?"})
            if "number" not in answer:
                raise Refused(f"{unit.name} is only a name, and this needs their {name}. Give it with `set`.")
            numbers = {**numbers, key: answer["number"]}
            unit.spec = {**unit.spec, table: numbers} if table else numbers
        return int(numbers[key])


def require_offered(unit: Unit, kind: str, picks: list[Any], options: dict[Any, str]) -> None:
    for pick in picks:
        if pick not in list(options):
            allowed = ", ".join(str(option) for option in options)
            raise Refused(f"{unit.name}: {kind} {pick} cannot be chosen. Choose from: {allowed}.")


def shown(dice: Dice, faces: list[int], parts: Parts, total: int) -> str:
    """`d20 9 + Will 1 = 10`, or `2d4 (3, 1) + 4 = 8`."""
    if not faces:
        return written([("", dice.flat), *parts])
    kind = str(Dice(list(dice.sides))).removeprefix("1" if len(faces) == 1 else "")
    rolled = f"{kind} {faces[0]}" if len(faces) == 1 else f"{kind} ({', '.join(map(str, faces))})"
    terms = [("", dice.flat), *parts] if dice.flat else parts
    if not terms:
        return rolled if len(faces) == 1 else f"{rolled} = {total}"
    return f"{rolled} {written([('', 0), *terms]).removeprefix('0 ')} = {total}"
