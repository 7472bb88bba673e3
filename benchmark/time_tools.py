#!/usr/bin/env python3
"""Time the tools beside the installed peers: on cached, cold and slow files, and on a busy CPU."""

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20


@dataclass(frozen=True)
class Race:
    """Shell commands, in which a set's name in braces stands for its files as operands.

    The slowest of our ways to do the job counts. Cold files are dropped from the page cache before
    each run, and slow ones answer as slow-storage.so makes them. In a busy race, another process
    computes all the while.
    """

    name: str
    ours: tuple[str, ...]
    peer: str
    cold: str = ""
    slow: bool = False
    busy: bool = False


def every_way(tool: str, files: str) -> tuple[str, ...]:
    return f"{tool} {{{files}}}", f"{tool} -r {files}", f"{tool} -c {manifest_of(tool, files)}"


def manifest_of(tool: str, files: str) -> str:
    return f"{files}.{tool.replace(' ', '')}"


def in_parallel(command: str, files: str, per_call: int, processes: int | None = None) -> str:
    return f"xargs -P{processes or os.cpu_count()} -n{per_call} {command} < {files}.list"


THREE = "lanesum -a md5,sha1,sha256"
RHASH = "rhash --md5 --sha1 --sha256"
RACES = [
    Race("lemacsum, big", ("lemacsum big",), "peer-lemacsum big"),
    Race("lemacsum, big", ("lemacsum big",), "xxhsum -H3 big"),
    Race("lemacsum, big, busy", ("lemacsum big",), "xxhsum -H3 big", busy=True),
    *(
        Race(f"{tool}, {files}", every_way(tool, files), f"xxhsum -H3 {{{files}}}")
        for tool in ("lemacsum", "hwhsum")
        for files in ("mid", "small")
    ),
    Race("cubesum, mid", every_way("cubesum", "mid"), "xargs cat < mid.list | peer-cubehash"),
    Race("sha256, mid", every_way("lanesum", "mid"), in_parallel("openssl sha256", "mid", 32)),
    Race(
        "sha256, small",
        every_way("lanesum", "small"),
        in_parallel("openssl sha256", "small", 5000),
    ),
    *(
        Race(f"{name}, mid", every_way(f"lanesum -a {name}", "mid"), in_parallel(peer, "mid", 32))
        for name, peer in (
            ("sha512", "openssl sha512"),
            ("sha1", "openssl sha1"),
            ("md5", "md5sum"),
        )
    ),
    Race("md5, small", every_way("lanesum -a md5", "small"), "lemacsum {small}"),
    Race("md5 + sha1 + sha256, mid", every_way(THREE, "mid"), in_parallel(RHASH, "mid", 32)),
    Race("md5 + sha1 + sha256, big", (f"{THREE} big",), f"{RHASH} big"),
    Race("sha256, big", ("lanesum big",), "openssl sha256 big"),
    Race("sha512, big", ("lanesum -a sha512 big",), "openssl sha512 big"),
    Race("sha256, pipe", ("cat big | lanesum",), "cat big | openssl sha256"),
    Race("crc64nvme, big", ("lanesum -a crc64nvme big",), "cksum big"),
    Race("s3-etag, big", ("lanesum -a s3-etag big",), "md5sum big"),
    Race("tiny file", ("lanesum tiny",), "sha256sum tiny"),
    Race("--update, small", ("lanesum --update small.archive small",), "find small -printf %s%T@"),
    Race("--audit, small", ("lanesum --audit small.archive small",), "lanesum -r small"),
    Race("floor, mid", ("lemacsum {mid}",), "read-floor {mid}"),
    Race("floor, small", ("lemacsum {small}",), "read-floor {small}"),
    Race(
        "sha256, small, cold",
        every_way("lanesum", "small"),
        in_parallel("openssl sha256", "small", 500, 32),
        cold="small",
    ),
    Race("sha256, mid, cold", every_way("lanesum", "mid"), "cat {mid}", cold="mid"),
    Race(
        "sha256, slow",
        every_way("lanesum", "slow"),
        in_parallel("sha256sum", "slow", 32, 32),
        slow=True,
    ),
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


def make_slow_set() -> None:
    """The first 1,000 files of small."""
    names = [name.replace("small", "slow") for name in names_in("small")[:1000]]
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(name.replace("slow", "small"), name)
    Path("slow.list").write_text("".join(f"{each}\n" for each in names))


def prepare(command: str) -> None:
    """Writes the manifest that a command reads."""
    tool, _, manifest = command.partition(" -c ")
    if manifest:
        Path(manifest).unlink(missing_ok=True)
        subprocess.run([*tool.split(), "-r", manifest.split(".")[0], "-o", manifest], check=True)
    if "small.archive" in command:
        subprocess.run(["lanesum", "--quiet", "--update", "small.archive", "small"], check=True)


def names_in(files: str) -> list[str]:
    return Path(f"{files}.list").read_text().split()


def command_line(command: str) -> list[str]:
    if "|" in command or "<" in command:
        return ["sh", "-c", command]
    words = [names_in(word[1:-1]) if word[0] == "{" else [word] for word in command.split()]
    return [word for group in words for word in group]


def is_installed(command: str) -> bool:
    programs = {"openssl", "xxhsum", "rhash", "read-floor", "peer-lemacsum", "peer-cubehash"}
    return all(shutil.which(word) for word in command.split() if word in programs)


def evict(files: str) -> None:
    for name in names_in(files):
        with Path(name).open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def seconds(arguments: list[str], race: Race, tools: Path) -> float:
    if race.cold:
        evict(race.cold)
    preload = {"LD_PRELOAD": str(tools / "slow-storage.so")} if race.slow else {}
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    program = shutil.which(arguments[0]) or arguments[0]
    encoded = [os.fsencode(argument) for argument in arguments]
    environment = {**os.environ, **preload}
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(program, encoded, environment, file_actions=quiet), 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"failed: {' '.join(arguments[:5])}")
    return elapsed


