"""The same cases through GNU's tools and ours."""

import hashlib
import os
import re
import shutil
import subprocess
import unittest

from harness import BIN, EMULATOR, ToolTest, spoiled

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


def has_gnu_9_1():
    """Later versions quote the names in results."""
    if not shutil.which("sha256sum"):
        return False
    version = subprocess.run(["sha256sum", "--version"], capture_output=True, check=False).stdout
    return re.search(rb"GNU coreutils\) 9\.[01]\n", version) is not None


@unittest.skipUnless(has_gnu_9_1(), "needs GNU coreutils 9.0 or 9.1")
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

    def digest(self, name):
        return hashlib.new(self.algorithm, os.fsencode(name)).hexdigest()

    def compare(self, *arguments, messages=True, **options):
        """With `messages`, standard error must match too, in its place among the results."""
        merged = {"stderr": subprocess.STDOUT} if messages else {}
        gnu = self.run_program([self.program, *arguments], **options, **merged)
        ours = self.run_program(
            [*EMULATOR, f"links/{self.program}", *arguments], **options, **merged
        )
        with self.subTest(arguments=arguments, **options):
            self.assertEqual((ours.out, ours.status), (gnu.out, gnu.status))
            self.assertEqual(bool(ours.err), bool(gnu.err))
        return gnu.out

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
                with self.subTest(manifest=manifest):
                    self.compare("-c", *options.split(), "sums", stdin=b"in")
        self.write("sums", manifests[4])
        self.compare("-c", "sums", "gone", "d", "-", "sums", stdin=b"junk\n")
        self.compare("-cw", stdin=manifests[5].encode())

    def test_closed_streams(self):
        for redirection in ("<&-", "a - <&-", "a >&-"):
            gnu = self.shell(f"{self.program} {redirection}")
            ours = self.shell(f"{' '.join(EMULATOR)} links/{self.program} {redirection}")
            self.assertEqual((ours.out, ours.err, ours.status), (gnu.out, gnu.err, gnu.status))


@unittest.skipIf(EMULATOR, "slow, and no different from SHA-256")
class Md5LikeGnu(LikeGnu):
    algorithm = "md5"


@unittest.skipIf(EMULATOR, "slow, and no different from SHA-256")
class Sha1LikeGnu(LikeGnu):
    algorithm = "sha1"
