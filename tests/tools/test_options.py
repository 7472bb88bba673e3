"""Keys, --expect, and what a person at a terminal sees."""

import os
import pty
import subprocess
import time

from harness import ToolTest, command, linux_only, md5, sha256, spoiled, vectors

TOOLS = ("lemacsum", "cubesum", "hwhsum", "lanesum")


class Keys(ToolTest):
    def setUp(self):
        super().setUp()
        self.vector = vectors("lemac")[2]
        self.key = self.vector["key"]
        self.write("f", bytes.fromhex(self.vector["msg"]))
        self.write("key", self.key)

    def keyed(self, *arguments):
        return self.tool(
            "lemacsum", "--key-file", "key", "--nonce", self.vector["nonce"], *arguments
        )

    def test_a_key_file_holds_bytes_or_hex(self):
        for content in (
            bytes.fromhex(self.key),
            self.key + "\n",
            self.key.upper() + "\r\n\r\n",
            "\ufeff" + self.key,
            f"\ufeff{self.key}\r\n".encode("utf-16-le"),
        ):
            self.write("key", content)
            self.assert_passes(self.keyed("f"), f"{self.vector['out']}  f\n")

    def test_a_wrong_key_file_is_refused_without_showing_it(self):
        for content in (
            "",
            self.key[:-2],
            self.key + "00",
            self.key[:-1] + "g",
            self.key * 40,
            bytes.fromhex(self.key) + b"\n",
        ):
            self.write("key", content)
            result = self.keyed("f")
            self.assert_fails(result, "exactly 16 bytes, or 32 hex digits", "")
            self.assertNotIn(self.key[:12], result.err)
        for arguments in (
            ["--key-file", self.key],
            [f"--key={self.key}"],
            [f"--secret={self.key}"],
        ):
            result = self.tool("lemacsum", *arguments, "f")
            self.assert_fails(result, out="")
            self.assertNotIn(self.key[:12], result.err)

    def test_hex_of_half_the_length_is_not_written_with(self):
        self.write("key", "0123456789abcdef")
        self.assert_fails(self.keyed("f"), "hex key is too short", "")

    def test_checking_needs_the_key_and_the_nonce(self):
        self.write("sums", self.keyed("--tag", "f").out)
        self.assert_passes(self.keyed("-c", "sums"), "f: OK\n")
        self.assert_fails(self.tool("lemacsum", "-c", "sums"), out="f: FAILED\n")
        self.assert_fails(self.tool("lemacsum", "--key-file=key", "-c", "sums"), out="f: FAILED\n")

    def test_a_manifest_cannot_choose_its_strength(self):
        self.write("key", "ab" * 32)
        keyed = ("lanesum", "-a", "highwayhash", "--key-file", "key")
        good = self.tool(*keyed, "f").out
        for weaker in (
            self.tool(*keyed, "-l", "64", "--tag", "f"),
            self.tool(*keyed, "-l128", "f"),
            self.lanesum("--tag", "f"),
            self.lanesum("-a", "md5", "f"),
        ):
            self.write("sums", good + weaker.out)
            self.assert_fails(self.tool(*keyed, "-c", "sums"), "with a key", "f: OK\n")


class Options(ToolTest):
    def test_an_option_that_would_do_nothing_is_an_error(self):
        self.write("key", "00" * 16)
        for arguments, message in (
            (["-amd5", "--key-file", "key"], "does not apply to md5"),
            (["-c", "-asha256,crc32", "--key-file", "key"], "does not apply to sha256,crc32"),
            (["--key-file", "key", "--expect", "0" * 64], "does not apply"),
            (["-check"], "-h goes with no other"),
            (["-ch"], "-h goes with no other"),
            (["-h", "-c"], "-h goes with no other"),
            (["--drop-excluded", "--audit", "key"], "goes with --update"),
            (["--accept", "--audit", "key"], "goes with --update"),
            (["--exclude", "x"], "goes with -r"),
            (["--json"], "only when verifying"),
            (["--diff", "key"], "two operands"),
            (["--diff", "--update", "key", "a", "b"], "choose one of"),
            (["-a", "highwayhash", "--nonce", "00" * 16], "does not apply"),
            (["-a", "md5", "-l", "64"], "does not apply"),
            (["-a", "cubehash-r3-256", "-2"], "does not apply"),
            (["-a", "dropbox", "--part-size", "5M"], "does not apply"),
            (["-a", "lemac", "--key-file", ""], "empty value"),
            (["-a", "lemac", "--nonce", "00"], "32 hex digits"),
            (["--expect=", "key"], "empty value"),
            (["--expect", ""], "empty value"),
            (["--expect", "0" * 64, "--expect", "1" * 64], "twice"),
            (["-o"], "requires an argument"),
            (["-j", "+010"], "must be a decimal number"),
            (["--generate=zsh"], "takes man or bash"),
            (["-j0"], "--jobs"),
            (["-j", "many"], "--jobs"),
            (["-a", "cubehash", "-l", "12"], "multiple of 8"),
            (["-a", "blake3"], "unknown algorithm"),
            (["-a", "multimixer-128"], "reveal the key"),
            (["-cr"], "meaningless"),
        ):
            with self.subTest(arguments):
                self.assert_fails(self.lanesum(*arguments), message, "")

    def test_values_are_taken_literally(self):
        for name in ("[a,b]", "[]", "-x", "a=b", "'q'"):
            self.write(f"./{name}/f", "a")
            self.assert_passes(self.lanesum("-C", name, "f"), f"{sha256(b'a')}  f\n")

    def test_every_listed_name_and_its_tag_work(self):
        self.write("f", "a")
        names = self.lanesum("--list").out.split()
        self.assertIn("s3-etag", names)
        for name in names:
            line = self.lanesum("-a", name, "--tag", "f").out
            self.assert_passes(self.lanesum("-a", line.split()[0].lower(), "--tag", "f"), line)
            self.assert_passes(self.lanesum("-c", stdin=line.encode()), "f: OK\n")

    def test_help_and_version(self):
        for tool in TOOLS:
            text = self.tool(tool, "-h").out
            self.assertIn(f"{tool} -C /mnt/backup --audit", text)
            self.assertEqual("not tampering" in text, tool in ("lemacsum", "hwhsum"))
            self.assertEqual("--key-file" in text, tool != "cubesum")
        disabled = {"HASHLANES_DISABLE": "aes"}
        self.assertIn("lemac: portable", self.tool("lemacsum", "--version", env=disabled).out)

    def test_completion(self):
        self.write("completion", self.lanesum("--generate=bash").out)
        for words, expected in (
            ("--fi x", "--files-from --files0-from"),
            ("s3-s -a", "s3-sha1 s3-sha256"),
        ):
            script = f". ./completion; _lanesum lanesum {words}; echo ${{COMPREPLY[*]}}"
            self.assert_passes(self.run_program(["bash", "-c", script]), expected + "\n")


