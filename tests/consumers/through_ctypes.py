"""Calls a shared hashlanes as Python would, and compares it with the standard library.

Usage: through_ctypes.py LIBRARY
"""

import ctypes as c
import hashlib
import hmac
import itertools
import random
import sys
import unittest
import zlib

LIBRARY = c.CDLL(sys.argv.pop(1))
size = c.c_size_t
NO_NONCE = (None, size(0))


class Bytes(c.Structure):
    _fields_ = (("data", c.c_char_p), ("size", size))


class Column(c.Structure):
    _fields_ = (
        ("rows", size),
        ("offsets", c.c_void_p),
        ("offset_size", size),
        ("data", c.c_char_p),
        ("data_size", size),
    )


def call(name, *arguments):
    if getattr(LIBRARY, f"hashlanes_{name}")(*arguments) != 0:
        message = c.c_char_p()
        LIBRARY.hashlanes_last_error(c.byref(message))
        raise ValueError(message.value.decode())


def output(name, length, *arguments, nonce=NO_NONCE):
    out = c.create_string_buffer(length)
    call(name, *arguments, out, size(length), *nonce)
    return out.raw


def listed(messages):
    return (Bytes * len(messages))(*((m, len(m)) for m in messages)), size(len(messages))


class Calls(unittest.TestCase):
    def create(self, kind, *arguments):
        handle = c.c_void_p()
        call(f"{kind}_create", *arguments, c.byref(handle))
        self.addCleanup(call, f"{kind}_destroy", handle)
        return handle

    def check(self, name, reference, key=None):
        generator = random.Random(1)
        messages = [generator.randbytes(generator.randrange(300)) for _ in range(200)]
        expected = b"".join(map(reference, messages))
        algorithm = self.create("algorithm", name.encode(), key, size(len(key or b"")))
        each = size()
        call("digest_size", algorithm, c.byref(each))

        alone = [output("hash", each.value, algorithm, m, size(len(m))) for m in messages]
        self.assertEqual(b"".join(alone), expected)
        self.assertEqual(output("hash_many", len(expected), algorithm, *listed(messages)), expected)

        data = b"".join(messages)
        for kind in (c.c_int32, c.c_int64):
            offsets = (kind * 201)(0, *itertools.accumulate(map(len, messages)))
            column = c.byref(Column(200, c.addressof(offsets), c.sizeof(kind), data, len(data)))
            self.assertEqual(output("hash_column", len(expected), algorithm, column), expected)
            text = output("hash_column_hex", 2 * len(expected), algorithm, column)
            self.assertEqual(text.decode(), expected.hex())

        hashers = [self.create("hasher", algorithm) for _ in range(20)]
        call("update", hashers[0], b"dropped", size(7))
        call("reset", hashers[0])
        call("update_many", (c.c_void_p * 200)(*hashers * 10), *listed(messages))
        for i, hasher in enumerate(hashers):
            call("update", hasher, b"end", size(3))
            whole = b"".join(messages[i::20]) + b"end"
            self.assertEqual(output("finalize", each.value, hasher), reference(whole))

    def test_hashes_and_their_hmacs(self):
        for name in ("md5", "sha1", "sha256", "sha384", "sha512"):
            self.check(name, lambda m, name=name: hashlib.new(name, m).digest())
            self.check(f"hmac-{name}", lambda m, name=name: hmac.digest(b"key", m, name), b"key")

    def test_crc32(self):
        self.check("crc32", lambda m: zlib.crc32(m).to_bytes(4, "big"))

    def test_a_nonce_for_each_message(self):
        lemac = self.create("algorithm", b"lemac", bytes(16), size(16))
        nonces = (b"x" * 16 + bytes(16), size(32))
        tags = output("hash_many", 32, lemac, *listed([b"hello"] * 2), nonce=nonces)
        self.assertEqual(tags[16:].hex(), "b2e64fbf9da60940f54a4cd3ee07c37d")
        self.assertNotEqual(tags[:16], tags[16:])

    def test_an_error_comes_back_as_a_status(self):
        with self.assertRaisesRegex(ValueError, "no algorithm is named 'md4'"):
            self.create("algorithm", b"md4", None, size(0))


unittest.main()
