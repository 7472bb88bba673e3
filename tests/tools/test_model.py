"""Random trees and edits, with every archive command held against a model built on hashlib.

HASHLANES_SEEDS=1000:3000 runs other seeds.
"""

import functools
import json
import os
import random
import re
import shutil
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from harness import (
    EMULATOR,
    LONG_AGO,
    MIB,
    QUICK,
    SANITIZED,
    ToolTest,
    digest_of,
    noise,
    s3,
)

HOUR = 3600 * 10**9
FUTURE = 4 * 10**18
FOLDERS = ["", "", "d/", "d/", "d/e/", "f/", ".g/", "t/"]
NAMES = [
    "a",
    "b",
    "c",
    "d",
    "e",
    "x.tmp",
    ".h",
    "-",
    "*s",
    " l r ",
    "n\nl",
    "r\r",
    "k\\j",
    "é) = 0",
]
GLOBS = ["*.tmp", ".*", "e", "d/", "t", "x", "d/a", "d/e/*", "f/[ab]"]
ALGORITHMS = ["sha256", "sha256", "md5", "sha512", "crc32", "md5,sha256", "sha1,s3-etag"]
ALGORITHMS += ["s3-etag", "s3-sha256", "s3-crc32"]
FAULTS = {"changed", "missing", "corrupt"}


class File(NamedTuple):
    data: bytes
    time: int | None

    def settled(self):
        """A time in the future is not recorded."""
        return self if self.time and self.time < FUTURE else File(self.data, None)

    def has_stamp_of(self, other):
        return self.time is not None and (len(self.data), self.time) == (
            len(other.data),
            other.time,
        )


@functools.lru_cache(maxsize=256)
def checksum(algorithm, data):
    if algorithm.startswith("s3-"):
        return s3(algorithm, data, 8 * MIB)
    return digest_of(algorithm, data).hex()


def read_manifest(path):
    """The size, time and checksums of each name."""
    text = os.fsdecode(path.read_bytes())
    ends_in_nul = text.endswith("\0")
    files = {}
    for line in text.split(text[-1])[1:-2]:
        if line.startswith("# "):
            _, size, time = line.split()
            stamp = int(size), None if time == "-" else int(time.replace(".", ""))
            continue
        if line.startswith("\\") and not ends_in_nul:
            line = re.sub(r"\\(.)", lambda m: {"n": "\n", "r": "\r"}.get(m[1], m[1]), line[1:])
        tagged = re.fullmatch(r"\S+ \((.*)\) = (\S+)", line, re.DOTALL)
        name, value = tagged.groups() if tagged else line.split("  ", 1)[::-1]
        files.setdefault(name.removeprefix("./"), (*stamp, []))[2].append(value)
    return files


def is_excluded(name, globs, entered=0):
    """So many of its directories are not held against the globs."""
    steps = name.split("/")
    for glob in globs:
        wanted = glob.removesuffix("/").split("/")
        for depth in range(entered + 1, len(steps) + (bool(steps[-1]) and glob[-1] != "/")):
            path = steps[:depth] if len(wanted) > 1 else [steps[depth - 1]]
            if len(path) == len(wanted) and all(map(fnmatchcase, path, wanted)):
                return True
    return False


def is_within(name, part):
    return not part or f"{name}/".startswith(part.removesuffix("/") + "/")


def is_left_out(name, globs, named):
    """The path of an operand, of this update or an earlier one, is not held against the globs."""
    depths = [len(Path(part).parts) for part in named if is_within(name, part)]
    return is_excluded(name, globs, max(depths, default=0))


def comparable(files, others, *others_rules):
    """Those of one manifest that another has, or that its globs would not have kept out."""
    return {
        n: file for n, file in files.items() if n in others or not is_left_out(n, *others_rules)
    }


