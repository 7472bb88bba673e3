"""-r, -o, --audit, -C and lists of names."""

import os
import signal
import subprocess
import time
from pathlib import Path

from harness import SANITIZED, ToolTest, command, md5, native_only, sha256


class TreeTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.names = ["t/.h", "t/B", "t/a-b", "t/a.txt", "t/a/x", "t/a/y/z", "t/a0", "t/é"]
        for name in self.names:
            self.write(name, name)
        self.manifest = "".join(f"{sha256(name.encode())}  {name}\n" for name in self.names)


class Walking(TreeTest):
    def test_order_is_that_of_find_and_sort(self):
        os.symlink("a", "t/link")
        os.symlink("B", "t/file-link")
        os.mkfifo("t/fifo")
        os.mkdir("t/empty")
        self.assertEqual(self.shell("find t -type f | LC_ALL=C sort").out.split(), self.names)
        for operand in ("t", "t/"):
            self.assert_passes(self.lanesum("-r", operand), self.manifest)
        self.assertEqual(
            self.lanesum("-r", "t/link", "t/B").out.split()[1::2], ["t/link/x", "t/link/y/z", "t/B"]
        )

    def test_the_output_is_left_out(self):
        self.assert_passes(self.shell("$L -r t > t/sums && cat t/sums"), self.manifest)
        for _ in range(2):
            self.assert_passes(self.lanesum("-r", "t", "-o", "t/sums"), "")
            self.assertEqual(Path("t/sums").read_text(), self.manifest)
        self.assert_passes(self.lanesum("--audit", "t/sums", "t"), "", "8 unchanged")

    def test_another_link_to_the_old_manifest_is_an_ordinary_file(self):
        self.write("t/sums", "old")
        os.link("t/sums", "t/a/sums")
        self.assert_passes(self.lanesum("-r", "t", "-o", "t/sums"), "")
        self.assert_passes(self.lanesum("--audit", "t/sums", "t"), "", "9 unchanged")

    @native_only
    def test_an_unreadable_directory_fails_the_run(self):
        os.chmod(".", 0o755)
        os.chmod("t/a", 0)
        self.addCleanup(os.chmod, "t/a", 0o755)
        self.shell("cp $L lanesum")
        nobody = {"user": 65534} if os.geteuid() == 0 else {}
        result = self.run_program(["./lanesum", "-r", "t"], **nobody)
        self.assert_fails(result, "t/a: Permission denied")
        self.assertIn("t/a0\n", result.out)

    def test_a_tree_deeper_than_any_path(self):
        step = "d" * 200
        folder = os.open(".", os.O_RDONLY)
        for _ in range(60):
            os.mkdir(step, dir_fd=folder)
            folder, parent = os.open(step, os.O_RDONLY, dir_fd=folder), folder
            os.close(parent)
        os.close(os.open("f", os.O_CREAT, dir_fd=folder))
        os.close(folder)
        line = f"{sha256(b'')}  {(step + '/') * 60}f\n"
        self.assert_passes(self.lanesum("-r", step), line)
        self.assert_passes(self.lanesum("-c", "--quiet", stdin=line.encode()), "")

    def test_names_resolve_from_a_directory(self):
        self.write("sums", self.manifest.replace("  t/", "  ./"))
        self.assert_passes(self.lanesum("-C", "t", "-r", "."), Path("sums").read_text())
        self.assert_passes(self.lanesum("-C", "t", "-c", "--quiet", "sums"), "")
        self.assert_passes(self.lanesum("-C", "t", "--audit", "sums", "."), "", "8 unchanged")
        self.assert_fails(self.lanesum("-C", "gone", "-r", "."), "gone: No such file")

    def test_lists_of_names(self):
        self.write("list", "\ufeff" + "\r\n\r\n".join(self.names))
        self.assert_passes(self.lanesum("--files-from", "list"), self.manifest)
        with_nuls = "\0".join(self.names).encode()
        self.assert_passes(self.lanesum("--files0-from=-", stdin=with_nuls), self.manifest)
        self.assert_passes(self.lanesum("-r", "--files-from=-", stdin=b"t\n"), self.manifest)
        self.assert_passes(self.lanesum("--files-from=-"), "")
        self.assert_fails(self.lanesum("--files-from=-", stdin=with_nuls), "use --files0-from")
        self.assert_fails(self.lanesum("--files-from=-", stdin=b"-\n"), "both")
        self.assert_fails(self.lanesum("--files-from", "gone"), "gone: No such file")


