"""What a release has written verifies, whole, in every later one. Never change these samples."""

import json
import os
import shutil
from pathlib import Path

from harness import ToolTest

SAMPLES = Path(__file__).resolve().parent / "samples"
FILES = {
    "t/a": b"alpha\n",
    "t/empty": b"",
    "t/odd \\\nname": b"odd",
    "t/six": bytes(range(256)) * 4096 * 6,
    "t/ten": bytes(range(256)) * 4096 * 10,
}


class Released(ToolTest):
    def test_every_sample_verifies_every_file_and_notices_damage(self):
        shutil.copytree(SAMPLES, ".", dirs_exist_ok=True)
        checks = json.loads(Path("checks.json").read_text())
        self.assertEqual(sorted(checks), sorted(map(str, Path().glob("*/*.sums"))))
        for name, content in FILES.items():
            self.write_old(name, content)
        for manifest, check in checks.items():
            with self.subTest(manifest):
                result = self.tool(*check.split(), "-c", "--strict", manifest)
                self.assertEqual((result.status, result.out.count(": OK\n")), (0, len(FILES)))
        os.truncate("t/a", 5)
        for manifest, check in checks.items():
            with self.subTest(manifest):
                self.assert_fails(
                    self.tool(*check.split(), "-c", "--quiet", manifest), out="t/a: FAILED\n"
                )
