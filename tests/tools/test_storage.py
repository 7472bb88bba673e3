"""Storage that is slow to answer, and trees that change under a walk."""

import os
import subprocess
from pathlib import Path

from harness import FAULTY_IO, KIB, MIB, SLOW_STORAGE, ToolTest, command, sha256, with_faults


@with_faults
class SlowStorage(ToolTest):
    def threads_started(self, *arguments, out):
        self.write("log", "")
        preload = {"FAULT": "log", "LD_PRELOAD": f"{FAULTY_IO} {SLOW_STORAGE}"}
        self.assert_passes(self.lanesum(*arguments, env=preload), out)
        return Path("log").read_text().count("thread")

    def test_many_files_are_in_flight_unless_the_user_bounds_them(self):
        names, manifest = self.write_files([100, 0, 5000] * 60 + [100 * KIB, MIB] * 5)
        self.assertGreater(self.threads_started(*names, out=manifest), 8)
        self.assertGreater(self.threads_started("-r", "d", out=manifest), 8)
        self.assertLess(self.threads_started("-j3", "-r", "d", out=manifest), 5)
        self.assertEqual(self.threads_started("--sequential", "-r", "d", out=manifest), 0)

    def test_listings_overlap_and_keep_their_order(self):
        for index in range(120):
            os.makedirs(f"t/{index % 5}/{index % 4}/{index}")
        self.assertGreater(self.threads_started("-r", "t", out=""), 8)
        names = sorted(f"{folder}/f" for folder, _, _ in os.walk("t"))
        for name in names:
            self.write(name, name)
        self.threads_started("-r", "t", out="".join(f"{sha256(n.encode())}  {n}\n" for n in names))


@with_faults
class ChangingTree(ToolTest):
    def test_a_file_that_becomes_a_link_or_a_fifo_is_an_error(self):
        self.write("secret", "outside the tree")
        for name in ("victim", "t/link", "t/pipe"):
            self.write(name, "a")
        os.link("victim", "t/first")
        stalled = {**os.environ, "FAULT": "stall", "LD_PRELOAD": str(FAULTY_IO)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command("lanesum", "-j1", "-r", "t"), env=stalled, **pipes) as run:
            self.wait_until_open(run, "first")
            os.remove("t/link")
            os.symlink("../secret", "t/link")
            os.remove("t/pipe")
            os.mkfifo("t/pipe")
            self.write("go", "")
            out, err = run.communicate(timeout=60)
        self.assertEqual((run.returncode, out), (1, f"{sha256(b'a')}  t/first\n"))
        self.assertEqual(err.count("it is no longer a regular file"), 2)
