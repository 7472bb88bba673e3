"""What must work on every platform, Windows included."""

from pathlib import Path

from harness import KIB, MIB, SUFFIX, ToolTest, md5, noise, sha256, vectors


class Basics(ToolTest):
    def test_standard_input_is_binary(self):
        self.assert_passes(
            self.tool("lemacsum", stdin=b"hello"), "b2e64fbf9da60940f54a4cd3ee07c37d  -\n"
        )
        data = b"a\r\nb\n\x1a\x00" + noise(5 * MIB)
        self.assert_passes(self.lanesum(stdin=data), f"{sha256(data)}  -\n")

    def test_each_tool_gives_the_known_answers(self):
        def hwh(line):
            return ["hwhsum", "-l", line["h"], "--key-file", "key"]

        def cube(line):
            revision = {("16", "32"): "-3", ("160", "160"): "-2"}.get((line["i"], line["f"]))
            return revision and line["b"] == "32" and ["cubesum", revision, "-l", line["h"]]

        def mac(*tool):
            return lambda line: [*tool, "--key-file", "key", "--nonce", line["nonce"]]

        for family, arguments in {
            "lemac": mac("lemacsum"),
            "petitmac": mac("lanesum", "-a", "petitmac"),
            "highwayhash": hwh,
            "cubehash": cube,
            "sha1": lambda _: ["lanesum", "-a", "sha1"],
        }.items():
            lines = [line for line in vectors(family) if arguments(line)]
            self.assertTrue(lines)
            for line in lines[:2] + lines[-2:]:
                with self.subTest(family, line=line):
                    self.write("key", line.get("key", ""))
                    self.write("f", bytes.fromhex(line["msg"]))
                    self.assert_passes(self.tool(*arguments(line), "f"), f"{line['out']}  f\n")

    def test_unicode_names_round_trip(self):
        for name in ("tree/nö.txt", "tree/日本/😀"):
            self.write(name, name)
        self.assert_passes(self.lanesum("-r", "tree", "-o", "sümme"), "")
        self.assertEqual(
            Path("sümme").read_bytes().decode(),
            "".join(f"{sha256(n.encode())}  {n}\n" for n in ("tree/nö.txt", "tree/日本/😀")),
        )
        self.assert_passes(self.lanesum("-c", "sümme"), "tree/nö.txt: OK\ntree/日本/😀: OK\n")
        self.write("tree/nö.txt", "changed")
        self.assert_fails(self.lanesum("-c", "--quiet", "sümme"), out="tree/nö.txt: FAILED\n")
        self.assert_passes(self.lanesum("-r", "tree", "-o", "sümme"), "")
        self.assert_passes(self.lanesum("--audit", "sümme", "tree"), "", "2 unchanged")

    def test_a_sealed_archive_is_updated(self):
        self.write("key", "ab" * 32)
        for name in ("t/a", "t/d/b", "t/d/c.tmp"):
            self.write_old(name, name)
        update = ("--key-file", "key", "-C", "t", "--update", "sums")
        self.assert_passes(self.lanesum(*update, "--exclude=*.tmp"), "a: NEW\nd/b: NEW\n", "2 new")
        self.assertIn("# 3 1600000000.1234567", Path("sums").read_text())
        Path("t/a").rename("t/d/a")
        self.assert_passes(self.lanesum(*update), "d/a: MOVED from a\n", "1 unchanged")
        self.write_old("t/d/b", "t/d/X")
        self.assert_fails(self.lanesum("-C", "t", "--audit", "sums"), out="d/b: CORRUPT\n")

    def test_an_audit_takes_a_backslash_for_a_slash(self):
        self.write("t/d/a", "a")
        self.write("sums", f"{sha256(b'a')}  t\\d\\a\n")
        for operand in ["t", "t/d", *(["t\\d"] if SUFFIX else [])]:
            self.assert_passes(self.lanesum("--audit", "sums", operand), "", "1 unchanged")

    def test_files_of_every_kind_of_size(self):
        sizes = [0, 1, 63, 64, 4096, 64 * KIB, 64 * KIB + 1, 128 * KIB, 300_001, 3 * MIB, 9 * MIB]
        names, manifest = self.write_files(sizes)
        self.assert_passes(self.lanesum("-j3", *names), manifest)
        self.assert_passes(self.lanesum("-j2", names[-1]), manifest.splitlines(True)[-1])
        expected = "".join(f"{md5(Path(name).read_bytes())}\n" for name in names)
        self.assert_passes(self.lanesum("-a", "md5", "--no-names", *names), expected)

    def test_an_error_names_its_file(self):
        self.write("d/a", "a")
        result = self.lanesum("missing", "d", "d/a")
        self.assert_fails(result, "missing: No such file", f"{sha256(b'a')}  d/a\n")
        self.assertIn("d: Is a directory", result.err)
