"""Runs the tools in a scratch folder. HASHLANES_BIN names their folder."""

import base64
import hashlib
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

BIN = Path(os.environ["HASHLANES_BIN"]).resolve()
EMULATOR = shlex.split(os.environ.get("HASHLANES_EMULATOR", ""))
SUFFIX = ".exe" if (BIN / "lanesum.exe").exists() else ""
SANITIZED = os.environ.get("HASHLANES_SANITIZED") == "1"
FAULTY_IO = BIN / "faulty-io.so"
SLOW_STORAGE = BIN / "slow-storage.so"
QUICK = os.environ.get("HASHLANES_QUICK") == "1"
SLOW = os.environ.get("HASHLANES_SLOW") == "1"
LONG_AGO = 1_600_000_000_123_456_789
KIB = 1 << 10
MIB = 1 << 20

# By default a sanitizer's report exits with 1, which is what a failed check does.
SANITIZER_STATUS = 86
for variable in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
    os.environ[variable] = f"{os.environ.get(variable, '')}:exitcode={SANITIZER_STATUS}"

linux_only = unittest.skipUnless(sys.platform == "linux", "needs Linux")
native_only = unittest.skipIf(
    EMULATOR or SANITIZED or sys.platform != "linux", "limits would hit the emulator or sanitizer"
)
with_faults = unittest.skipIf(EMULATOR or not FAULTY_IO.exists(), "needs a preloaded library")


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def md5(data):
    return hashlib.md5(data).hexdigest()


def b64(digest):
    return base64.b64encode(digest).decode()


def over_parts(algorithm, data, part_size):
    """The digest of the digests of the parts, and their number."""
    parts = [data[at : at + part_size] for at in range(0, len(data), part_size)]
    return digest_of(algorithm, b"".join(digest_of(algorithm, part) for part in parts)), len(parts)


def digest_of(algorithm, data):
    if algorithm == "crc32":
        return zlib.crc32(data).to_bytes(4, "big")
    return hashlib.new(algorithm, data).digest()


def s3(name, data, part_size, threshold=8 * MIB):
    algorithm, spell = ("md5", bytes.hex) if name == "s3-etag" else (name[3:], b64)
    if len(data) < threshold:
        return spell(digest_of(algorithm, data))
    digest, count = over_parts(algorithm, data, part_size)
    return f"{spell(digest)}-{count}"


def noise(size, seed=0):
    return random.Random(seed * 1_000_003 + size).randbytes(size)


def spoiled(digest):
    """The digest with another first character."""
    return ("1" if digest[0] == "0" else "0") + digest[1:]


def command(tool, *arguments):
    return [*EMULATOR, str(BIN / (tool + SUFFIX)), *arguments]


def vectors(family):
    """The lines of a vector file that spell their message out."""
    text = (Path(__file__).parent.parent / "vectors" / f"{family}.txt").read_text()
    lines = [line for line in text.splitlines() if " out=" in line and "msg=" in line]
    return [dict(field.split("=") for field in line.split()) for line in lines]


class Result:
    def __init__(self, process):
        self.status = process.returncode
        self.out = os.fsdecode(process.stdout or b"")
        self.err = os.fsdecode(process.stderr or b"")


class ToolTest(unittest.TestCase):
    maxDiff = 2000

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)

    def write(self, name, data):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(os.fsencode(data) if isinstance(data, str) else data)

    def write_old(self, name, data, time=LONG_AGO):
        """A file whose time a manifest can rely on."""
        self.write(name, data)
        os.utime(name, ns=(time, time))

    def write_files(self, sizes, folder="d"):
        """Returns the names, and the manifest that sha256sum would write."""
        names = [f"{folder}/{index:05}" for index in range(len(sizes))]
        lines = []
        for index, (name, size) in enumerate(zip(names, sizes, strict=True)):
            data = noise(size, index)
            self.write(name, data)
            lines.append(f"{sha256(data)}  {name}\n")
        return names, "".join(lines)

    def run_program(self, arguments, stdin=b"", fault=None, env=None, **options):
        env = {**os.environ, **(env or {})}
        if fault:
            env |= {"FAULT": fault, "LD_PRELOAD": str(FAULTY_IO)}
        source = {"input": stdin} if isinstance(stdin, bytes) else {"stdin": stdin}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **source, **options}
        return Result(subprocess.run(arguments, env=env, timeout=120, check=False, **options))

    def tool(self, name, *arguments, **options):
        return self.run_program(command(name, *arguments), **options)

    def lanesum(self, *arguments, **options):
        return self.tool("lanesum", *arguments, **options)

    def as_a_user(self, *arguments, **options):
        """Runs lanesum in the scratch folder as someone whom permissions hold back."""
        os.chmod(".", 0o777)
        shutil.copy(BIN / "lanesum", "lanesum")
        nobody = {"user": 65534, "group": 65534} if os.geteuid() == 0 else {}
        return self.run_program(["./lanesum", *arguments], **nobody, **options)

    def shell(self, script, **options):
        """Runs a script in which $L is lanesum."""
        return self.run_program(
            ["sh", "-c", script], env={"L": " ".join(command("lanesum"))}, **options
        )

    def wait_until_open(self, process, name):
        """Until the process has a file of that name open."""
        listing = ["ls", "-l", f"/proc/{process.pid}/fd"]
        while f"/{name}\n" not in self.run_program(listing).out:
            self.assertIsNone(process.poll())

    def assert_passes(self, result, out=None, err=""):
        """`err` is a part of standard error; if empty, all of it."""
        self.assertEqual(result.status, 0, result.err)
        if out is not None:
            self.assertEqual(result.out, out)
        self.assertIn(err, result.err) if err else self.assertEqual(result.err, "")

    def assert_fails(self, result, err="", out=None):
        self.assertEqual(result.status, 1, result.out + result.err)
        self.assertIn(err, result.err)
        if out is not None:
            self.assertEqual(result.out, out)
