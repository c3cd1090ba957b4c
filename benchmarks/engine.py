"""Times the installed engine: python benchmarks/engine.py [PART ...]. docs/speed.md says what each part measures."""

import json
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import fights

import warband
from warband import library
from warband.forecast.loop import COMPILED
from warband.rules import SYSTEMS

WARBAND = [sys.executable, "-m", "warband"]
# Run from a small process, since a child's peak starts at its parent's size. Linux gives it in kB.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def row(label, *cells):
    print(f"{label:34}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def pace(source):
    """Battles and activations per CPU-second, on one core."""
    game, battles = warband.load(source, seed=1), 4
    while True:
        began = time.process_time()
        report = game.forecast(battles, jobs=1)
        if (spent := time.process_time() - began) > 0.5:
            return battles / spent, battles * report["activations"]["mean"] / spent
        battles = int(battles * min(20, 0.7 / spent))


def seconds(*arguments):
    """The quickest of three runs of a command."""
    line = [*WARBAND, *map(str, arguments)]
    return min(timeit.repeat(lambda: subprocess.run(line, stdout=subprocess.DEVNULL, check=True), number=1, repeat=3))


def forecasts():
    row("battles per CPU-second", *SYSTEMS)
    for label, fight in fights.STRAINS.items():
        row(label, *(f"{pace({'system': system, **fight})[0]:,.0f}" for system in SYSTEMS))
    for example in library.examples():
        row(f"example {example}", f"{pace(example)[0]:,.0f}")


def growth():
    row("an activation, 200 units over 20", *SYSTEMS)
    for label, fight in (("no map", fights.brawl), ("in lines", fights.lines)):
        turns = [[pace({"system": system, **fight(each)})[1] for each in (10, 100)] for system in SYSTEMS]
        row(label, *(f"{few / many:.2f} x" for few, many in turns))


def cores():
    battles = int(pace("bridge")[0] * 10)
    one, two = (seconds("forecast", "bridge", "-n", battles, "--jobs", jobs) for jobs in (1, 2))
    row(f"{battles:,} battles, 1 and 2 jobs", f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f} x")


def memory():
    for battles in (100, 100_000):
        line = [sys.executable, "-c", PEAK, *WARBAND, "forecast", "bridge", "-n", str(battles), "--jobs", "1"]
        row(f"peak memory, {battles:,} battles", f"{int(subprocess.check_output(line)) / 1024:.0f} MB")


def commands():
    row("--help", f"{seconds('--help'):.2f} s")
    sizes = (4, 20, 200, 1000)
    row("d20, with no map; units", *(2 * each for each in sizes))
    lines = ("show", "play --seed 1", "forecast -n 100", "odds --unit red_0_0_1 --target blue_1_0_1", "sheet -o OUT")
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{each}.json") for each in sizes]
        for path, each in zip(paths, sizes, strict=True):
            path.write_text(json.dumps({"system": "d20", **fights.brawl(each)}))
        for line in lines:
            words = [str(Path(folder, "out.pdf")) if word == "OUT" else word.replace("_", " ") for word in line.split()]
            row(words[0], *(f"{seconds(*words, path):.2f} s" for path in paths))


def steps():
    row("library: a turn on autopilot", *SYSTEMS)
    for label, fight in {**fights.STRAINS, "200 a side, in lines": fights.lines(200)}.items():
        times = []
        for system in SYSTEMS:
            game = warband.load({"system": system, **fight}, seed=1)
            game.do("start")
            began = time.process_time()
            for _ in range(20):
                game.do("auto")
            times.append((time.process_time() - began) / 20)
        row(label, *(f"{1000 * spent:.1f} ms" for spent in times))


def tactics():
    row("autopilot's wins over headlong", "no map", "on a map")
    for system, army in fights.ARMIES.items():
        shares = []
        for mapped in (False, True):
            # From each end in turn, so that neither ground nor file order favours it.
            games = [warband.load(fights.mirrored(system, army, mapped, side), seed=1) for side in ("red", "blue")]
            wins = [game.forecast(5000)["wins"] for game in games]
            shares.append((wins[0]["blue"]["share"] + wins[1]["red"]["share"]) / 2)
        row(system, *(f"{share:.0%}" for share in shares))


PARTS = {part.__name__: part for part in (forecasts, growth, cores, memory, commands, steps, tactics)}

if __name__ == "__main__":
    if not COMPILED:
        print("This Warband is not compiled, so these figures will be far lower than those in the docs.\n")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
        print()