class Output(TreeTest):
    def setUp(self):
        super().setUp()
        self.write("sums", "old")

    def assert_untouched(self):
        self.assertEqual(Path("sums").read_text(), "old")
        self.assertEqual([name for name in os.listdir() if name.startswith(".")], [])

    def test_it_keeps_links_and_permissions(self):
        os.chmod("sums", 0o640)
        os.symlink("sums", "link")
        self.assert_passes(self.lanesum("-r", "t", "-o", "link"), "")
        self.assertEqual(Path("sums").read_text(), self.manifest)
        self.assertEqual(os.stat("sums").st_mode & 0o777, 0o640)

    def test_any_failure_leaves_the_old_manifest(self):
        self.assert_fails(self.lanesum("-o", "sums", "t/B", "gone"), "not written")
        self.assert_fails(self.lanesum("-o", "sums", "--files-from=-"), "no files")
        if not SANITIZED:
            full = self.shell("trap '' XFSZ; ulimit -f 0; $L -r t -o sums")
            self.assert_fails(full, "write error")
        self.assert_untouched()

    def test_a_kill_leaves_the_old_manifest(self):
        for number in (signal.SIGTERM, signal.SIGALRM, signal.SIGUSR1):
            with subprocess.Popen(
                command("lanesum", "-o", "sums", "t/B", "-"), stdin=subprocess.PIPE
            ) as run:
                run.stdin.write(bytes(1 << 20))  # Returns once the tool is reading.
                run.send_signal(number)
                time.sleep(0.1)
            self.assertEqual(run.returncode, -number)
            self.assert_untouched()

    def test_a_list_that_names_the_temporary_file_does_not_put_it_into_the_manifest(self):
        wait = "until [ -e t/.hashlanes-*.tmp ]; do sleep 0.01; done"
        script = f"({wait}; find t -type f | LC_ALL=C sort) | $L --files-from - -o t/sums"
        self.assert_passes(self.shell(script), "")
        self.assertEqual(Path("t/sums").read_text(), self.manifest)

    def test_inputs_and_special_files_are_refused(self):
        self.assert_fails(self.lanesum("-o", "sums", "t/B", "./sums"), "also the output")
        self.assert_fails(self.lanesum("-o", "sums", "--files-from", "sums"), "also the list")
        self.assert_fails(self.shell("$L -o sums < sums"), "also the output")
        self.write("key", "00" * 16)
        self.assert_fails(self.tool("lemacsum", "--key-file=key", "-o./key", "t/B"), "also the key")
        self.assertEqual(Path("key").read_text(), "00" * 16)
        self.assert_fails(self.shell("$L -o /dev/stdout t/B >> sums"), "also standard output")
        os.mkfifo("fifo")
        os.symlink("nowhere", "dangling")
        for name in ("t", "fifo", "dangling"):
            self.assert_fails(self.lanesum("-o", name, "t/B"), "must be a regular file")
        self.assert_untouched()


class Audit(TreeTest):
    def audit(self, manifest, *options):
        self.write("sums", manifest)
        return self.lanesum("--audit", "sums", "t", *options)

    def test_each_kind_of_difference(self):
        self.write("t/B", "t/a0")  # A path is matched first, so this is no move.
        os.remove("t/a0")
        os.rename("t/a/x", "t/moved")
        self.write("t/new", "t/a/x")
        self.assert_fails(
            self.audit(self.manifest),
            "5 unchanged, 1 changed, 1 missing, 1 new, 1 moved",
            "t/B: CHANGED\nt/a0: MISSING\nt/moved: MOVED from t/a/x\nt/new: NEW\n",
        )

    def test_overlapping_operands_report_a_file_once(self):
        os.rename("t/a/x", "t/moved")
        self.assert_fails(self.audit(self.manifest, "t"), "0 new", "t/moved: MOVED from t/a/x\n")

    def test_manifests_are_read_as_by_check(self):
        shuffled = "\ufeff" + "\r\n".join(reversed(self.manifest.splitlines()))
        self.assert_passes(self.audit(shuffled, "--quiet"), "")
        self.assert_fails(self.audit(""), "no properly formatted", "")
        self.assert_fails(self.audit(self.manifest + "0" * 63 + "  t/B\n"), "sums: 9: ")
        self.assert_fails(self.audit("Title\n" + self.manifest, "--strict"), "improperly")

    def test_every_entry_of_a_file_must_match(self):
        self.assert_passes(self.audit(self.manifest + f"{md5(b't/B')}  t/B\n", "--quiet"), "")
        for manifest in (
            self.manifest + f"{'0' * 64}  t/B\n",
            f"{'0' * 32}  t/B\n" + self.manifest,
        ):
            self.assert_fails(self.audit(manifest), out="t/B: CHANGED\n")

    def test_a_weaker_entry_does_not_vouch_for_a_file(self):
        weaker = self.manifest.replace(sha256(b"t/B"), md5(b"t/B"))
        self.assert_fails(self.audit(weaker, "-a", "sha256"), out="t/B: NEW\n")
