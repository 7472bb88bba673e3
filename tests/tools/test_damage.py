"""Damage a file, then flip any one bit or drop any one byte of its entry: the check still fails.

A seeded sample of the edits is tried, and with HASHLANES_SLOW=1 all of them.
"""

import random
from pathlib import Path

from harness import QUICK, SLOW, ToolTest, spoiled
from test_forms import DATA, LISTS

TOOLS = (
    ["lanesum"],
    *(
        ["lanesum", "-a", name]
        for name in ("md5", "sha256", "sha384", "crc32", "crc32c", "s3-sha1")
    ),
    ["lemacsum"],
    ["lemacsum", "--key-file", "key"],
    ["hwhsum"],
    ["hwhsum", "-l", "64"],
    ["cubesum"],
    ["cubesum", "-3", "-l", "8"],
)
STYLES = ([], ["-b"], ["--tag"], ["-z"], ["--tag", "-z"], ["--base64"], ["--tag", "--base64"])
# With characters that are one bit from a line break, a NUL or a blank, and one that is escaped.
NAMES = ("f", "c J@*0", "back\\slash")


def edits_of(entry):
    for at, byte in enumerate(entry):
        yield entry[:at] + entry[at + 1 :]
        yield from (entry[:at] + bytes([byte ^ 1 << bit]) + entry[at + 1 :] for bit in range(8))


class Damage(ToolTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)
        self.write("key", "ab" * 16)
        self.write("good", DATA)

    def assert_no_edit_passes(self, check, before, entry, after, name):
        self.write(name, DATA)
        self.write("sums", before + entry + after)
        self.assertEqual(self.tool(*check, "-c", "sums").status, 0)
        self.write(name, spoiled(DATA.decode()))
        edits = list(edits_of(entry))
        for edit in edits if SLOW else self.random.sample(edits, 3 if QUICK else 25):
            self.write("sums", before + edit + after)
            result = self.tool(*check, "-c", "sums")
            if result.status != 1:
                with self.subTest(check=check, edit=edit):
                    self.assert_fails(result)

    def test_what_the_tools_write(self):
        for index, (tool, style) in enumerate((t, s) for t in TOOLS for s in STYLES):
            name = NAMES[index % len(NAMES)]
            self.write(name, DATA)
            good, entry = (self.tool(*tool, *style, n).out.encode() for n in ("good", name))
            # The algorithms that lanesum can tell by itself are checked that way too.
            is_free = tool[0] == "lanesum" and "--tag" in style and index % 2
            before, after = ((good, b""), (b"", good), (good, good))[index // 3 % 3]
            self.assert_no_edit_passes(["lanesum"] if is_free else tool, before, entry, after, name)

    def test_a_manifest_that_describes_itself(self):
        self.write_old("f", DATA)
        self.lanesum("--update", "archive", "f", "good")
        lines = Path("archive").read_bytes().splitlines(True)
        before, entry, after = lines[0], b"".join(lines[1:3]), b"".join(lines[3:])
        self.assert_no_edit_passes(["lanesum"], before, entry, after, "f")

    def test_what_others_write(self):
        for before, entry in LISTS.values():
            good = (
                entry.replace("(f)", "(good)").replace(" f\n", " good\n").replace(",f\n", ",good\n")
            )
            good = "good" + good[1:] if good.startswith("f ") else good
            for first, last in ((before + good, ""), (before, good)):
                parts = (first.encode(), entry.encode(), last.encode())
                self.assert_no_edit_passes(["lanesum"], *parts, "f")
