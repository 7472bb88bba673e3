"""With a key, the whole manifest is authentic."""

import hmac
import random
import re
import sys
from pathlib import Path

from harness import QUICK, SLOW, ToolTest, sha256
from test_damage import edits_of

DOCS = Path(__file__).resolve().parents[2] / "docs"
KEY = bytes(range(100, 132))
TOOLS = (
    ["lanesum", "--key-file", "key"],
    ["lanesum", "-a", "sha512", "--key-file", "key"],
    ["lemacsum", "--key-file", "short-key"],
    ["hwhsum", "--key-file", "key"],
)


class Seals(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("key", KEY)
        self.write("short-key", KEY[:16])
        for name in ("t/a", "t/b"):
            self.write_old(name, name)

    def seal(self, tool, *options):
        Path("sums").unlink(missing_ok=True)
        self.assert_passes(self.tool(*tool, "-r", "t", "-o", "sums", *options), "")
        return Path("sums").read_bytes()

    def test_a_stranger_can_verify_a_seal_by_the_docs(self):
        script = re.search(r"```python\n(.*?)```", (DOCS / "manifests.md").read_text(), re.DOTALL)[
            1
        ]
        for tool in TOOLS:
            sealed = self.seal(tool)
            verify = [sys.executable, "-c", script, tool[-1], "sums"]
            self.assert_passes(self.run_program(verify))
            self.write("sums", sealed.replace(b"t/a", b"t/c"))
            self.assert_fails(self.run_program(verify), "does not match")

    def test_the_key_of_the_files_is_as_the_docs_say(self):
        for tool, size in ((TOOLS[2], 16), (TOOLS[3], 32)):
            sealed = self.seal(tool)
            salt = re.search(rb"salt=(\w+)", sealed)[1]
            self.assertNotIn(salt, self.seal(tool))
            derived = hmac.digest(KEY[:size], b"hashlanes file key\0" + salt + b"\0", "sha256")
            self.write("derived", derived[:size])
            self.assertIn(self.tool(tool[0], "--key-file", "derived", "t/a").out.encode(), sealed)

    def test_every_way_of_writing_seals_and_any_line_end_verifies(self):
        for tool in TOOLS:
            Path("archive").unlink(missing_ok=True)
            self.tool(*tool, "--update", "archive", "t")
            plain = self.seal(tool)
            for sealed in (
                Path("archive").read_bytes(),
                self.tool(*tool, "-r", "t").out.encode(),
                self.seal(tool, "-z", "--tag"),
                b"\xef\xbb\xbf" + plain.replace(b"\n", b"\r\n"),
                plain.decode().encode("utf-16"),
            ):
                self.assert_passes(self.tool(*tool, "-c", stdin=sealed), "t/a: OK\nt/b: OK\n")

    def test_no_edit_passes(self):
        rng = random.Random(1)
        for tool in TOOLS:
            sealed = self.seal(tool)
            lines = sealed.splitlines(True)
            places = range(len(lines))
            edits = list(edits_of(sealed[:-1]))
            edits = edits if SLOW else rng.sample(edits, 10 if QUICK else 100)
            for changed in (
                *(lines[:i] + lines[i + 1 :] for i in places),
                *([*lines[:i], b"#" + lines[i], *lines[i + 1 :]] for i in places),
                *([*lines[:i], new, *lines[i:]] for i in range(7) for new in (b"\n", lines[2])),
                [lines[0], *lines[3:5], *lines[1:3], lines[5]],
                lines[1:-1],
                lines * 2,
                [b"# hashlanes manifest 1 algorithm=SHA256\n", *lines[1:-1], lines[-1][:27]],
            ):
                edits.append(b"".join(changed))
            for edit in edits:
                with self.subTest(tool=tool, edit=edit):
                    self.write("sums", edit)
                    result = self.tool(*tool, "-c", "sums")
                    self.assert_fails(result)
                    self.assertNotIn("OK", result.out)
                    self.assert_fails(self.tool(*tool, "-c", stdin=edit))

    def test_without_the_key_or_with_another(self):
        before = self.seal(TOOLS[0])
        self.assert_passes(self.lanesum("-c", "--quiet", "sums"), "", "seal was not verified")
        self.assert_fails(self.lanesum("--update", "sums", "t", "--accept"), "give --key-file")
        for mode in ("--check", "--audit", "--update"):
            self.assert_fails(
                self.lanesum("--key-file=short-key", mode, "sums"), "does not match", ""
            )
        self.assertEqual(Path("sums").read_bytes(), before)
        self.seal(TOOLS[2])
        self.assert_fails(self.tool("lemacsum", "-c", "sums"), "need the key", "")

    def test_a_description_without_a_seal_is_not_believed(self):
        for tool, tag in ((TOOLS[0], "SHA256"), (TOOLS[2], "LEMAC")):
            forged = (
                f"# hashlanes manifest 1 algorithm={tag} exclude=*\n# end of hashlanes manifest\n"
            )
            bare = self.tool(*TOOLS[2], "t/a").out if tag == "LEMAC" else ""
            for manifest in (forged, bare + forged):
                self.write("sums", manifest)
                for mode in ("--audit", "--update", "--diff"):
                    self.assert_fails(self.tool(*tool, mode, "sums", "t"), "no seal")

    def test_a_nonce_is_recorded(self):
        self.seal(TOOLS[2], "--nonce", "AB" * 16)
        self.assert_passes(self.tool(*TOOLS[2], "-c", "--quiet", "sums"), "")
        self.assert_fails(self.tool(*TOOLS[2], "--nonce", "cd" * 16, "-c", "sums"), "another nonce")

    def test_an_update_keeps_the_seal_and_the_old_entries(self):
        for tool in TOOLS:
            self.write_old("t/a", "t/a")
            self.seal(tool)
            self.write("t/a", "changed")
            for mode in ("--update", "--audit"):
                self.assert_fails(self.tool(*tool, mode, "sums", "t"), out="t/a: CHANGED\n")
            self.assert_passes(self.tool(*tool, "--update=sums", "t", "--accept", "--quiet"), "")
            self.assert_passes(self.tool(*tool, "-c", "--quiet", "sums"), "")

    def test_a_manifest_without_a_seal_is_sealed_only_on_request(self):
        self.lanesum("--update", "sums", "t")
        self.write_old("t/a", "t/X")  # A forger can make any stamp fit.
        self.assert_fails(self.tool(*TOOLS[0], "--update", "sums", "t"), "no seal")
        self.assert_fails(self.tool(*TOOLS[0], "--update", "sums", "t", "--accept"), "no seal")
        self.assert_fails(self.tool(*TOOLS[0], "--update", "sums", "t", "--seal"), "1 corrupt")
        self.assertIn(sha256(b"t/a"), Path("sums").read_text())

    def test_a_bare_keyed_list_is_taken_over_whole_or_not_at_all(self):
        bare = self.tool(*TOOLS[2], "t/a", "t/b").out
        self.write("sums", bare)
        self.write("t/a", "changed")
        self.assert_fails(self.tool(*TOOLS[2], "--update", "sums", "t"), "cannot be sealed")
        self.assertEqual(Path("sums").read_text(), bare)
        self.write("t/a", "t/a")
        self.assert_passes(self.tool(*TOOLS[2], "--update", "sums", "t"), "", "2 unchanged")
        self.assertIn("seal=", Path("sums").read_text())
        self.assert_passes(self.tool(*TOOLS[2], "-c", "--quiet", "sums"), "")
