"""Our tools beside a transcript of GNU coreutils 9.1 on the same cases.

To record it again, run this with HASHLANES_RECORD_GNU=1 where those are the installed tools.
"""

import hashlib
import json
import os
import subprocess
import unittest
from pathlib import Path

from harness import BIN, EMULATOR, ToolTest, spoiled

TRANSCRIPT = Path(__file__).resolve().parent / "gnu-9.1.json"
RECORDING = os.environ.get("HASHLANES_RECORD_GNU") == "1"
NAMES = [
    "a",
    "b c",
    "[id]",
    "[a,b]",
    "[]",
    "-x",
    "new\nline",
    "back\\slash",
    "c\rr",
    "t\tab",
    os.fsdecode(b"bad\xff"),
    "nö",
    " lead",
    "trail ",
    "*star",
    "(p) = q",
    "it's",
    "#h",
]


class LikeGnu(ToolTest):
    algorithm = "sha256"

    def setUp(self):
        super().setUp()
        self.program = self.algorithm + "sum"
        for name in [*NAMES, "d/inner"]:
            self.write(name, name)
        os.symlink("nowhere", "dangling")
        os.mkdir("links")
        os.symlink(BIN / "lanesum", f"links/{self.program}")
        self.start = [self.program] if RECORDING else [*EMULATOR, f"links/{self.program}"]
        self.recorded = json.loads(TRANSCRIPT.read_text())
        self.results = []

    def tearDown(self):
        test = self.id().rpartition(".")[2]
        if RECORDING and self.algorithm == "sha256":
            self.recorded[test] = [result for _, result in self.results]
            TRANSCRIPT.write_text(json.dumps(self.recorded, indent=0, sort_keys=True) + "\n")
        for (case, ours), gnu in zip(self.results, self.recorded[test], strict=True):
            self.assertEqual(ours, gnu, case)

    def digest(self, name):
        return hashlib.new(self.algorithm, os.fsencode(name)).hexdigest()

    def note(self, case, status, text):
        """One transcript serves every algorithm, so digests and names give way to placeholders."""
        for index, content in enumerate([*NAMES, "in", ""]):
            text = text.replace(self.digest(content), f"<{index}>")
        text = text.replace(self.program, "<program>").replace(self.algorithm.upper(), "<tag>")
        self.results.append((case, f"exit {status}: {text}"))

    def compare(self, *arguments, **options):
        """Standard error must match too, in its place among the results."""
        result = self.run_program([*self.start, *arguments], stderr=subprocess.STDOUT, **options)
        manifest = Path("sums").read_bytes() if Path("sums").exists() else None
        self.note((arguments, manifest), result.status, result.out)
        return result.out

    def test_writing_and_checking_any_name(self):
        for style in ([], ["-b"], ["-bt"], ["--tag"], ["-t", "--tag"], ["--tag", "-tb"]):
            self.write("sums", self.compare(*style, "--", *NAMES))
            self.compare("-c", "sums")
        self.compare("-z", "--", *NAMES)
        self.compare("--tag", "--zero", "--", *NAMES)

    def test_operands(self):
        self.compare("a", "no such", "d", "", "a/x", "dangling", "a", "-", "-", stdin=b"in")
        self.compare("a", "-b", "[a,b]")
        self.compare("a", "-b", env={"POSIXLY_CORRECT": "1"})

    def test_options(self):
        self.write("sums", f"{self.digest('a')}  a\njunk\n")
        for arguments in (
            "--c sums",
            "--ta a",
            "--te --b a",
            "--z a",
            "-cw sums",
            "-c --stri sums",
            "-c --sta sums",
            "-c --q --i --w sums",
            "-c --status --quiet sums",
            "-x",
            "--foo",
            "--t",
            "--st",
            "--tag=1",
            "--check=0 sums",
            "--tag -t a",
            "-c --tag",
            "-cb",
            "-ct",
            "--ignore-missing",
            "--status",
            "--warn",
            "--quiet --strict",
            "--strict",
            "-x --help",
            "-a md5",
        ):
            self.compare(*arguments.split())

    def test_manifests(self):
        good, tag = self.digest("a"), self.algorithm.upper()
        bad = spoiled(good)
        manifests = [
            "",
            "junk\n",
            f"{good}  a",
            f"{good.upper()} *a\r\n\n# comment\n \t{good}\t a\n",
            f"{bad}  a\n{good}  a\n{bad}  a\n",
            f"Title\n{good}  a\n   \n  # indented\n; comment\n",
            f"{good}  gone\n{good}  dangling\n",
            f"{good}  gone\n{good}  d\n{good}  a/x\n{good}  a\n",
            f"{good}  gone\n{bad}  a\n",
            f"{good} a\n{self.digest('*star')} *star\n{self.digest(' lead')}  lead\n",
            f"{tag} (a) = {good}\n{tag}(a)= {good}\n{tag} (a)\t=\t{bad}\n{good} a\n",
            f"{good}  a\nSHA512 (a) = {'0' * 128}\n{'0' * 128}  a\nBLAKE2b-256 (a) = {good}\n",
            f"\\{good}  a\n{self.digest('back' + chr(92) + 'slash')}  back\\slash\n",
            f"{hashlib.new(self.algorithm, b'in').hexdigest()}  -\n",
        ]
        for manifest in manifests:
            self.write("sums", manifest)
            for options in ("", "--quiet", "--status", "-w", "--strict", "--ignore-missing"):
                self.compare("-c", *options.split(), "sums", stdin=b"in")
        self.write("sums", manifests[4])
        self.compare("-c", "sums", "gone", "d", "-", "sums", stdin=b"junk\n")
        self.compare("-cw", stdin=manifests[5].encode())

    def test_closed_streams(self):
        for redirection in ("<&-", "a - <&-", "a >&-"):
            result = self.shell(f"{' '.join(self.start)} {redirection}")
            self.note(redirection, result.status, f"{result.out}|{result.err}")


@unittest.skipIf(EMULATOR, "slow, and no different from SHA-256")
class Md5LikeGnu(LikeGnu):
    algorithm = "md5"


@unittest.skipIf(EMULATOR, "slow, and no different from SHA-256")
class Sha1LikeGnu(LikeGnu):
    algorithm = "sha1"
