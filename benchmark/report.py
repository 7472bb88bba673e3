#!/usr/bin/env python3
"""Run hashlanes-bench, and put the tables and the chart into docs/performance.md."""

import argparse
import json
import re
import statistics
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
OURS = ("hashlanes", "by-name", "loop", "update_many")
ALGORITHMS = {
    "lemac": "LeMac",
    "petitmac": "PetitMac",
    "highwayhash-64": "HighwayHash-64",
    "cubehash-r3-256": "CubeHash",
    "multimixer-128": "Multimixer",
    "md5": "MD5",
    "sha1": "SHA-1",
    "sha256": "SHA-256",
}
MD_CASES = ["one-64B", "one-64KiB", "many-64B", "many-8KiB", "many-64KiB"]
CASES = {
    "lemac": ["one-64B", "rekey-64B", "one-256KiB", "one-256MiB", "many-64B", "many-8KiB"],
    "highwayhash-64": ["one-8to64B", "one-64KiB", "many-64B", "many-64KiB"],
    "cubehash-r3-256": ["one-64KiB", "many-64B", "many-64KiB"],
    "multimixer-128": ["one-64B", "one-8KiB", "one-256KiB"],
    "md5": MD_CASES,
    "sha1": MD_CASES,
    "sha256": MD_CASES,
}
RACES = [f"{name}/{case}" for name, cases in CASES.items() for case in cases]
ALTERNATIVES = [
    "petitmac/one-64KiB",
    "petitmac/many-64KiB",
    "f128/one-32B",
    "xxh3-128/one-256KiB",
    "siphash/one-8to64B",
    "sha3-256/one-64KiB",
]
# Each is the worst of its pairs: (case/contender, the case/contender that it is held against).
CLIFFS = {
    **{
        f"Batch of 1, 2, 3, 5 or 17 x {size} / loop": [
            (f"{count}-{size}/hashlanes", f"{count}-{size}/loop") for count in (1, 2, 3, 5, 17)
        ]
        for size in ("64B", "1KiB", "64KiB")
    },
    "Log-normal / equal lengths": [("many-skewed/hashlanes", "2000-9KiB/hashlanes")],
    "`update_many` / `hash_many`": [("many-64KiB/update_many", "many-64KiB/hashlanes")],
    "By name / typed, 1 KiB": [
        (f"{kind}-1KiB/by-name", f"{kind}-1KiB/hashlanes") for kind in ("one", "many")
    ],
    "Unaligned / aligned": [
        (f"{kind}-unaligned-64KiB/hashlanes", f"{kind}-64KiB/hashlanes") for kind in ("one", "many")
    ],
    "1,000 B / 1 KiB": [
        (f"{kind}-1000B/hashlanes", f"{kind}-1KiB/hashlanes") for kind in ("one", "many")
    ],
    "From memory / from cache": [("many-2MiB/hashlanes", "many-64KiB/hashlanes")],
}
PIECES = {
    f"{size:,} B": f"pieces-{size}B-of-1MiB/hashlanes" for size in (1, 13, 64, 1000, 16384, 1 << 20)
}


@dataclass(frozen=True, order=True)
class Speed:
    bytes_per_second: float
    seconds_per_message: float

    def __str__(self) -> str:
        if self.bytes_per_second * self.seconds_per_message < 100:
            return f"{self.seconds_per_message * 1e9:.3g} ns"
        return f"{self.bytes_per_second / 1e9:.3g} GB/s"

    def __truediv__(self, other: "Speed") -> float:
        return self.bytes_per_second / other.bytes_per_second


Results = dict[str, Speed]


def measure(bench: str, repetitions: int) -> Results:
    """Medians over processes, since each lays its memory out anew. Each runs in random order."""
    wanted = [f"{case}/" for case in RACES + ALTERNATIVES]
    sides = {side for pairs in CLIFFS.values() for pair in pairs for side in pair}
    sides |= set(PIECES.values())
    wanted.append(f"({'|'.join(ALGORITHMS)})/({'|'.join(sides)})")
    options = {
        "filter": f"^({'|'.join(wanted)})",
        "min_time": 0.015,
        "enable_random_interleaving": "true",
        "format": "json",
    }
    arguments = [f"--benchmark_{name}={value}" for name, value in options.items()]
    runs = defaultdict(list)
    for _ in range(repetitions):
        for run in json.loads(subprocess.check_output([bench, *arguments]))["benchmarks"]:
            if not run.get("error_occurred"):
                runs[run["name"]].append(Speed(run["bytes_per_second"], run["per_message"]))
    return {name: statistics.median_low(speeds) for name, speeds in runs.items()}


def fastest_peer(results: Results, case: str) -> tuple[Speed, str] | None:
    peers = [
        (speed, name.rsplit("/", 1)[1])
        for name, speed in results.items()
        if name.startswith(case + "/") and not name.endswith(OURS)
    ]
    return max(peers, default=None)


def ratio(results: Results, case: str) -> float:
    peer = fastest_peer(results, case)
    return results[f"{case}/hashlanes"] / peer[0] if peer else float("nan")


