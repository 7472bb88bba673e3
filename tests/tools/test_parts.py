"""S3 ETags, S3 composite checksums and Dropbox hashes."""

import hashlib
from pathlib import Path

from harness import KIB, MIB, ToolTest, b64, md5, noise, over_parts, s3, spoiled

KNOWN = {  # For that many letters A.
    ("s3-etag", 0): "d41d8cd98f00b204e9800998ecf8427e",
    ("s3-etag", 8388607): "c869c2487fb0ef0a7cbdc7dd661fe682",
    ("s3-etag", 8388608): "11167db406d7946782a0ca66690aceda-1",
    ("s3-etag", 8388609): "1b73b5e3b7e061e4806e22f45f9a3ae6-2",
    ("s3-sha256", 0): "47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=",
    ("s3-sha256", 8388607): "BLO4rEqt3U+SiUKqrcIQEuCkokFYkwfIOKBMxWTjfv0=",
    ("s3-sha256", 8388608): "E+TIDmek+dPud/3DhTtces2BvfWoxmlFnDxYGI1RVh8=-1",
    ("s3-sha256", 8388609): "aZlmhxJ32QjelSjUz+4SNLOIUVyNbPuBwbB/xat0umw=-2",
    ("s3-sha1", 0): "2jmj7l5rSw0yVb/vlWAYkK/YBwk=",
    ("s3-sha1", 8388607): "TGSQYPzhoZNMl4Coe8Uk9EcQVuY=",
    ("s3-sha1", 8388608): "jukL/c1mGBze929IH2uZ5arHrDU=-1",
    ("s3-sha1", 8388609): "9bTuI0GYFWFILl4RJ1K+VL/yCCc=-2",
    ("dropbox", 0): "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    ("dropbox", 1): "1cd6ef71e6e0ff46ad2609d403dc3fee244417089aa4461245a4e4fe23a55e42",
    ("dropbox", 8388608): "e08b3ba1f538804075c5f939accdeaa9efc7b5c01865c94a41e78ca6550a88e7",
    ("dropbox", 8388609): "02c8a4aefc2bfc9036f89a7098001865885938ca580e5c9e5db672385edd303c",
}


class Writing(ToolTest):
    def test_known_answers(self):
        for (name, size), value in KNOWN.items():
            with self.subTest(name, size=size):
                self.write("f", b"A" * size)
                result = self.lanesum("-a", name, "--no-names", "f", "-", stdin=b"A" * size)
                self.assert_passes(result, f"{value}\n" * 2)

    def test_around_every_boundary(self):
        for part_size in (1000, 64 * KIB, 130_001):
            sizes = [count * part_size + off for count in (1, 2, 3, 50) for off in (-1, 0, 1)]
            names, _ = self.write_files(sizes)
            for name, schedule in (
                ("s3-etag", "-j3"),
                ("s3-sha1", "-j1"),
                ("s3-sha256", "--sequential"),
                ("s3-crc32", "-j2"),
            ):
                expected = "".join(
                    f"{s3(name, Path(n).read_bytes(), part_size, part_size)}  {n}\n" for n in names
                )
                options = ("-a", name, f"--part-size={part_size}", schedule)
                self.assert_passes(
                    self.lanesum(*options, "-c", "--quiet", stdin=expected.encode()), ""
                )

    def test_the_part_size_does_not_move_the_threshold(self):
        for size, part_size in ((6 * MIB, 5 * MIB), (10 * MIB, 16 * MIB), (8 * MIB, 130_001)):
            data = noise(size)
            self.write("f", data)
            for name in ("s3-etag", "s3-sha1", "s3-sha256", "s3-crc32"):
                options = ("-a", name, f"--part-size={part_size}", "--no-names")
                result = self.lanesum(*options, "f", "-", stdin=data)
                self.assert_passes(result, f"{s3(name, data, part_size)}\n" * 2)

    def test_dropbox_boundaries(self):
        names, _ = self.write_files([100, 100 * KIB, 4 * MIB - 1, 4 * MIB, 4 * MIB + 1])
        digests = [over_parts("sha256", Path(n).read_bytes(), 4 * MIB)[0].hex() for n in names]
        self.assertEqual(self.lanesum("-a", "dropbox", "--no-names", *names).out.split(), digests)

    def test_part_sizes(self):
        data = noise(9 * MIB)
        self.write("f", data)
        for text in ("1048576", "1M", "1MiB", "1mb", "1024k"):
            result = self.lanesum("-as3-etag", "--part-size", text, "f")
            self.assert_passes(result, f"{s3('s3-etag', data, MIB)}  f\n")
        for text in ("0", "0M", "-1", "M", "1.5M", "5X", " 5", "5Mi", "9" * 20, "99999999T"):
            self.assert_fails(
                self.lanesum("-as3-etag", "--part-size", text, "f"), "invalid --part-size"
            )
        result = self.lanesum("-as3-etag", "--part-size=1", "f", "-", stdin=data)
        self.assert_fails(result, out="")
        self.assertEqual(result.err.count("more than 100000 parts"), 2)