@contextmanager
def another_process_busy() -> Iterator[None]:
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as process:
        try:
            yield
        finally:
            process.kill()


def run(race: Race, runs: int, tools: Path) -> list[float]:
    """The medians of interleaved runs, the peer's last. Quick commands get more runs."""
    for command in race.ours:
        prepare(command)
    commands = [command_line(command) for command in (*race.ours, race.peer)]
    warm_up = sum(seconds(command, race, tools) for command in commands)
    count = max(runs, min(int(1 / warm_up), 300)) if warm_up < 2 else 3
    rounds = [[seconds(command, race, tools) for command in commands] for _ in range(count)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="pauldreik's lemacsum and Dennis Mitchell's cubehash take part if they are on the "
        "PATH as peer-lemacsum and peer-cubehash.",
    )
    parser.add_argument("corpus", type=Path, help="folder of the file sets; 2.6 GB if new")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--only", default="", help="run the races whose name matches this regex")
    parser.add_argument("--json", type=Path, help="also write the results here, for report.py")
    options = parser.parse_args()

    destination = options.json.resolve() if options.json else None
    tools = options.bin.resolve()
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
    if not (options.corpus / "small.list").exists():
        make_corpus(options.corpus)
    os.chdir(options.corpus)
    Path("tiny").write_text("hello\n")
    if not Path("slow.list").exists():
        make_slow_set()
        os.sync()  # Only pages that have been written can be dropped.

    results = []
    for race in RACES:
        if re.search(options.only, race.name) and is_installed(race.peer):
            with another_process_busy() if race.busy else nullcontext():
                *ours, peer = run(race, options.runs, tools)
            times = " ".join(f"{each * 1e3:7.2f}" for each in ours)
            against = f"{peer * 1e3:8.2f} ms {peer / max(ours):6.2f}x  {race.peer}"
            print(f"{race.name:25} {times:>23} ms {against}", flush=True)
            results.append({"name": race.name, "peer": race.peer, "seconds": [max(ours), peer]})
    if destination:
        destination.write_text(json.dumps(results, indent=1))


if __name__ == "__main__":
    main()
