"""Runs the commands of docs/tools.md in their order, and compares what they print."""

import hashlib
import os
import re
import shlex
from pathlib import Path

from harness import ToolTest, command, linux_only, sha256

GUIDE = Path(__file__).resolve().parents[2] / "docs" / "tools.md"


@linux_only
class Guide(ToolTest):
    def test_each_command_prints_what_is_shown(self):
        image = b"hello\n"
        self.write("image.iso", image)
        self.write("SHA256SUMS", f"{sha256(image)}  image.iso\n{sha256(b'')}  other.iso\n")
        self.write("image.iso.sha512", hashlib.sha512(image).hexdigest())
        self.write("backup.tar", bytes(12_000_000))
        for name in ("beach.jpg", "cat.jpg", "notes.txt", ".git/HEAD"):
            self.write_old(f"photos/{name}", f"content of {name}")
        self.write("bin/lanesum", f'#!/bin/sh\nexec {shlex.join(command("lanesum"))} "$@"\n')
        os.chmod("bin/lanesum", 0o755)
        path = {"PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"}

        examples = re.findall(
            r"^```console\n(.*?)^```", GUIDE.read_text(), re.DOTALL | re.MULTILINE
        )
        steps = re.split(r"^\$ ", "".join(examples), flags=re.MULTILINE)[1:]
        self.assertGreater(len(steps), 20)
        for line, shown in (step.split("\n", 1) for step in steps):
            with self.subTest(line):
                result = self.run_program(["sh", "-c", f"exec 2>&1; {line}"], env=path)
                self.assertEqual(result.out.replace(str(Path.cwd()), "..."), shown)
