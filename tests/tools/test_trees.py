"""-r, -o, --audit, -C and lists of names."""

import os
import signal
import subprocess
import time
from pathlib import Path

from harness import SANITIZED, ToolTest, command, md5, native_only, sha256, with_faults

OLD = f"{'0' * 64}  old\n"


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
            result = self.lanesum("-r", operand)
            self.assert_passes(result, self.manifest, "2 symbolic links were left out")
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
        self.write("t/sums", OLD)
        os.link("t/sums", "t/a/sums")
        self.assert_passes(self.lanesum("-r", "t", "-o", "t/sums"), "")
        self.assert_passes(self.lanesum("--audit", "t/sums", "t"), "", "9 unchanged")

    @native_only
    def test_an_unreadable_directory_fails_the_run(self):
        os.chmod("t/a", 0)
        self.addCleanup(os.chmod, "t/a", 0o755)
        result = self.as_a_user("-r", "t")
        self.assert_fails(result, "t/a: Permission denied")
        self.assertIn("t/a0\n", result.out)

    def make_path(self, *steps):
        """Makes nested directories with an empty file at the bottom, and gives its line."""
        folder = os.open(".", os.O_RDONLY)
        for step in steps:
            os.mkdir(step, dir_fd=folder)
            folder, parent = os.open(step, os.O_RDONLY, dir_fd=folder), folder
            os.close(parent)
        os.close(os.open("f", os.O_CREAT, dir_fd=folder))
        os.close(folder)
        self.addCleanup(subprocess.run, ["rm", "-rf", steps[0]], check=True)
        return f"{sha256(b'')}  {'/'.join(steps)}/f\n"

    def test_a_tree_deeper_than_any_path(self):
        exact = [[str(n), *["d" * 199] * 20, "e" * (n - 4005)] for n in (4094, 4095, 4096)]
        for steps in (["d" * 200] * 60, ["d"] * 3000, *exact):
            line = self.make_path(*steps)
            for follow in ([], ["-L"]):
                self.assert_passes(self.lanesum("-r", *follow, steps[0]), line)
            self.assert_passes(self.lanesum("-c", "--quiet", stdin=line.encode()), "")

    def test_following_links(self):
        os.mkdir("u")
        os.symlink("../t/a", "u/folder")
        os.symlink("../t/B", "u/file")
        names = ["u/file", "u/folder/x", "u/folder/y/z"]
        result = self.lanesum("-rL", "u")
        self.assert_passes(result, "".join(f"{sha256(Path(n).read_bytes())}  {n}\n" for n in names))
        os.symlink("..", "t/a/y/up")
        os.symlink("nowhere", "u/dangling")
        troubled = self.lanesum("-rL", "u")
        self.assert_fails(troubled, "u/folder/y/up: Too many levels", result.out)
        self.assertIn("u/dangling: No such file", troubled.err)

    def test_excludes(self):
        self.write("globs", "\ufeff# hidden files\r\n.*\r\n\r\ny \r\n")
        for options, gone in (
            (["--exclude", "*.txt", "--exclude=z"], ["t/a.txt", "t/a/y/z"]),
            (["--exclude", "a"], ["t/a/x", "t/a/y/z"]),
            (["--exclude", "a*/"], ["t/a/x", "t/a/y/z"]),
            (["--exclude", "*/x", "--exclude", "/z", "--exclude", "t/B"], ["t/a/x"]),
            (["--exclude-from", "globs"], ["t/.h", "t/a/y/z"]),
        ):
            kept = [name for name in self.names if name not in gone]
            self.assertEqual(self.lanesum("-r", "t", *options).out.split()[1::2], kept)
            self.write("sums", self.manifest)
            audit = self.lanesum("--audit", "sums", "t", *options)
            self.assert_passes(audit, "", f"{len(kept)} unchanged")

    def test_a_copy_is_never_checked_by_reading_the_original(self):
        os.mkdir("backup")
        for prefix in (f"{Path.cwd()}/", "../", "x/../../"):
            self.write("sums", self.manifest.replace("  t/", f"  {prefix}t/"))
            self.assert_fails(self.lanesum("-C", "backup", "-c", "sums"), "lies outside")
            self.assert_fails(self.lanesum("-Cbackup", "--audit=sums", f"{prefix}t"), "outside")
            moved = ("-C", "t", "--strip-prefix", f"{prefix}t", "--quiet")
            self.assert_passes(self.lanesum(*moved, "-c", "sums"), "")
            self.assert_passes(self.lanesum(*moved, "--audit", "sums"), "")
        self.write("t/B.sha256", sha256(b"t/B"))
        self.write("backup/B", "rot")
        self.assert_fails(self.lanesum("-C", "backup", "-c", "t/B.sha256"), out="B: FAILED\n")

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
        self.write("sums", OLD)

    def assert_untouched(self):
        self.assertEqual(Path("sums").read_text(), OLD)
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
        self.assert_fails(self.lanesum("-o", "sums"), "no input")
        if not SANITIZED:
            full = self.shell("trap '' XFSZ; ulimit -f 0; $L -r t -o sums")
            self.assert_fails(full, "write error")
        self.assert_untouched()

    def test_a_kill_leaves_the_old_manifest(self):
        for number in (signal.SIGTERM, signal.SIGALRM, signal.SIGUSR1, signal.SIGVTALRM):
            with subprocess.Popen(
                command("lanesum", "-o", "sums", "t/B", "-"), stdin=subprocess.PIPE
            ) as run:
                run.stdin.write(bytes(1 << 20))  # Returns once the tool is reading.
                run.send_signal(number)
                time.sleep(0.1)
            self.assertEqual(run.returncode, -number)
            self.assert_untouched()

    @with_faults
    def test_a_signal_at_the_first_moment_leaves_nothing(self):
        result = self.lanesum("-o", "sums", "t/B", fault="signal-at-creation")
        self.assertEqual(result.status, -signal.SIGTERM)
        self.assert_untouched()

    @with_faults
    def test_the_file_is_synced_and_then_its_directory(self):
        self.assert_passes(self.lanesum("-o", "sums", "t/B", fault="log"))
        self.assertEqual(Path("log").read_text(), "sync file\nsync directory\n")

    def test_only_a_manifest_is_replaced(self):
        script = f"#!/bin/sh\nset -e\ncat <<END\n{OLD}END\n"
        for content in (
            b"\xff\xd8\xff\xe0\0JFIF",
            "a note",
            "# a comment",
            "00" * 16,
            script,
            f"token {'ab' * 16}",
            f"{'ab' * 20} First commit",
            "20240101  rent paid",
        ):
            self.write("precious", content)
            before = Path("precious").read_bytes()
            self.assert_fails(self.lanesum("-o", "precious", "t/B"), "not a manifest")
            self.assertEqual(Path("precious").read_bytes(), before)
        for options in (["-z"], ["--tag"], ["-acrc32"], ["-ahighwayhash-64"], ["--base64"], []):
            self.assert_passes(self.lanesum("-r", "t", "-o", "sums", *options))
        for _ in range(2):
            self.assert_passes(self.lanesum("--no-names", "t/B", "-o", "bare"))

    @native_only
    def test_a_manifest_that_is_read_only_stays(self):
        os.chmod("sums", 0o444)
        self.assert_fails(self.as_a_user("-o", "sums", "t/B"), "Permission denied")
        self.assert_untouched()

    @native_only
    def test_the_group_is_kept_where_the_owner_cannot_be(self):
        if os.geteuid() != 0:
            self.skipTest("needs a second user")
        os.chown("sums", 1234, 4321)
        os.chmod("sums", 0o664)
        self.assert_passes(self.as_a_user("-o", "sums", "t/B", extra_groups=[4321]))
        self.assertEqual((os.stat("sums").st_uid, os.stat("sums").st_gid), (65534, 4321))

    def test_no_temporary_file_is_ever_listed(self):
        self.write("t/a/.hashlanes-123.tmp", "of another run")
        self.assert_passes(self.lanesum("-r", "t"), self.manifest)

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

    def test_names_match_without_a_leading_dot(self):
        self.write("sums", self.manifest)
        for operands in ([], ["."], ["./t"]):
            self.assert_passes(self.lanesum("--audit", "sums", *operands), "", "8 unchanged")

    def test_moves_are_found_for_every_algorithm(self):
        os.rename("t/B", "t/moved")
        mixed = self.manifest.replace(sha256(b"t/B"), md5(b"t/B"))
        for options in ([], ["--ignore-new"]):
            self.assert_fails(self.audit(mixed, *options), out="t/moved: MOVED from t/B\n")

    def test_new_files_can_be_ignored(self):
        self.write("t/new", "new")
        self.assert_passes(self.audit(self.manifest, "--ignore-new"), "", "0 new")

    @native_only
    def test_what_cannot_be_read_is_not_missing(self):
        self.write("sums", self.manifest)
        for name in ("t/a/y", "t/B"):
            os.chmod(name, 0)
            self.addCleanup(os.chmod, name, 0o755)
        self.assert_fails(
            self.as_a_user("--audit", "sums", "t"),
            "6 unchanged, 0 changed, 0 missing, 0 new, 0 moved, 3 unreadable",
            "t/B: UNREADABLE\nt/a/y: UNREADABLE\nt/a/y/z: UNREADABLE\n",
        )
