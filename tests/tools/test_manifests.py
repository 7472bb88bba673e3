"""Manifests as people save them."""

import hashlib
import os

from harness import MIB, ToolTest, b64, md5, noise, sha256, spoiled

A, B = sha256(b"a"), sha256(b"b")
BOTH_OK = "a: OK\nb: OK\n"
PGP_HEAD = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n"
PGP_TAIL = "-----BEGIN PGP SIGNATURE-----\n\niQIzBAEBCAAdFiEE\n=AbCd\n-----END PGP SIGNATURE-----\n"


class ManifestTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("a", "a")
        self.write("b", "b")

    def check(self, manifest, *options, tool=("lanesum", "-a", "sha256"), name="sums"):
        self.write(name, manifest)
        return self.tool(*tool, "-c", *options, name)

    def verifies(self, make, *options, digest=A, out=BOTH_OK, err="", **where):
        """`make` gives the manifest for a digest: it passes with the right one alone."""
        self.assert_passes(self.check(make(digest), *options, **where), out, err)
        self.assert_fails(self.check(make(spoiled(digest)), *options, **where), "did NOT match")


class Accepted(ManifestTest):
    def test_line_ends_case_and_comments(self):
        self.verifies(lambda h: f"# c\r\n\r\n{h.upper()}  a\r\n\n{B} *b", "--strict")

    def test_byte_order_marks(self):
        self.verifies(lambda h: f"\ufeff{h}  a\n{B}  b\n", "--strict")
        self.verifies(lambda h: f"\ufeff{A}  a\n\ufeff{h}  b\n", "--strict", digest=B)

    def test_utf16(self):
        self.write("ਊ😀", "b")  # U+0A0A is two LF bytes.
        for order in ("utf-16-le", "utf-16-be"):
            self.verifies(
                lambda h, order=order: f"\ufeff{h}  a\r\n{B}  ਊ😀\r\n".encode(order),
                "--strict",
                out="a: OK\nਊ😀: OK\n",
            )
        self.assert_fails(self.check(f"{A}  a\n".encode("utf-16-le")), "no properly formatted")
        appended = f"\ufeff{A}  a\n".encode("utf-16-le") + f"{A}  b\n".encode()
        self.assert_fails(self.check(appended), "2: the line is not valid UTF-16")
        cut = f"\ufeff{A}  a\n{B}  b".encode("utf-16-le")[:-1]
        self.assert_fails(self.check(cut), "2: the line is not valid UTF-16")

    def test_one_space_after_two(self):
        self.verifies(lambda h: f"{A}  a\n{h} b\n", "--strict", digest=B)

    def test_two_spaces_after_one_are_not_skipped_as_missing(self):
        self.verifies(lambda h: f"{A} a\n{h}  b\n", "--ignore-missing", digest=B, out=None)

    def test_trailing_blanks_are_not_skipped_as_missing(self):
        self.verifies(lambda h: f"SHA256 (b) = {B} \n{h}  a \n", "--ignore-missing", out=None)

    def test_names_are_repaired_in_every_mode(self):
        self.write("d/f", "a")
        for line in ("{}  d/f \t", "{}  *d/f", "{} *d\\f ", "{}   d/f"):
            self.verifies(lambda h, line=line: line.format(h) + "\n", out=None)
            self.write("sums", line.format(A) + "\n")
            self.assert_passes(self.lanesum("--audit", "sums", "d", "--quiet"), "")

    def test_comments_and_blank_lines_are_silent(self):
        comments = f"; by a copier\n \t\n  # indented\n#{B}  gone\n; {B}  gone\n"
        self.verifies(lambda h: f"{comments}{h}  a\n{B}  b\n", "--strict")

    def test_other_spellings_of_a_tagged_line(self):
        self.verifies(lambda h: f"SHA2-256(a)= {h}\nsha256 (b) = {B}\n", "--strict")
        self.verifies(lambda h: f"SHA256 (a) = {b64(bytes.fromhex(h))}\n{B}  b\n", "--strict")

    def test_nul_records(self):
        self.write("x\ny", "b")
        for options in ([], ["-z"]):
            self.verifies(lambda h: f"{A}  a\0{h}  x\ny\0", *options, digest=B, out=None)
        self.verifies(lambda h: f"{B}  x\ny\0{h}  a\0", "-z", out="\\x\\ny: OK\na: OK\n")
        self.assert_fails(self.check(f"{A}  a\n{B}  b\0{A}  b\0"), "use -z")
        self.assert_fails(self.check(f"{A}  a\0\0\0{B}  b\0"), "2: improperly")
        self.assert_fails(self.check(f"{A}  a\0junk\n{A}  b\n"), "holds lines")

    def test_lines_among_nul_records_are_not_skipped_as_one_missing_file(self):
        for lines in (f"{A}  b\n{A}  a\n", f"{A}  b\n{A}  a\0", f"SHA256(b)= {A}\nSHA256(a)= {A}"):
            self.assert_fails(self.check(f"{A}  a\0{lines}", "--ignore-missing"), "may hold lines")
        self.assert_fails(self.check(f"{A}  a\0{A}  b\n", "--ignore-missing"), "did NOT match")
        self.assert_passes(self.check(f"{A}  a\0{A}  gone\0", "--ignore-missing"), "a: OK\n")

    def test_clear_signed(self):
        self.verifies(
            lambda h: f"{PGP_HEAD}{h}  a\n- {B}  b\n{PGP_TAIL}".replace("\n", "\r\n"),
            "--strict",
            err="signature was not checked",
        )
        signed = f"{PGP_HEAD}{A}  a\n{PGP_TAIL}"
        entry = f"{B}  b\n"
        for manifest in (
            entry + signed,
            signed + entry,
            signed + signed,
            signed.replace("Hash:", entry + "Hash:"),
            signed.replace("=AbCd\n", entry),
        ):
            self.assert_fails(self.check(manifest), "the signed text")
        self.assert_fails(self.check(f"{PGP_HEAD}{A}  a\n"), "cut short")

    def test_only_what_gpg_takes_for_signed_is(self):
        note = f"{PGP_HEAD}A note.\n{PGP_TAIL}"
        for lead in (" ", "\t", "x\n\ufeff"):
            fake = f"{lead}{PGP_HEAD}{A}  a\n{lead}-----BEGIN PGP SIGNATURE-----\n"
            self.assert_fails(self.check(fake + note), "the signed text")
        early_end = f"{PGP_HEAD}-----END PGP MESSAGE-----\n{A}  a\n{PGP_TAIL}"
        self.assert_fails(self.check(early_end), "the signed text", "")
        self.write("a ", "not signed for")
        self.assert_passes(self.check(f"{PGP_HEAD}{A}  a \n{PGP_TAIL}"), "a: OK\n", "signature")

    def test_windows_paths(self):
        self.write("dir/file", "a")
        self.verifies(lambda h: f"{h} *dir\\file\n", out="dir\\file: OK\n")
        self.write("dir\\file", "b")
        self.verifies(lambda h: f"{h} *dir\\file\n", digest=B, out="dir\\file: OK\n")

    def test_a_digest_alone_checks_the_file_beside_it(self):
        self.write("x/a.iso", "a")
        self.verifies(lambda h: f"{h}\r\n", name="x/a.iso.sha256", out="x/a.iso: OK\n")
        self.assert_fails(self.check(f"{A}\n"), "--expect")
        self.assert_fails(self.check(f"{A}\n{B}  b\n", name="a.sha256"), "no file name")

    def test_lanesum_goes_by_tag_or_length(self):
        sha1 = hashlib.sha1(b"a").hexdigest()
        lemac = self.tool("lemacsum", "--tag", "b").out
        self.verifies(
            lambda h: f"{h}  a\n{sha1}  a\nMD5 (b) = {md5(b'b')}\n{B}  b\n{lemac}",
            "--strict",
            digest=md5(b"a"),
            tool=["lanesum"],
            out="a: OK\n" * 2 + "b: OK\n" * 3,
        )
        self.assert_fails(self.check(self.tool("lemacsum", "a").out, tool=["lanesum"]), "with -a")

    def test_the_size_comes_from_the_tag_or_the_length(self):
        for tool, bits in (("cubesum", "512"), ("cubesum", "128"), ("hwhsum", "128")):
            digest = self.tool(tool, "-l", bits, "--no-names", "a").out.strip()
            tagged = self.tool(tool, "-l", "64", "--tag", "b").out
            self.verifies(lambda h, tagged=tagged: f"{h}  a\n{tagged}", digest=digest, tool=[tool])
        self.assert_passes(
            self.check(self.tool("cubesum", "-2", "--tag", "a").out, tool=["cubesum"])
        )
        short = self.tool("hwhsum", "-l", "64", "a").out
        self.assert_fails(self.check(short, tool=["hwhsum"]), "wrong length")
        self.assert_passes(self.check(short, "-l", "64", tool=["hwhsum"]), "a: OK\n")


