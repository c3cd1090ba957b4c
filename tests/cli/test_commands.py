import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from warband import library

WARBAND = [sys.executable, "-P", "-m", "warband"]
FIXTURES = Path(__file__).parent.parent / "files" / "fixtures"
DUEL = """\
system: d20
units:
  - {name: NAME, side: town, hp: 20, ac: 14, attacks: [{name: axe, bonus: 5, damage: 1d8+2}]}
  - {name: Rat, side: wild, count: 2, hp: 5, ac: 12, attacks: [{name: bite, bonus: 2, damage: 1d4}]}
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "duel.yaml").write_text(DUEL.replace("NAME", "Hew"))

    def run(line, status=0, **environment):
        done = subprocess.run(
            [*WARBAND, *line.split()], cwd=tmp_path, env=os.environ | environment, capture_output=True
        )
        out, errors = done.stdout.decode(), done.stderr.decode()
        assert (done.returncode, "Traceback" in errors) == (status, False), errors
        return errors if status else json.loads(out) if "--json" in line else out

    return run


@pytest.mark.parametrize("example", library.examples())
def test_each_example_shows_and_plays(run, example):
    units = run(f"show {example} --json")["units"]
    assert all((facts["group"] or name) in run(f"show {example}") for name, facts in list(units.items())[:2])
    assert "Round 1." in run(f"play {example} --seed 3")


def test_the_same_seed_tells_the_same_story_with_its_sums(run):
    story = run("play duel.yaml --seed 4")
    assert story == run("play duel.yaml --seed 4") != run("play duel.yaml --seed 5")
    assert "+ attack 5 = " in story
    assert "+ attack 5 = " not in run("play duel.yaml --seed 4 --brief")


def test_a_script_plays_its_steps_and_stops_at_a_refusal(run, tmp_path):
    attack = "- {do: attack, unit: Hew, target: Rat 1, dice: {attack: [15], damage: [1]}}\n"
    (tmp_path / "steps.yaml").write_text("- {do: turn, unit: Hew}\n" + attack)
    assert run("play duel.yaml --script steps.yaml --json")["units"]["Rat 1"]["hp"] == 2
    (tmp_path / "steps.yaml").write_text("- {do: turn, unit: Hew}\n" + attack * 2)
    assert "steps.yaml, line 3: " in run("play duel.yaml --script steps.yaml", 1)
    (tmp_path / "steps.yaml").write_text("- {do: next}\n- {do: atack}")
    assert "line 2: There is no step 'atack' in d20. Did you mean 'attack'?" in run(
        "play duel.yaml --script steps.yaml", 2
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("show nowhere.yaml", "nowhere.yaml: cannot be read"),
        ("show brigde", "Did you mean 'bridge'?"),
        ("--no-open --port 99999", "Invalid value for '--port'"),
        ("show .", "cannot be read"),
        ("forecast duel.yaml -n 0", "--battles"),
        ("odds duel.yaml --unit Hugh --target Rat", "no unit called 'Hugh'"),
        ("odds duel.yaml --unit Hew --action ax --target Rat", "Did you mean 'axe'?"),
        ("balance duel.yaml --vary Rat --side twon", "Did you mean 'town'?"),
        ("balance duel.yaml --vary Rat --side town --target high", "should be a chance"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, line, cause):
    assert cause in run(line, 2)


def test_forecast_odds_and_balance(run):
    report = run("forecast duel.yaml -n 300 --seed 1 --json")
    assert report["wins"]["town"]["low"] < report["wins"]["town"]["share"] <= report["wins"]["town"]["high"]
    assert report["wins"]["town"]["text"] in run("forecast duel.yaml -n 300 --seed 1")
    assert 3 < run("odds duel.yaml --unit Hew --target Rat -n 2000 --json")["damage"]["mean"] < 3.6
    assert "Is hurt" in run("odds duel.yaml --unit Hew --action axe --target Rat -n 200")
    assert "With 4 x Rat, town wins" in run("balance duel.yaml --vary Rat --side town --target 60% --seed 1")


def test_import_goes_on_past_a_bad_file_and_overwrites_nothing(run, tmp_path):
    shutil.copy(FIXTURES / "bog-strider.md", tmp_path)
    (tmp_path / "list.txt").write_text("eggs, flour")
    assert "list.txt" in run("import list.txt bog-strider.md -o out.yaml", 2)
    assert "Bog Strider" in run("show out.yaml --json")["units"]
    assert "already exists" in run("import bog-strider.md -o out.yaml", 2)


COMMANDS = ["show x.yaml", "play x.yaml", "forecast x.yaml -n 20", "odds x.yaml --unit Rat --target [red]Жук[/]"]


@pytest.mark.parametrize("line", COMMANDS)
def test_names_stay_text_in_any_terminal(run, tmp_path, line):
    (tmp_path / "x.yaml").write_text(DUEL.replace("NAME", r'"[red]Жук[/]\e"'), "utf-8")
    assert "[red]Жук[/]" in run(line, PYTHONIOENCODING="utf-8", FORCE_COLOR="1")
    plain = run(line, PYTHONIOENCODING="ascii")
    assert "[red]???[/]" in plain
    assert "\x1b" not in plain


def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen([*WARBAND, "play", "bridge"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Traceback" not in process.stderr.read()


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it reads /proc")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_forecast_leaves_no_process(ending):
    command = [*WARBAND, "forecast", "bridge", "-n", "100000000", "--jobs", "3"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while len(children.read_text().split()) < 2:
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.2)
        process.send_signal(ending)
        # The workers share its standard error, which closes only when all of them have gone.
        assert b"Traceback" not in process.communicate(timeout=60)[1]