class Tree:
    """Files on the disk, and what they hold."""

    def __init__(self, path, rng, has_parts):
        self.path, self.rng, self.has_parts = path, rng, has_parts
        self.files = {}
        self.clock = LONG_AGO
        path.mkdir(parents=True)

    def next_time(self):
        self.clock += HOUR
        return self.clock if self.rng.random() < 0.9 else self.clock + FUTURE - LONG_AGO

    def content(self):
        size = self.rng.choice([0, 1, 2, 2, 2, 5, 5, 70_000] + [8 * MIB + 1] * self.has_parts)
        return noise(min(size, 100), self.rng.randrange(4)).ljust(size)

    def put(self, name, file):
        """Replaces whatever is in the way, be it a directory or a file."""
        for other in [
            n for n in self.files if name.startswith(f"{n}/") or n.startswith(f"{name}/")
        ]:
            self.take(other)
        path = self.path / name
        if path.is_dir():
            shutil.rmtree(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.data)
        os.utime(path, ns=(file.time, file.time))
        self.files[name] = file

    def take(self, name):
        (self.path / name).unlink()
        return self.files.pop(name)

    def some_name(self):
        return self.rng.choice(FOLDERS) + self.rng.choice(NAMES)

    def add(self):
        self.put(self.some_name(), File(self.content(), self.next_time()))

    def change_something(self):
        if not self.files or self.rng.random() < 0.15:
            self.add()
            return
        name, other = self.rng.choices(sorted(self.files), k=2)
        data, time = file = self.files[name]
        match self.rng.randrange(9):
            case 0 if data:  # Rot.
                self.put(name, File(data[:-1] + bytes([data[-1] ^ 1]), time))
            case 1:
                self.put(name, File(self.content(), self.next_time()))
            case 2:
                self.put(name, File(data[: len(data) // 2], self.rng.choice([time, self.clock])))
            case 3:
                self.take(name)
            case 4:
                self.put(self.some_name(), self.take(name))
            case 5:
                self.put(name, self.files[other])
                self.put(other, file)
            case 6:
                self.put(self.some_name(), file)
            case 7:
                self.put(f"{name}/a", file)
            case _:
                self.put(name, File(data, self.next_time()))


class Archive:
    """One tree and its manifest. Names here count from the tree, and lack `prefix`."""

    def __init__(self, test, seed):
        self.test = test
        self.rng = rng = random.Random(seed)
        self.home = Path.cwd() / str(seed)
        self.algorithms = rng.choice(ALGORITHMS)
        has_parts = "s3" in self.algorithms and rng.random() < 0.2
        self.tree = Tree(self.home / "x/t", rng, has_parts)
        self.manifest = self.home / "sums"
        self.prefix = rng.choice(["", "", "t/", "t/", "../x/t/", "t/./", f"{self.tree.path}/"])
        self.base = self.home / ("x" if self.prefix else "x/t")
        self.zero = ["-z"] * (rng.random() < 0.25)
        self.globs = []
        self.named = set()  # The operands that a glob matches.
        self.recorded = {}

    def spelled(self, part=""):
        name = self.prefix + part
        if not name:
            return self.rng.choice([[], ["."], ["./"]])
        name = name.removesuffix("/")
        is_folder = (self.tree.path / part).is_dir()
        start = "./" * (name == "-" or (name[0] != "/" and self.rng.random() < 0.3))
        return [start + name + "/" * (is_folder and self.rng.random() < 0.5)]

    def run_in_tree(self, *arguments):
        stays_inside = not self.prefix.startswith(("/", ".."))
        arguments = ["--json", *self.zero, *map(str, arguments)]
        if stays_inside and self.rng.random() < 0.5:
            result = self.test.lanesum("-C", self.base, *arguments)
        else:
            result = self.test.lanesum(*arguments, cwd=self.base)
        return self.findings(result, self.prefix)

    def findings(self, result, prefix):
        def plain(name):
            return name.removeprefix("./").removeprefix(prefix)

        self.test.assertIn(result.status, (0, 1), result.err)
        self.test.assertTrue(result.out, result.err)
        *lines, summary = map(json.loads, result.out.split("\n")[:-1])
        self.test.assertEqual(summary["passed"], result.status == 0)
        self.test.seen.update(each["status"] for each in lines)
        return result.status, {
            plain(each["name"]): (each["status"], plain(each.get("from", ""))) for each in lines
        }

    def included(self, files):
        return {n: file for n, file in files.items() if not is_left_out(n, self.globs, self.named)}

    def take_operands(self, parts, added):
        """A glob that is new withdraws the earlier operands that it excludes from these."""
        self.globs = self.globs + added

        def is_withdrawn(path):
            return any(is_within(path, p) for p in parts) and is_left_out(path, added, parts)

        paths = {path for path in self.named if not is_withdrawn(path)}
        paths |= {part.removesuffix("/") + "/" for part in parts if part}
        self.named = set()
        for path in sorted(paths):
            if is_left_out(path, self.globs, self.named):
                self.named.add(path)

    def assert_differences(self, found, old, new, elsewhere=()):
        """Which of two equal files has moved is the tool's choice. It may come from `elsewhere`."""
        expected = {name: ("missing", "") for name in old if name not in new}
        gone = {name: old[name] for name in expected} | dict(elsewhere)
        for name, file in new.items():
            if name in old:
                if file.data != old[name].data:
                    expected[name] = ("corrupt" if old[name].has_stamp_of(file) else "changed", "")
            elif (origin := found.get(name, ("", ""))[1]) in gone:
                self.test.assertTrue(gone.pop(origin).data == file.data, name)
                expected.pop(origin, None)
                expected[name] = ("moved", origin)
            else:
                expected[name] = ("new", "")
        self.test.assertEqual(found, expected)
        added = {new[name].data for name, (status, _) in found.items() if status == "new"}
        self.test.assertFalse([name for name in gone if name in old and old[name].data in added])

    def update(self):
        rng, files = self.rng, self.tree.files
        is_first = not self.manifest.exists()
        accepts, drops = rng.random() < 0.3, rng.random() < 0.15
        options = ["--accept"] * accepts + ["--drop-excluded"] * drops
        options += ["-a", self.algorithms] * (is_first or rng.random() < 0.2)
        folders = {name[: find(name, "/") + 1] for name in files for find in (str.find, str.rfind)}
        parts, added, rules = [""], [], (self.globs, self.named)
        if folders and rng.random() < 0.4:
            parts = rng.choices([*sorted(folders), *sorted(files)[:2]], k=2)
        if rng.random() < (0.7 if is_first else 0.2):
            # One with a slash would count from each of the parts.
            glob = rng.choice([g for g in GLOBS if parts == [""] or "/" not in g[:-1]])
            added = [glob] * (glob not in self.globs)
            options += ["--exclude", glob]
        self.take_operands(parts, added)
        operands = [
            word for part in parts for word in self.spelled(part) or ["."] * (len(parts) - 1)
        ]
        status, found = self.run_in_tree("--update", self.manifest, *options, "--", *operands)

        def within(files):
            return {n: file for n, file in files.items() if any(is_within(n, p) for p in parts)}

        before = self.recorded
        old = within(self.included(before))
        new = {  # An update does not read a file whose stamp is the recorded one.
            name: old[name] if name in old and old[name].has_stamp_of(file) else file
            for name, file in within(self.included(files)).items()
        }
        elsewhere = {name: before[name] for name in before.keys() - old.keys() - files.keys()}
        self.assert_differences(found, old, new, elsewhere)

        statuses = {status for status, _ in found.values()}
        has_moved = any(kind == "moved" and new[name].data for name, (kind, _) in found.items())
        if accepts and "missing" in statuses and not (old.keys() & new.keys() or has_moved):
            self.test.assertEqual(status, 1)  # It looks like a disk that is not mounted.
            self.globs, self.named = rules
        else:
            self.test.assertEqual(status, int(bool(statuses & FAULTS) and not accepts))
            dropped = {origin for _, origin in found.values()}
            dropped |= old.keys() - new.keys() if accepts else set()
            dropped |= within(before).keys() - old.keys() if drops else set()
            self.recorded = {name: file for name, file in before.items() if name not in dropped}
            for name, file in new.items():
                if accepts or found.get(name) != ("changed", ""):
                    self.recorded[name] = file.settled()
        self.test.assertEqual(
            read_manifest(self.manifest),
            {
                self.prefix + name: (len(data), time, self.checksums(data))
                for name, (data, time) in self.recorded.items()
            },
        )

    def checksums(self, data):
        return [checksum(algorithm, data) for algorithm in self.algorithms.split(",")]

    def check(self):
        status, found = self.run_in_tree("-c", self.manifest)
        files = self.tree.files
        intact = {n for n, f in self.recorded.items() if n in files and files[n].data == f.data}
        self.test.assertEqual({name for name in found if found[name][0] == "ok"}, intact)
        self.test.assertEqual(status == 0, bool(intact) and intact == self.recorded.keys())

    def audit(self):
        old, new = self.included(self.recorded), self.included(self.tree.files)
        status, found = self.run_in_tree("--audit", self.manifest, "--", *self.spelled())
        self.assert_differences(found, old, new)
        self.test.assertEqual(status == 0, bool(old) and not found)
        if self.rng.random() < 0.3:
            status, _ = self.run_in_tree("--audit", self.manifest, "--ignore-new", *self.spelled())
            is_intact = all(kind == "new" for kind, _ in found.values())
            self.test.assertEqual(status == 0, bool(old) and is_intact)

    def diff(self, old, new, *options, prefix="", has_nothing=False):
        """Each side is a path, and those of its files that count."""
        (first, old), (second, new) = self.rng.sample([old, new], 2)
        result = self.test.lanesum("--json", "--diff", *options, first, second)
        status, found = self.findings(result, prefix)
        # Without a tree to look in, a backslash is taken for a slash.
        found = {
            name.replace("k/j", "k\\j"): (kind, origin.replace("k/j", "k\\j"))
            for name, (kind, origin) in found.items()
        }
        self.assert_differences(
            found, *({n: f.settled() for n, f in s.items()} for s in (old, new))
        )
        self.test.assertEqual(status == 0, not found and not has_nothing)

    def diff_with_tree(self):
        if self.prefix and (self.prefix != "t/" or "t" in self.globs):
            return  # A walk of `base` would not give the recorded names.
        old, new = self.included(self.recorded), self.included(self.tree.files)
        has_nothing = self.recorded and not old
        self.diff(
            (self.manifest, old), (self.base, new), prefix=self.prefix, has_nothing=has_nothing
        )

    def update_and_diff(self):
        older, before = shutil.copy(self.manifest, "older"), self.recorded
        rules = self.globs, self.named
        self.update()
        if self.prefix and any(is_excluded(self.prefix, [glob]) for glob in self.globs):
            return  # The model knows nothing of the way to the tree.
        old = comparable(before, self.recorded, self.globs, self.named)
        new = comparable(self.recorded, before, *rules)
        has_nothing = (before and not old) or (self.recorded and not new)
        self.diff((older, old), (self.manifest, new), prefix=self.prefix, has_nothing=has_nothing)

    def live(self):
        for _ in range(self.rng.randrange(1, 9)):
            self.tree.add()
        self.update()
        copy, copied = self.home / "copy", dict(self.tree.files)
        shutil.copytree(self.tree.path, copy)
        for _ in range(5):
            for _ in range(self.rng.choice([0, 1, 1, 2, 4])):
                self.tree.change_something()
            self.check()
            self.audit()
            self.diff_with_tree()
            self.update_and_diff()
        self.check()
        self.named = set()  # Two trees have no manifest to name any.
        options = ["-a", self.algorithms, *(f"--exclude={glob}" for glob in self.globs)]
        self.diff(
            (copy, self.included(copied)),
            (self.tree.path, self.included(self.tree.files)),
            *options,
        )
        shutil.rmtree(self.home)


class Model(ToolTest):
    def test_every_command_agrees_with_the_model(self):
        usual = "0:6" if QUICK or EMULATOR or SANITIZED else "0:30"
        self.seen = set()
        for seed in range(*map(int, os.environ.get("HASHLANES_SEEDS", usual).split(":"))):
            with self.subTest(seed=seed):
                Archive(self, seed).live()
        self.assertLessEqual({"ok", "failed", "new", "moved", *FAULTS}, self.seen)