class Refused(ManifestTest):
    def test_prose_and_other_algorithms_are_skipped_with_a_warning(self):
        for line in (
            "SHA256 checksums for 1.0 (final)",
            "SHA256 hash of each file:",
            "Release 20270104",
            "Version  1.2.3",
            "Marked with a *",
            "Thanks to all.  See https://example.org/releases/download/v1.0/NOTES for more.",
            "  * fixed a crash in f(x) when x = 0",
            "=========================================",
            f"BLAKE2b (b) = {'0' * 128}",
            f"MD5 (b) = {'0' * 32}",
            f"{'0' * 128}  b",
        ):
            self.verifies(
                lambda h, line=line: f"{line}\n{h}  a\n", out="a: OK\n", err="1 line is improperly"
            )
            self.assert_fails(self.check(f"{line}\n{A}  a\n", "--strict"))

    def test_a_shorter_standard_digest_must_be_that_algorithms(self):
        for right in (md5(b"b"), hashlib.sha1(b"b").hexdigest()):
            self.verifies(
                lambda h: f"{A}  a\n{h}  b\n",
                digest=right,
                out="a: OK\n",
                err="1 line is improperly",
            )
            self.assert_fails(
                self.check(f"{A}  a\n{B[: len(right)]}  b\n"), "2: the digest is too short"
            )
            self.assert_fails(self.check(f"{right}  b\n"), "no properly formatted")

    def test_a_damaged_entry_fails_by_line(self):
        for line in (
            f"{B[:63]}  b",
            f"{B}0  b",
            f"{B[:56]}  b",
            B[:20],
            f"{B[:9]}x{B[10:]}  b",
            f"{B}b",
            f"{B} ",
            f"\\{B}  b\\q",
            f"\\{B}  b\\",
            f"SHA256 (b) = {B[:63]}",
            f"SHA256 (b) = {B} x",
            f"SHA256 b) = {B}",
            f"{A}  a\r{B}  b",
            "SHA256 (b",
            f"SHA256 () = {B}",
        ):
            with self.subTest(line):
                self.assert_fails(self.check(f"{A}  a\n{line}\n"), "sums: 2: ", "a: OK\n")

    def test_a_line_that_leaves_a_file_unchecked_fails(self):
        for line in (
            f"{'':32}  b",
            f"{'UNSUPPORTED':>32}  b",
            "ERROR  b",
            "UNSUPPORTED  my file",
            f"{'error':>32}  my file",
            "uWtZ9t9Dg==  my file",
            f"b  {md5(b'b')}  {B}",
            f"b SHA256 {B}",
            "  b",
            f"SHC256 (b) = {B}",
            "SHA256 (b) = unknown",
            f"#{B[1:]}  b",
            f";{B[1:]}  b",
            f"{B[:7]} {B[8:]}  b",
            f"the digest of b is {B}.",
        ):
            for tool in (["lanesum"], ["lanesum", "-a", "sha256"]):
                with self.subTest(line, tool=tool):
                    self.assert_fails(
                        self.check(f"{A}  a\n{line}\n", "--ignore-missing", tool=tool), "sums: 2: "
                    )
        self.assert_fails(self.check(f"Origin: me\nb: {B}\n{A}  a\n"), "sums: 2: ")

    def test_without_a_choice_every_algorithm_is_checked_or_named(self):
        plain = {"tool": ["lanesum"]}
        self.assert_fails(
            self.check(f"{A}  a\n{'0' * 128}  b\n", **plain), out="a: OK\nb: FAILED\n"
        )
        self.assert_fails(self.check(f"{A}  a\nBLAKE2b (b) = {B}\n", **plain), "for BLAKE2B")
        self.assert_fails(self.check(f"{A}  a\n{B[:56]}  b\n", **plain), "for SHA224")

    def test_lines_that_end_in_cr_alone_are_named(self):
        for manifest in (f"{A}  a\r{B}  b\r", f"# a comment\r{A}  a\r"):
            self.assert_fails(self.check(manifest), "lines end in CR alone", "")

    def test_joined_entries_are_not_one_missing_file(self):
        for joined in (f"{A}  a{B}  b", f"SHA256 (a) = {A}SHA256 (b) = {B}"):
            self.assert_fails(self.check(f"{A}  a\n{joined}", "--ignore-missing"), "second entry")
        self.assert_passes(self.check(f"{A}  a\n{B}  blobs/{B}\n", "--ignore-missing"), "a: OK\n")

    def test_many_bad_lines_get_a_count_and_a_binary_file_one_message(self):
        manifest = f"{A}  a\n" + f"{B[:63]}  b\n" * 1000
        result = self.check(manifest)
        self.assert_fails(result, "995 more such lines")
        self.assertEqual(len(result.err.splitlines()), 7)
        self.assertEqual(self.check(manifest, "--warn").err.count("wrong length"), 1000)
        for start in (b"\x1f\x8b\x08\0", b"\xff\xd8\xff\xe0\0", b"\x89PNG\r\n\x1a\n", bytes(99)):
            result = self.check(start + noise(MIB))
            self.assert_fails(result, "binary file", "")
            self.assertEqual(len(result.err.splitlines()), 1)

    def test_a_cause_is_suggested_only_where_it_is_likely(self):
        plain = {"tool": ["lanesum"]}
        both_bad = f"{B}  a\n{A}  b\n"
        for manifest, name in ((f"{B}  a\n", "sums"), (both_bad, "SHA256SUMS")):
            self.assertNotIn("-a", self.check(manifest, name=name, **plain).err)
        self.assert_fails(self.check(both_bad, **plain), "name it with -a")
        self.assert_fails(self.lanesum("--audit", "sums", "a", "b"), "name it with -a")
        with_nonce = self.tool("lemacsum", "--nonce", "01" * 16, "a", "b").out
        self.assert_fails(self.check(with_nonce, tool=["lemacsum"]), "--nonce")

    def test_nothing_verified_fails(self):
        for tool in ("lemacsum", "cubesum", "hwhsum", "lanesum"):
            for manifest in ("", "junk\n", "# comment\n"):
                self.assert_fails(self.check(manifest, tool=[tool]), "no properly formatted")
        self.assert_fails(self.check(f"{A}  gone\n", "--ignore-missing"), "no file was verified")

    def test_a_huge_record_is_refused_at_once(self):
        result = self.check(f"{A}  a\n{'x' * (MIB + 1)}\n{B}  b\n")
        self.assert_fails(result, "2: the line is longer than 1 MiB", "a: OK\n")
        self.assertLess(len(result.err), 200)
        self.assert_fails(self.shell("yes | tr -d '\\n' | $L -c"), "1: the line is longer")

    def test_windows_reports_point_to_expect(self):
        for report in (
            f"SHA256 hash of a:\r\n{A}\r\nCertUtil: -hashfile command completed successfully.\r\n",
            f"\ufeff\r\nAlgorithm  Hash\r\n---  ---\r\nSHA256  {A.upper()}\r\n".encode("utf-16-le"),
            f"\nAlgorithm : SHA256\nHash      : {A.upper()}\nPath      : C:\\a\n",
        ):
            self.assert_fails(self.check(report, name="a.sha256"), "--expect", "")

    def test_standard_input_is_not_both_manifest_and_file(self):
        self.assert_fails(self.lanesum("-c", stdin=os.fsencode(f"{A}  a\n{B}  -\n")), "both")