def title(case: str) -> str:
    algorithm, load = case.split("/")
    load = re.sub(r"-(\w*\d)(\D+)$", r" \1 \2", load).replace("to", "-").replace("rekey", "key +")
    return f"{ALGORITHMS.get(algorithm, algorithm)}, {load}"


def table(rows: list[list[str]]) -> str:
    return "".join(
        f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    )


def library_table(runs: dict[str, Results]) -> str:
    first = next(iter(runs.values()))
    rows = [
        ["Case", "hashlanes", "Fastest peer", "Peer does", *(f"Ratio, {name}" for name in runs)]
    ]
    for case in RACES:
        if peer := fastest_peer(first, case):
            ratios = [f"{ratio(results, case):.2f}x" for results in runs.values()]
            rows.append(
                [title(case), str(first[f"{case}/hashlanes"]), peer[1], str(peer[0]), *ratios]
            )
    return table(rows)


def alternatives_table(results: Results) -> str:
    rows = [["Case", "By", "Speed"]]
    for name, speed in sorted(results.items()):
        case, contender = name.rsplit("/", 1)
        if case in ALTERNATIVES and contender not in OURS[1:]:
            rows.append([title(case), contender, str(speed)])
    return table(rows)


def cliffs_table(runs: dict[str, Results]) -> str:
    def worst(name: str, pairs: list[tuple[str, str]]) -> str:
        ratios = [
            results[f"{name}/{ours}"] / results[f"{name}/{base}"]
            for results in runs.values()
            for ours, base in pairs
            if f"{name}/{ours}" in results
        ]
        return f"{min(ratios):.2f}" if ratios else ""

    rows = [[label, *(worst(n, pairs) for n in ALGORITHMS)] for label, pairs in CLIFFS.items()]
    return table([["Speed ratio", *ALGORITHMS.values()], *rows])


def pieces_table(results: Results) -> str:
    rows = [
        [label, *(f"{results[f'{name}/{case}'].bytes_per_second / 1e9:.3g}" for name in ALGORITHMS)]
        for label, case in PIECES.items()
    ]
    return table([["GB/s in pieces of", *ALGORITHMS.values()], *rows])


def tools_table(path: Path) -> str:
    rows = [["Case", "Time", "Against", "Its time", "Ratio"]]
    for race in json.loads(path.read_text()):
        ours, peer = race["seconds"]
        command = re.sub(r" < \w+\.list| \{?(big|mid|small|tiny)\}?$", "", race["peer"])
        command = command.replace("|", r"\|").replace("peer-", "")
        times = [f"{seconds * 1e3:.{2 if seconds < 0.01 else 0}f} ms" for seconds in (ours, peer)]
        rows.append([race["name"], times[0], f"`{command}`", times[1], f"{peer / ours:.2f}x"])
    return table(rows)


def chart(results: Results) -> str:
    bars = [(title(case), ratio(results, case)) for case in RACES if fastest_peer(results, case)]
    left, top, pitch = 215, 50, 17
    scale = 440 / max(value for _, value in bars)
    bottom = top + pitch * len(bars)
    shapes = [
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="22" font-size="14" font-weight="bold">'
        "Speed on one core, as a multiple of the fastest peer's</text>",
    ]
    for row, (label, value) in enumerate(bars):
        y = top + pitch * row
        colour = "#1f6fb2" if ", many" in label else "#9bbfdf"
        shapes += [
            f'<text x="{left - 8}" y="{y + 11}" text-anchor="end">{label}</text>',
            f'<rect x="{left}" y="{y}" width="{value * scale:.0f}" height="13" fill="{colour}"/>',
            f'<text x="{left + max(value, 1) * scale + 5:.0f}" y="{y + 11}">{value:.2f}</text>',
        ]
    shapes += [
        f'<path d="M{left + scale:.0f} {top - 5}V{bottom}" stroke="#222" stroke-dasharray="3"/>',
        f'<text x="{left + scale:.0f}" y="{top - 9}" text-anchor="middle">peer</text>',
    ]
    size = f'width="700" height="{bottom + 10}" font-family="sans-serif" font-size="12"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benches", nargs="*", metavar="COMPILER=BENCH", help="the first is charted")
    parser.add_argument("--tools", type=Path, help="results from time_tools.py --json")
    parser.add_argument("--repetitions", type=int, default=5)
    options = parser.parse_args()

    tables = {"tools": tools_table(options.tools)} if options.tools else {}
    named = (each.split("=", 1) for each in options.benches)
    if runs := {name: measure(bench, options.repetitions) for name, bench in named}:
        first = next(iter(runs.values()))
        tables["library"] = library_table(runs)
        tables["alternatives"] = alternatives_table(first)
        tables["cliffs"] = cliffs_table(runs)
        tables["pieces"] = pieces_table(first)
        (DOCS / "speed.svg").write_text(chart(first))

    page = (DOCS / "performance.md").read_text()
    for name, text in tables.items():
        before, marker, rest = page.partition(f"<!-- {name} -->\n")
        page = before + marker + text + rest[rest.index("<!-- end -->") :]
    (DOCS / "performance.md").write_text(page)


if __name__ == "__main__":
    main()
