#!/usr/bin/env python3
"""Time the tools beside the installed peers, with the files in the page cache."""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20


@dataclass(frozen=True)
class Race:
    """Two shell commands. In each, a set's name in braces stands for its files as operands."""

    name: str
    ours: str
    peer: str


def in_parallel(command: str, files: str, per_call: int) -> str:
    return f"xargs -P{os.cpu_count()} -n{per_call} {command} < {files}.list"


RACES = [
    Race("lemacsum, big", "lemacsum big", "peer-lemacsum big"),
    Race("lemacsum, big", "lemacsum big", "xxhsum -H3 big"),
    Race("lemacsum, mid", "lemacsum {mid}", "xxhsum -H3 {mid}"),
    Race("lemacsum, small", "lemacsum {small}", "xxhsum -H3 {small}"),
    Race("hwhsum, mid", "hwhsum {mid}", "xxhsum -H3 {mid}"),
    Race("hwhsum, small", "hwhsum {small}", "xxhsum -H3 {small}"),
    Race("cubesum, mid", "cubesum {mid}", "xargs cat < mid.list | peer-cubehash"),
    Race("sha256, mid", "lanesum {mid}", in_parallel("openssl sha256", "mid", 32)),
    Race("sha256, small", "lanesum {small}", in_parallel("openssl sha256", "small", 5000)),
    Race("sha256, mid", "lanesum {mid}", "sha256sum {mid}"),
    Race("sha1, mid", "lanesum -a sha1 {mid}", in_parallel("openssl sha1", "mid", 32)),
    Race("md5, mid", "lanesum -a md5 {mid}", in_parallel("md5sum", "mid", 32)),
    Race("sha256, big", "lanesum big", "openssl sha256 big"),
    Race("sha256, pipe", "cat big | lanesum", "cat big | openssl sha256"),
    Race("s3-etag, big", "lanesum -a s3-etag big", "md5sum big"),
    Race("tiny file", "lanesum tiny", "sha256sum tiny"),
    *(
        Race(f"{tool} {mode}, {files}", f"{tool} {arguments}", f"{tool} {{{files}}}")
        for tool in ("lemacsum", "lanesum")
        for files in ("mid", "small")
        for mode, arguments in (
            ("-c", f"-c {files}.{tool}"),
            ("-r", f"-r {files}"),
            ("--audit", f"--audit {files}.{tool} {files}"),
        )
    ),
]

COLD_RACES = [
    Race("cold, mid", "lanesum -a md5 {mid}", "cat {mid}"),
    Race("cold, mid", "lanesum {mid}", "sha256sum {mid}"),
]


def make_corpus(root: Path) -> None:
    """big: 1 GiB. mid: 256 files of 1-7 MiB. small: 50,000 files with a median of 4 KiB."""
    rng = random.Random(1)
    root.mkdir(parents=True, exist_ok=True)
    with (root / "big").open("wb") as big:
        big.writelines(rng.randbytes(MIB) for _ in range(1024))
    sets = {
        "mid": [rng.randint(MIB, 7 * MIB) for _ in range(256)],
        "small": [min(int(rng.lognormvariate(8.3, 1.3)), MIB) for _ in range(50_000)],
    }
    for name, sizes in sets.items():
        names = [f"{name}/{index // 200}/{index}" for index in range(len(sizes))]
        for relative, size in zip(names, sizes, strict=True):
            (root / relative).parent.mkdir(parents=True, exist_ok=True)
            (root / relative).write_bytes(rng.randbytes(size))
        (root / f"{name}.list").write_text("".join(f"{each}\n" for each in names))


def names_in(files: str) -> list[str]:
    return Path(f"{files}.list").read_text().split()


def command_line(command: str) -> list[str]:
    if "|" in command or "<" in command:
        return ["sh", "-c", command]
    words = [names_in(word[1:-1]) if word[0] == "{" else [word] for word in command.split()]
    return [word for group in words for word in group]


def is_installed(command: str) -> bool:
    programs = {"openssl", "xxhsum", "md5sum", "sha256sum", "peer-lemacsum", "peer-cubehash"}
    return all(shutil.which(word) for word in command.split() if word in programs)


def evict(files: str) -> None:
    for name in names_in(files):
        with Path(name).open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def seconds(arguments: list[str], *, cold: bool) -> float:
    if cold:
        evict("mid")
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    program = shutil.which(arguments[0]) or arguments[0]
    encoded = [os.fsencode(argument) for argument in arguments]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(program, encoded, os.environ, file_actions=quiet), 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"failed: {' '.join(arguments[:5])}")
    return elapsed


def run(race: Race, runs: int, *, cold: bool) -> tuple[float, float]:
    """The medians of interleaved runs, after one to warm up. Quick commands get more runs."""
    ours, peer = command_line(race.ours), command_line(race.peer)
    warm_up = seconds(ours, cold=cold) + seconds(peer, cold=cold)
    count = max(runs, min(int(1 / warm_up), 300)) if warm_up < 2 else 3
    times = [(seconds(ours, cold=cold), seconds(peer, cold=cold)) for _ in range(count)]
    return statistics.median(t for t, _ in times), statistics.median(t for _, t in times)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="pauldreik's lemacsum and Dennis Mitchell's cubehash take part if they are on the "
        "PATH as peer-lemacsum and peer-cubehash.",
    )
    parser.add_argument("corpus", type=Path, help="folder of the file sets; 2.6 GB if new")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--only", default="", help="run the races whose name holds this")
    parser.add_argument("--cold", action="store_true", help="read from the disk instead")
    parser.add_argument("--json", type=Path, help="also write the results here, for report.py")
    options = parser.parse_args()

    destination = options.json.resolve() if options.json else None
    os.environ["PATH"] = f"{options.bin.resolve()}{os.pathsep}{os.environ['PATH']}"
    if not (options.corpus / "small.list").exists():
        make_corpus(options.corpus)
    os.chdir(options.corpus)
    Path("tiny").write_text("hello\n")
    for tool in ("lemacsum", "lanesum"):
        for files in ("mid", "small"):
            subprocess.run([tool, "-r", files, "-o", f"{files}.{tool}"], check=True)

    results = []
    for race in COLD_RACES if options.cold else RACES:
        if options.only in race.name and is_installed(race.peer):
            ours, peer = run(race, options.runs, cold=options.cold)
            times = f"{ours * 1e3:8.2f} ms {peer * 1e3:8.2f} ms {peer / ours:6.2f}x"
            print(f"{race.name:24} {times}  {race.peer}", flush=True)
            results.append({"name": race.name, "peer": race.peer, "seconds": [ours, peer]})
    if destination:
        destination.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
