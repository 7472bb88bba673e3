#!/usr/bin/env python3
"""Run hashlanes-bench, and put the tables and the chart into docs/performance.md."""

import argparse
import json
import re
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
ALGORITHMS = {
    "md5": "MD5",
    "sha1": "SHA-1",
    "sha256": "SHA-256",
    "sha512": "SHA-512",
    "hmac-sha256": "HMAC-SHA-256",
    "crc32": "CRC-32",
    "crc32c": "CRC-32C",
    "crc64nvme": "CRC-64/NVME",
    "lemac": "LeMac",
    "petitmac": "PetitMac",
    "highwayhash-64": "HighwayHash-64",
    "cubehash-r3-256": "CubeHash",
    "multimixer-128": "Multimixer",
}
# One of each family of kernels, for the tables that have a column for each.
FAMILIES = [name for name in ALGORITHMS if name not in ("hmac-sha256", "crc32", "crc32c")]
COLUMN = "column-8to55B"
MD_CASES = ["one-64B", "one-64KiB", "many-64B", "many-64KiB", COLUMN]
CASES = {
    "md5": [*MD_CASES, "17-64KiB", "many-2MiB"],
    "sha1": MD_CASES,
    "sha256": MD_CASES,
    "sha512": MD_CASES,
    "hmac-sha256": ["many-64B"],
    **{name: ["one-64B", "one-256KiB"] for name in ("crc32", "crc32c", "crc64nvme")},
    "lemac": ["one-8to64B", "rekey-64B", "one-256KiB", "many-8to64B", "many-8KiB"],
    "highwayhash-64": ["one-8to64B", "one-64KiB", "many-64KiB", COLUMN],
    "cubehash-r3-256": ["one-64KiB", "many-64B", "many-64KiB"],
    "multimixer-128": ["one-64B", "one-8KiB"],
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

# A row is the worst of its pairs, each a "case:how" and the one that it is held against.
Comparisons = dict[str, list[tuple[str, str]]]
CALLS: Comparisons = {
    "`hash_column` / a loop": [(COLUMN, f"{COLUMN}:loop")],
    "`hash_column_hex` / a loop": [(f"{COLUMN}:hex", f"{COLUMN}:hex-loop")],
    "A prefix of 32 B / a loop": [("prefixed-8to64B", "prefixed-8to64B:loop")],
    "A key for each message / a loop": [
        (f"keys-{size}", f"keys-{size}:loop") for size in ("64B", "1KiB")
    ],
    "`hash_column_hex` / `hash_column`": [(f"{COLUMN}:hex", COLUMN)],
    "`hash_many` / `hash_column`": [(f"{COLUMN}:hash_many", COLUMN)],
    "`update_many` / `hash_many`": [("many-64KiB:update_many", "many-64KiB")],
    "By name / typed": [(f"{case}:by-name", case) for case in ("one-1KiB", COLUMN)],
    "From C / typed": [(f"{case}:c", case) for case in ("one-1KiB", COLUMN)],
}
CLIFFS: Comparisons = {
    **{
        f"1, 2, 3, 5 or 17 x {size} / a loop": [
            (f"{count}-{size}", f"{count}-{size}:loop") for count in (1, 2, 3, 5, 17)
        ]
        for size in ("64B", "1KiB")
    },
    "Log-normal / equal lengths": [("many-skewed", "2000-9KiB")],
    "A power of two apart / scattered": [
        (f"many-{size}", f"many-scattered-{size}") for size in ("64KiB", "2MiB")
    ],
    "Unaligned / aligned": [
        (f"{kind}-unaligned-64KiB", f"{kind}-64KiB") for kind in ("one", "many")
    ],
    "Dirty / clean vector registers": [("one-64KiB:dirty", "one-64KiB")],
}
PIECES = {f"{size:,} B": f"pieces-{size}B-of-1MiB" for size in (1, 64, 1000, 16384)}


def ours(side: str) -> str:
    """The benchmark's name for "case" or "case:how"."""
    case, colon, how = side.partition(":")
    return f"{case}/hashlanes{colon}{how}"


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


# The benchmarks of one process, and of several.
Run = dict[str, Speed]
Results = list[Run]


def measure(bench: str, algorithm: str) -> Run:
    """One process, in random order. It is short, so that rivals meet the same clock speed."""
    cases = [case for case in RACES + ALTERNATIVES if case.startswith(f"{algorithm}/")]
    wanted = [f"{case}/(hashlanes$|[^h])" for case in cases]
    if algorithm in FAMILIES:
        sides = {side for pairs in (CALLS | CLIFFS).values() for pair in pairs for side in pair}
        wanted += [f"{algorithm}/{ours(side)}$" for side in sides | set(PIECES.values())]
    options = {
        "filter": f"^({'|'.join(wanted)})",
        "min_time": 0.004,
        "enable_random_interleaving": "true",
        "format": "json",
    }
    arguments = [f"--benchmark_{name}={value}" for name, value in options.items()]
    output = subprocess.check_output([bench, *arguments], stderr=subprocess.DEVNULL)
    return {
        run["name"]: Speed(run["bytes_per_second"], run["per_message"])
        for run in (json.loads(output)["benchmarks"] if output else [])
        if not run.get("error_occurred")
    }


def measure_all(bench: str, repetitions: int) -> Results:
    """Several processes, since each lays its memory out anew."""
    algorithms = dict.fromkeys(case.split("/")[0] for case in RACES + ALTERNATIVES)
    return [measure(bench, name) for _ in range(repetitions) for name in algorithms]


def speed(results: Results, name: str) -> Speed:
    return statistics.median_low(run[name] for run in results if name in run)


def ratio(results: Results, name: str, against: str) -> float | None:
    ratios = [run[name] / run[against] for run in results if name in run and against in run]
    return statistics.median(ratios) if ratios else None


def contenders(results: Results, case: str) -> set[str]:
    names = (name.rsplit("/", 1) for run in results for name in run)
    return {who for what, who in names if what == case and not who.startswith("hashlanes:")}


def race(results: Results, case: str) -> tuple[float, str] | None:
    """Our ratio to the fastest peer, and its name."""
    peers = contenders(results, case) - {"hashlanes"}
    ratios = ((ratio(results, ours(case), f"{case}/{peer}"), peer) for peer in peers)
    return min(((value, peer) for value, peer in ratios if value), default=None)


def title(case: str) -> str:
    algorithm, load = case.split("/")
    load = re.sub(r"-(\w*\d)(\D+)$", r" \1 \2", load).replace("to", "-").replace("rekey", "key +")
    load = re.sub(r"^(\d+) ", r"\1 x ", load)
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
        if outcomes := [outcome for results in runs.values() if (outcome := race(results, case))]:
            peer = outcomes[0][1]
            speeds = [str(speed(first, name)) for name in (ours(case), f"{case}/{peer}")]
            ratios = [f"{value:.2f}x" for value, _ in outcomes]
            rows.append([title(case), speeds[0], peer, speeds[1], *ratios])
    return table(rows)


def alternatives_table(results: Results) -> str:
    rows = [
        [title(case), who, str(speed(results, f"{case}/{who}"))]
        for case in ALTERNATIVES
        for who in sorted(contenders(results, case))
    ]
    return table([["Case", "By", "Speed"], *rows])


def comparisons_table(runs: dict[str, Results], comparisons: Comparisons) -> str:
    def worst(name: str, pairs: list[tuple[str, str]]) -> str:
        ratios = [
            value
            for results in runs.values()
            for side, base in pairs
            if (value := ratio(results, f"{name}/{ours(side)}", f"{name}/{ours(base)}"))
        ]
        return f"{min(ratios):.2f}" if ratios else ""

    rows = [[label, *(worst(n, pairs) for n in FAMILIES)] for label, pairs in comparisons.items()]
    return table([["Speed ratio", *map(ALGORITHMS.__getitem__, FAMILIES)], *rows])


def pieces_table(results: Results) -> str:
    def rate(name: str, case: str) -> str:
        return f"{speed(results, f'{name}/{ours(case)}').bytes_per_second / 1e9:.3g}"

    rows = [[label, *(rate(name, case) for name in FAMILIES)] for label, case in PIECES.items()]
    return table([["GB/s in pieces of", *map(ALGORITHMS.__getitem__, FAMILIES)], *rows])


def tools_table(path: Path) -> str:
    rows = [["Case", "Time", "Against", "Its time", "Ratio"]]
    for each in json.loads(path.read_text()):
        ours, peer = each["seconds"]
        command = re.sub(r" < \w+\.list| \{?(big|mid|small|tiny)\}?$", "", each["peer"])
        command = command.replace("|", r"\|").replace("peer-", "")
        times = [f"{seconds * 1e3:.{2 if seconds < 0.01 else 0}f} ms" for seconds in (ours, peer)]
        rows.append([each["name"], times[0], f"`{command}`", times[1], f"{peer / ours:.2f}x"])
    return table(rows)


def chart(results: Results, cpu: str) -> str:
    bars = [(case, outcome[0]) for case in RACES if (outcome := race(results, case))]
    left, top, pitch = 250, 80, 17
    scale = 400 / max(value for _, value in bars)
    bottom = top + pitch * len(bars)
    one, many = "#9bbfdf", "#1f6fb2"
    shapes = [
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="10" y="22" font-size="14" font-weight="bold">'
        f"Speed as a multiple of the fastest peer's, on one core of {cpu}</text>",
    ]
    for x, colour, meaning in ((10, one, "One message at a time"), (190, many, "Many in one call")):
        shapes += [
            f'<rect x="{x}" y="35" width="13" height="13" fill="{colour}"/>',
            f'<text x="{x + 18}" y="46">{meaning}</text>',
        ]
    for row, (case, value) in enumerate(bars):
        y = top + pitch * row
        colour = one if re.search("/(one|rekey)", case) else many
        shapes += [
            f'<text x="{left - 8}" y="{y + 11}" text-anchor="end">{title(case)}</text>',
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
    parser.add_argument("--repetitions", type=int, default=9)
    parser.add_argument("--cpu", default="this CPU", help="as the chart should name it")
    options = parser.parse_args()

    tables = {"tools": tools_table(options.tools)} if options.tools else {}
    named = (each.split("=", 1) for each in options.benches)
    if runs := {name: measure_all(bench, options.repetitions) for name, bench in named}:
        first = next(iter(runs.values()))
        tables["library"] = library_table(runs)
        tables["alternatives"] = alternatives_table(first)
        tables["cliffs"] = comparisons_table(runs, CLIFFS)
        tables["calls"] = comparisons_table(runs, CALLS)
        tables["pieces"] = pieces_table(first)
        (DOCS / "speed.svg").write_text(chart(first, options.cpu))

    page = (DOCS / "performance.md").read_text()
    for name, text in tables.items():
        before, marker, rest = page.partition(f"<!-- {name} -->\n")
        page = before + marker + text + rest[rest.index("<!-- end -->") :]
    (DOCS / "performance.md").write_text(page)


if __name__ == "__main__":
    main()
