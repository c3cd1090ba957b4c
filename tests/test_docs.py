"""The manual's examples run, its links lead somewhere, and it leaves no key or rule out."""

import doctest
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import warband
from warband import library
from warband.files.json_schema import encounter_schema
from warband.game.stepping import steps_of
from warband.rules import SYSTEMS, system_named

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def text_of(*pages):
    return "".join(PAGES[page].read_text("utf-8") for page in pages)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


ENCOUNTERS = [block for page in PAGES for block in blocks(page, "yaml") if re.search("^system:", block, re.MULTILINE)]
COMMANDS = re.findall(r"^python run\.py (?!test|serve)([a-z][^#\n]*)", text_of("README.md"), re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in text_of(page)])
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples) == (0, len(examples.examples))


@pytest.mark.parametrize("encounter", ENCOUNTERS, ids=range(len(ENCOUNTERS)))
def test_encounter_examples(encounter, tmp_path):
    (tmp_path / "fight.yaml").write_text(encounter, "utf-8")
    assert warband.load(tmp_path / "fight.yaml").to_dict()["system"] in SYSTEMS


@pytest.mark.parametrize("line", COMMANDS)
def test_the_readmes_commands(line, tmp_path):
    done = subprocess.run([sys.executable, "-m", "warband", *shlex.split(line)], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / (target or page)
        assert path.exists(), target
        if heading:
            assert re.search(rf"^#+ {heading.replace('-', '.')}$", path.read_text("utf-8"), re.I | re.M), heading


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_key_setting_step_and_rule_is_documented(name):
    system = system_named(name)
    manual = text_of("encounters.md", "library.md", "campaign.md", "miniatures.md", f"{name}.md")
    named = [*(key.name for key in (*system.unit_keys, *system.settings)), *steps_of(system), *system.modules]
    assert [word for word in named if not re.search(rf"`{word}\b", manual)] == []
    assert [rule for rule in system.rule_names if f"| {rule} " not in manual] == []


def test_the_shipped_schema_is_current():
    shipped = json.loads((ROOT / "docs" / "encounter.schema.json").read_text("utf-8"))
    assert shipped == encounter_schema(), "Run: warband schema > docs/encounter.schema.json"


def test_the_schema_takes_the_examples_and_refuses_a_misspelt_key():
    validator = jsonschema.Draft202012Validator(encounter_schema())
    for path in library.examples().values():
        example = yaml.safe_load(path.read_text("utf-8"))
        validator.validate(example)
        example["units"][0]["hpp"] = 3
        assert not validator.is_valid(example)