class Expect(ToolTest):
    def test_a_pasted_digest(self):
        self.write("f", "a")
        digest = sha256(b"a")
        for form in ("{}", " {}\r\n", "sha256:{}", "SHA256: {}"):
            self.assert_passes(
                self.lanesum("--expect", form.format(digest.upper()), "f"), "f: OK\n"
            )
            result = self.lanesum("--expect", form.format(spoiled(digest)), "f")
            self.assert_fails(result, f"expected {spoiled(digest)}", "f: FAILED\n")
            self.assertIn(f"computed {digest}", result.err)
        self.assert_passes(self.lanesum("--expect", md5(b"a"), stdin=b"a"), "-: OK\n")
        self.assert_fails(self.lanesum("--expect", digest[:63], "f"), "63 characters", "")
        self.assert_fails(self.lanesum("-asha256", "--expect", md5(b"a"), "f"), "no SHA256 digest")
        self.assert_fails(self.tool("cubesum", "--expect", f"sha256:{digest}", "f"), "is marked")
        self.assert_fails(self.lanesum("--expect", digest, "gone"), "No such file")
        self.assert_fails(self.lanesum("--expect", digest, "f", "f"), "one file")


@linux_only
class Terminal(ToolTest):
    def on_terminal(self, *arguments, slow_input=False, streams=("stdout", "stderr")):
        ours, theirs = pty.openpty()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | dict.fromkeys(
            streams, theirs
        )
        with subprocess.Popen(
            command("lanesum", *arguments), stdin=subprocess.PIPE, **pipes
        ) as run:
            if slow_input:  # The first write returns only once the tool is reading.
                for size, pause in ((1 << 17, 1.2), (1, 0.1)):
                    run.stdin.write(bytes(size))
                    run.stdin.flush()
                    time.sleep(pause)
            _, piped_errors = run.communicate()
        os.write(theirs, b"end")
        screen = b""
        while not screen.endswith(b"end"):
            screen += os.read(ours, 1 << 16)
        os.close(ours)
        os.close(theirs)
        return screen[:-3] + (piped_errors or b"")

    def test_control_characters_never_arrive_raw(self):
        name = os.fsdecode(b"a\x1b[2J\x9b\xc2\x9bb")
        self.write(name, "a")
        self.write("sums", f"{sha256(b'a')}  {name}\n{sha256(b'a')}  gone{name}\n")
        for arguments in ([name], ["-z", name], ["-c", "sums"], ["-" + name[1:]]):
            screen = self.on_terminal(*arguments)
            self.assertRegex(screen, rb"\\x1b|\\033")
            self.assertNotRegex(screen, b"[\x1b\x9b]")

    def test_progress_shows_on_a_terminal_after_a_second(self):
        self.assertRegex(self.on_terminal(slow_input=True), rb"128\.0 KiB, .*B/s\r +\r[0-9a-f]{64}")
        self.assertNotIn(b"B/s", self.on_terminal())
        self.assertNotIn(b"B/s", self.on_terminal("--no-progress", slow_input=True))
        self.assertNotIn(b"B/s", self.on_terminal(slow_input=True, streams=["stdout"]))

    def test_progress_has_a_total_where_the_manifest_knows_one(self):
        self.write("a", "a")
        self.write("sums", f"{sha256(bytes((1 << 17) + 1))}  -\n" + f"{sha256(b'a')}  a\n")
        self.assertIn(b"0/2 files", self.on_terminal("-c", "sums", slow_input=True))
