"""Checksums in the forms that other programs and services give them."""

import os
import unittest

from harness import BIN, EMULATOR, MIB, ToolTest, b64, digest_of, noise, s3

DATA = b"123456789"
# The check values of the CRC catalogue.
CRCS = {"crc32": "cbf43926", "crc32c": "e3069283", "crc64nvme": "ae8b14860a799888"}


def raw(algorithm):
    return bytes.fromhex(CRCS[algorithm]) if algorithm in CRCS else digest_of(algorithm, DATA)


def hexed(algorithm):
    return raw(algorithm).hex()


def grouped(algorithm, width):
    digits = hexed(algorithm).upper()
    groups = [digits[at : at + width] for at in range(0, len(digits), width)]
    return "\n     ".join(" ".join(groups[at : at + 7]) for at in range(0, len(groups), 7))


# Each is the text before an entry for the file "f", and that entry.
LISTS = {
    "rhash": ("", f"MD5   (f) = {hexed('md5')}\n"),
    "base64": ("", f"{b64(raw('sha256'))}  f\n"),
    "base64 without padding": ("", f"{b64(raw('sha384'))}  f\n"),
    "sha512": ("", f"{hexed('sha512')}  f\n"),
    "etag": ("", f"{s3('s3-etag', DATA, MIB, 0)}  f\n"),
    "sfv": ("; Generated on 2027-01-04 at 10:00, 20270104\n", f"f {hexed('crc32').upper()}\n"),
    "name first": ("", f"f {hexed('sha256')}\n"),
    "release": (
        "Origin: Debian\nNo-Support-for-Architecture-all: Packages\nSHA256:\n",
        f" {hexed('sha256')}     9 f\n",
    ),
    "dsc": (
        f"Format: 3.0\nDgit: {'ab' * 20} debian\nPackage-List:\n f deb\nChecksums-Sha1:\n",
        f" {hexed('sha1')} 9 f\n",
    ),
    "changes": ("Format: 1.8\nFiles:\n", f" {hexed('md5')} 9 utils optional f\n"),
    "hashdeep": (
        "%%%% HASHDEEP-1.0\n%%%% size,md5,sha256,filename\n## $ hashdeep f\n##\n",
        f"9,{hexed('md5')},{hexed('sha256')},f\n",
    ),
}


class FormTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("f", DATA)

    def verifies(self, *arguments):
        self.write("f", DATA)
        self.assert_passes(self.lanesum(*arguments), "f: OK\n")
        self.write("f", b"123456780")
        self.assert_fails(self.lanesum(*arguments), out="f: FAILED\n")


class Names(FormTest):
    def test_each_in_hex_and_base64(self):
        for name in ("sha384", "sha512", *CRCS):
            self.assert_passes(self.lanesum("-a", name, "f"), f"{hexed(name)}  f\n")
            tagged = self.lanesum("-a", name, "--base64", "--tag", "f")
            self.assert_passes(tagged, f"{name.upper()} (f) = {b64(raw(name))}\n")

    def test_other_spellings(self):
        for spelling, name in (
            ("SHA-256", "sha256"),
            ("sha2-512", "sha512"),
            ("CRC-32C", "crc32c"),
        ):
            self.assert_passes(self.lanesum("-a", spelling, "f"), f"{hexed(name)}  f\n")

    def test_links_named_as_gnu_tools(self):
        for name in ("sha384", "sha512"):
            os.symlink(BIN / "lanesum", f"{name}sum")
            result = self.run_program([*EMULATOR, f"./{name}sum", "f"])
            self.assert_passes(result, f"{hexed(name)}  f\n")

    @unittest.skipIf(EMULATOR, "slow, and the library's tests cover it")
    def test_a_crc_of_one_file_on_several_threads(self):
        data = noise(33 * MIB + 5)
        self.write("f", data)
        expected = f"{digest_of('crc32', data).hex()}  f\n"
        self.assert_passes(self.lanesum("-j3", "-a", "crc32", "f"), expected)


class Lists(FormTest):
    def test_each_form(self):
        for name, (before, entry) in LISTS.items():
            for line_end in ("\n", "\r\n"):
                with self.subTest(name):
                    self.write("sums", (before + entry).replace("\n", line_end))
                    self.verifies("-c", "--strict", "sums")

    def test_a_size_is_checked(self):
        for name in ("release", "hashdeep"):
            before, entry = LISTS[name]
            self.write("sums", before + entry.replace(" 9 ", " 8 ").replace("9,", "8,", 1))
            self.assert_fails(self.lanesum("-c", "sums"), out="f: FAILED\n")
            self.assert_fails(self.lanesum("--audit", "sums", "f"), out="f: CHANGED\n")

    def test_a_line_with_two_readings_is_not_guessed_at(self):
        name_first = LISTS["name first"][1]
        for manifest, message in (
            (f"{hexed('crc32')}  f\n", "CRC32 or CRC32C"),
            (f"{hexed('md5')} {hexed('sha256')}\n", "either end"),
            (f"{name_first}#{name_first}", "a comment, or an entry"),
            (f"My files\n{LISTS['sfv'][1]}", "may be a damaged entry"),
        ):
            self.assert_fails(self.lanesum("-c", stdin=manifest.encode()), message)


class Pasted(FormTest):
    def test_each_form_as_an_argument_and_in_a_sidecar(self):
        etag = s3("s3-etag", DATA, MIB, 0)
        for text in (
            f"sha256:{hexed('sha256')}",
            f"sha256={hexed('sha256')}",
            f"sha512-{b64(raw('sha512'))}",
            f"md5={b64(raw('md5'))}",
            f"x-goog-hash: crc32c={b64(raw('crc32c'))}",
            f"x-goog-hash: crc32c={b64(raw('crc32c'))},md5={b64(raw('md5'))}",
            f'"integrity": "sha512-{b64(raw("sha512"))}",',
            f"SHA256 {hexed('sha256')}",
            b64(raw("md5")),
            b64(raw("crc64nvme")),
            hexed("sha384"),
            f'"{etag}"',
            f'"\\"{etag}\\""',
            f'ETag: "{etag}"',
            f'    "ETag": "\\"{hexed("md5")}\\"",',
            f'"ChecksumCRC64NVME": "{b64(raw("crc64nvme"))}",',
            f'"ChecksumCRC32": "{s3("s3-crc32", DATA, MIB, 0)}",',
            f"x-amz-checksum-sha256: {b64(raw('sha256'))}",
            f"{hexed('sha256')}  f",
            f"SHA512 (f) = {hexed('sha512')}",
            f"f: {grouped('sha512', 8)}\n",
            f"f: {grouped('sha1', 4)}\n",
            f"some-long-name.tar.gz:\n{grouped('sha256', 8)}\n",
        ):
            with self.subTest(text):
                self.verifies("--expect", text, "f")
                self.write("f.checksum", text)
                self.verifies("-c", "f.checksum")

    def test_an_algorithm_is_asked_for_only_where_two_fit(self):
        self.assert_fails(self.lanesum("--expect", hexed("crc32c"), "f"), "CRC32 or CRC32C", "")
        self.verifies("-a", "crc32c", "--expect", hexed("crc32c"), "f")
        self.write("f.crc32c", hexed("crc32c"))
        self.verifies("-c", "f.crc32c")
        self.assert_fails(self.lanesum("--expect", f"blake3:{hexed('sha256')}", "f"), "blake3", "")