class Verifying(ToolTest):
    def setUp(self):
        super().setUp()
        self.data = noise(20 * MIB + 5)
        self.write("d/f", self.data)

    def expect(self, value, *options, name="s3-etag", **more):
        return self.lanesum("-a", name, "--expect", value, *options, **more)

    def test_the_part_size_is_found_and_named(self):
        for size, words in (
            (8 * MIB, "8 MiB"),
            (5 * MIB, "5 MiB"),
            (17179870, "17179870 bytes"),
            (13 * MIB, "13 MiB"),
            (10_000_000, "10000000 bytes"),
        ):
            result = self.expect(f'"{s3("s3-etag", self.data, size)}"', "d/f")
            self.assert_passes(result, "d/f: OK\n", f"part size of {words}")
        with Path("d/f").open("rb") as file:
            self.assert_passes(
                self.expect(s3("s3-etag", self.data, 7 * MIB), stdin=file), err="7 MiB"
            )

    def test_an_upload_from_the_web_console(self):
        self.write("zeros", bytes(34_567_890))
        value = "eS1aSUoSnbLv53dDOSSjmhilAUkzfJsEiZKg3+lCjBc="
        for suffix in ("-3", ""):
            self.assert_passes(
                self.expect(value + suffix, "zeros", name="s3-sha256"), err="17179870"
            )
        self.assert_fails(self.expect(value + "-2", "zeros", name="s3-sha256"))

    def test_the_expected_value_decides_whether_there_are_parts(self):
        self.assert_passes(self.expect(md5(self.data), "d/f"), "d/f: OK\n")
        plain = b64(hashlib.sha1(self.data).digest())
        self.assert_passes(self.expect(plain, name="s3-sha1", stdin=self.data), "-: OK\n")
        for data in (b"", b"small"):
            self.write("small", data)
            self.assert_passes(self.expect(md5(hashlib.md5(data).digest()) + "-1", "small"))

    def test_no_match_is_not_called_corruption(self):
        etag = s3("s3-etag", self.data, 5 * MIB)
        for value in (spoiled(etag), etag[:-1] + "4"):
            self.assert_fails(self.expect(value, "d/f"), "no part size matched", "d/f: FAILED\n")
        too_many = self.expect(etag[:-1] + "9999", "d/f")
        self.assert_fails(too_many, "no part size could be tried", "d/f: FAILED\n")
        self.assert_fails(self.expect(etag, stdin=self.data), "only 8 MiB was tried")
        self.assert_passes(self.expect(etag, "--part-size=5M", stdin=self.data), err="5 MiB")
        tagged = self.lanesum("--expect", f"s3-etag:{etag}", "--part-size=5M", stdin=self.data)
        self.assert_passes(tagged, err="5 MiB")

    def test_manifests_and_audits(self):
        self.write("sums", f"S3-ETAG (d/f) = {s3('s3-etag', self.data, 6 * MIB)}\n")
        self.assert_passes(self.lanesum("-c", "sums"), "d/f: OK\n", "6 MiB")
        self.assert_passes(self.lanesum("--audit", "sums", "d"), "", "1 unchanged")
        self.write("d/f", self.data[::-1])
        self.assert_fails(self.lanesum("-c", "sums"), "no part size matched", "d/f: FAILED\n")
        self.assert_fails(self.lanesum("--audit", "sums", "d"), out="d/f: CHANGED\n")

    def test_a_file_that_no_part_size_fits_has_changed(self):
        self.write("sums", f"S3-ETAG (f) = {s3('s3-etag', self.data, 6 * MIB)}\n")
        for content in (b"", b"cut short", self.data[:MIB]):
            self.write("cut/f", content)
            for arguments in (
                ["-C", "cut", "--audit", "sums"],
                ["--diff", "sums", "cut"],
                ["--diff", "cut", "sums"],
                ["--diff", "d", "cut", "-a", "s3-etag"],
            ):
                self.assert_fails(self.lanesum(*arguments), "no part size could", "f: CHANGED\n")

    def test_a_move_is_found_at_any_part_size(self):
        self.write("sums", f"{s3('s3-etag', self.data, 6 * MIB)}  d/old\n")
        self.assert_fails(self.lanesum("--audit", "sums", "d"), out="d/f: MOVED from d/old\n")
