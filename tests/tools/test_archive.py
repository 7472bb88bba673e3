"""--update, --accept, CORRUPT, --diff and --json."""

import base64
import json
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

from harness import (
    FAULTY_IO,
    LONG_AGO,
    QUICK,
    SANITIZED,
    ToolTest,
    command,
    md5,
    native_only,
    sha256,
    with_faults,
)

FIRST = "# hashlanes manifest 1 algorithm=SHA256"
LAST = "# end of hashlanes manifest\n"
DAY = 86_400 * 10**9


class ArchiveTest(ToolTest):
    def setUp(self):
        super().setUp()
        for name in ("a", "b", "d/c"):
            self.write_old(f"t/{name}", name)

    def update(self, *options):
        return self.lanesum("-C", "t", "--update", "sums", *options)

    def audit(self, *options):
        return self.lanesum("-C", "t", "--audit", "sums", *options)

    def entries(self):
        lines = Path("sums").read_text().splitlines()
        return dict(line.split("  ")[::-1] for line in lines if not line.startswith("#"))


class Update(ArchiveTest):
    def test_the_format(self):
        self.write_old("t/-", "", -1)
        self.write("t/fresh", "")
        self.assert_passes(self.update("--quiet", "-L", "--exclude", "100% é"), "")
        files = "".join(
            f"# {len(n)} 1600000000.123456789\n{sha256(n.encode())}  {n}\n"
            for n in ("a", "b", "d/c")
        )
        self.assertEqual(
            Path("sums").read_text(),
            f"{FIRST} links=follow exclude=100%25%20%C3%A9\n"
            f"# 0 -1.999999999\n{sha256(b'')}  ./-\n{files}# 0 -\n{sha256(b'')}  fresh\n{LAST}",
        )
        self.assert_passes(self.audit("--quiet"), "")
        if shutil.which("sha256sum"):
            self.assert_passes(self.shell("cd t && sha256sum -c --strict --quiet ../sums"), "")

    def test_a_manifest_that_is_cut_short_or_of_a_later_version_is_refused(self):
        self.update()
        whole = Path("sums").read_text()
        for text, message in (
            (whole.removesuffix(LAST), "cut short"),
            (whole.replace("manifest 1", "manifest 2"), "format version 2"),
            (whole.replace("SHA256", "SHA256 colour=red"), "first line is damaged"),
            (whole.split("\n", 1)[1], "whose first is missing"),
        ):
            self.write("sums", text)
            self.assert_fails(self.lanesum("-C", "t", "-c", "sums"), message)
            self.assert_fails(self.audit(), message)
            self.assert_fails(self.update("--accept"), message)
            self.assertEqual(Path("sums").read_text(), text)

    def test_later_runs_reuse_the_algorithm_the_excludes_and_links(self):
        os.symlink("a", "t/link")
        self.assert_passes(self.update("-amd5", "-L", "--exclude=d", "--quiet"), "")
        self.write_old("t/new", "new")
        self.assert_passes(self.update(), "new: NEW\n", "3 unchanged")
        self.assertEqual(self.entries()["new"], md5(b"new"))
        self.assert_passes(self.audit(), "", "4 unchanged")
        self.assert_fails(self.update("-asha256"), "for MD5, not SHA256")

    def test_an_entry_that_is_excluded_or_elsewhere_stays(self):
        self.update()
        before = self.entries()
        self.write("t/a", "changed")
        os.remove("t/b")
        self.assert_passes(self.update("--accept", "d"), "", "1 unchanged")
        self.assertEqual(self.entries(), before)
        os.rename("t/d", "t/e")
        self.assert_passes(self.update("e"), "e/c: MOVED from d/c\n", "1 moved")
        self.assert_passes(self.update("--accept", "--exclude=[ab]"), "", "1 unchanged")
        self.assertEqual(sorted(self.entries()), ["a", "b", "e/c"])

    def test_excluded_entries_are_dropped_only_on_request_and_only_where_updated(self):
        self.write_old("t/d/a", "d/a")
        self.update()
        self.assert_passes(self.update("--exclude=a"), "", "2 unchanged")
        self.assert_passes(self.update("--drop-excluded", "d"), "", "dropped 1 excluded file ")
        self.assertEqual(sorted(self.entries()), ["a", "b", "d/c"])
        self.write("t/a", "changed")
        shutil.copy("sums", "saved")
        self.assert_fails(self.update("--drop-excluded", "a"), out="a: CHANGED\n")
        shutil.copy("saved", "sums")
        os.remove("t/b")
        self.assert_fails(self.update("--drop-excluded"), "dropped 1", "b: MISSING\n")
        self.assertEqual(sorted(self.entries()), ["b", "d/c"])

    def test_an_entry_elsewhere_is_not_dropped_because_its_twin_has_moved(self):
        self.write_old("t/d/twin", "d/c")
        self.write_old("t/e/old", "old")
        self.update()
        os.rename("t/d/c", "t/e/c")
        os.remove("t/d/twin")
        self.assert_passes(self.update("--accept", "e"), "e/c: MOVED from d/c\n", "0 missing")
        self.assertIn("d/twin", self.entries())

    def test_a_plain_manifest_is_taken_over_without_losing_a_digest(self):
        plain = f"Title\n{md5(b'b')}  ./b\n{md5(b'old')}  a\nSHA256 (d\\c) = {sha256(b'd/c')}\n"
        self.write("sums", plain)
        self.assert_fails(self.update("-asha256"), "would be lost")
        self.assert_fails(self.update(), out="a: CHANGED\n")
        for kept in (
            f"{md5(b'old')}  a\n",
            f"{md5(b'b')}  b\n",
            f"SHA256 (d/c) = {sha256(b'd/c')}",
        ):
            self.assertIn(kept, Path("sums").read_text())
        self.assert_passes(self.update("--accept"), "a: CHANGED\n", "2 unchanged")
        self.assert_passes(self.audit("--quiet"), "")

    def test_records_that_end_in_nul_can_be_updated_again(self):
        self.assert_passes(self.update("-z", "--quiet"), "")
        self.write_old("t/new\nline", "new")
        self.assert_passes(self.update("-z"), "\\new\\nline: NEW\n", "3 unchanged")
        self.assertIn("  new\nline\0", Path("sums").read_text())
        self.assert_passes(self.audit(), "", "4 unchanged")

    def test_only_a_manifest_is_updated(self):
        for text in ("A letter.\n", "report.pdf 20240101\n"):
            self.write("sums", text)
            self.assert_fails(self.update(), "not updated")
            self.assertEqual(Path("sums").read_text(), text)
        self.assert_fails(self.lanesum("--update", "t"), "name the manifest first")

    def test_an_exclude_keeps_its_meaning_whatever_is_updated(self):
        for name in ("t/raw/x", "t/d/raw/y"):
            self.write_old(name, "raw")
        self.lanesum("--update", "sums", "t", "--exclude", "raw/*")
        self.write("t/d/raw/y", "changed")
        self.assert_fails(
            self.lanesum("--update", "sums", "t/d", "t/raw"), out="t/d/raw/y: CHANGED\n"
        )

    def test_an_exclude_that_matches_the_way_to_a_directory_hides_nothing_in_it(self):
        self.write_old("other/x", "x")
        operands = ["other", f"../{Path.cwd().name}/t"]
        self.lanesum("--update", "sums", *operands, "--exclude=.*", "--exclude=t")
        os.remove("t/d/c")
        for mode in ("--audit", "--update"):
            result = self.lanesum(mode, "sums", *operands)
            self.assert_fails(result, "3 unchanged", f"{operands[1]}/d/c: MISSING\n")

    def test_a_missing_file_is_not_taken_for_its_neighbour(self):
        for name in ("a ", "d\\c"):
            self.write_old(f"t/{name}", "other")
        self.update()
        os.remove("t/a ")
        os.remove("t/d\\c")
        for _ in range(2):
            self.assert_fails(self.update(), "3 unchanged", "a : MISSING\nd\\c: MISSING\n")

    def test_a_long_manifest_is_walked_again_if_a_later_description_changes_the_rules(self):
        self.write_files([0] * 3000, "t/many")
        os.symlink("a", "t/link")
        self.update("--exclude=b", "--exclude=0000?")
        self.write("t/z", "")
        for options in ([], ["-j1"]):
            result = self.audit(*options)
            self.assert_fails(result, "2992 unchanged", "z: NEW\n")
            self.assertIn("1 symbolic link was left out", result.err)
        self.write("sums", Path("sums").read_text() + f"{FIRST} links=follow exclude=0000?\n{LAST}")
        for options in ([], ["-j1"]):
            self.assert_fails(self.audit(*options), "2992 unchanged", "b: NEW\nlink: NEW\nz: NEW\n")

    def test_an_exclude_of_one_joined_manifest_hides_no_entry_of_another(self):
        self.lanesum("-C", "t", "--update", "first", "a", "b")
        self.lanesum("-C", "t", "--update", "second", "d", "--exclude=a")
        self.write("sums", Path("first").read_text() + Path("second").read_text())
        self.write_old("t/a", "X")
        self.assert_fails(self.audit(), "2 unchanged", "a: CORRUPT\n")

    def test_an_audit_or_a_diff_must_verify_something_and_says_what_it_passed_over(self):
        self.update("-amd5,sha1")
        for mode in (
            ["-Ct", "--audit", "sums"],
            ["--diff", "sums", "t"],
            ["--diff", "sums", "sums"],
        ):
            self.assert_fails(self.lanesum(*mode, "--exclude=*"), "no file was verified")
            self.assert_passes(self.lanesum(*mode, "--exclude=a"), "", "over 1 excluded file\n")

    def test_a_dot_on_the_way_to_a_file_is_not_a_hidden_directory(self):
        self.update("d/.", "a", "b", "--exclude=.*")
        self.write_old("t/d/c", "rot")
        self.assert_fails(self.audit("--ignore-new"), out="d/./c: MISSING\n")

    def test_an_operand_that_leads_out_of_the_directory_is_refused(self):
        for operand in (os.path.abspath("t/d"), "../t/d", "d/../../t/a"):
            self.assert_fails(self.update("a", operand), "stays inside", "")
            self.assertFalse(os.path.exists("sums"))
        for _ in range(2):
            self.assert_passes(self.update("d/../a", "--quiet"), "")

    def test_a_disk_that_is_not_mounted_is_not_accepted(self):
        self.write("t/empty", "")
        self.update()
        before = self.entries()
        shutil.rmtree("t")
        self.write("t/stray", "")
        self.assert_fails(self.update("--accept"), "is the disk mounted?")
        self.assertEqual(self.entries(), before)

    def test_a_recent_time_is_not_trusted(self):
        now = time.time_ns()
        self.write_old("t/a", "1", now)
        self.update()
        self.write_old("t/a", "2", now)
        self.assert_fails(self.update(), out="a: CHANGED\n")

    def test_corruption_is_told_from_a_change_and_never_accepted(self):
        self.update()
        before = self.entries()
        self.write_old("t/a", "X", LONG_AGO // 10**9 * 10**9 + 2 * 10**9)  # As FAT would store it.
        self.write_old("t/b", "X", LONG_AGO + DAY)
        self.assert_fails(self.audit(), "1 corrupt", "a: CORRUPT\nb: CHANGED\n")
        self.assert_fails(self.update("--accept"), out="a: CORRUPT\nb: CHANGED\n")
        self.assertEqual(self.entries(), before | {"b": sha256(b"X")})
        os.utime("t/a")
        self.assert_passes(self.update("--accept"), "a: CHANGED\n", "1 changed")

    def test_a_manifest_inside_its_tree_and_one_that_needs_no_change(self):
        self.assert_passes(self.lanesum("--update", "t/sums", "t", "--quiet"), "")
        before = os.stat("t/sums")
        self.assert_passes(self.lanesum("--update", "t/sums", "t"), "", "3 unchanged")
        self.assertEqual(os.stat("t/sums").st_ino, before.st_ino)

    def test_several_algorithms_and_parts(self):
        for algorithm in ("md5,sha256", "s3-etag", "dropbox", "lemac", "cubehash-r2-512"):
            Path("sums").unlink(missing_ok=True)
            self.write_old("t/a", "a")
            self.assert_passes(self.update("--quiet", "-a", algorithm), "")
            self.write("t/a", "changed")
            self.assert_passes(self.update("--accept"), "a: CHANGED\n", "2 unchanged")
            self.assert_passes(self.lanesum("-C", "t", "-c", "--quiet", "sums"), "")


class Mishaps(ArchiveTest):
    def setUp(self):
        super().setUp()
        self.update()
        self.before = self.entries()

    @native_only
    def test_what_cannot_be_read_keeps_its_entry(self):
        os.chmod("sums", 0o666)
        os.chmod("t/d", 0)
        self.addCleanup(os.chmod, "t/d", 0o755)
        result = self.as_a_user("-C", "t", "--update", "sums", "--accept")
        self.assert_fails(result, "d: Permission denied", "d: UNREADABLE\nd/c: UNREADABLE\n")
        self.assertEqual(self.entries(), self.before)

    @native_only
    def test_a_directory_that_cannot_even_be_looked_at(self):
        shutil.copytree("t", "u")
        os.chmod("sums", 0o666)
        os.chmod("t", 0o600)
        self.addCleanup(os.chmod, "t", 0o755)
        for arguments in (
            ["-C", "t", "--update", "sums", "--accept", "d"],
            ["-C", "t", "--audit", "sums"],
            ["--diff", "t", "u"],
            ["--diff", "u", "t"],
        ):
            result = self.as_a_user(*arguments)
            self.assert_fails(result, "Permission denied")
            self.assertIn("d/c: UNREADABLE", result.out)
        self.assertEqual(self.entries(), self.before)
        os.chmod("t", 0o755)
        os.chmod("t/a", 0)
        self.assert_fails(self.as_a_user("--diff", "t", "u"), out="a: UNREADABLE\n")

    def test_a_link_to_a_disk_that_is_away(self):
        os.rename("t/d", "away")
        os.symlink("nowhere", "t/d")
        self.assert_fails(self.update("-L", "--accept"), out="d: UNREADABLE\nd/c: UNREADABLE\n")
        self.assertEqual(self.entries(), self.before)

    def test_a_full_disk(self):
        if SANITIZED:
            self.skipTest("the limit would hit the sanitizer")
        self.write("t/new", "")
        full = self.shell("trap '' XFSZ; ulimit -f 0; $L -C t --update sums")
        self.assert_fails(full, "write error")
        self.assertEqual((self.entries(), sorted(os.listdir())), (self.before, ["sums", "t"]))

    def stalled_update(self):
        """Returns once it has read the manifest, and waits for a file named "go"."""
        self.write("victim", "v")
        os.link("victim", "t/d/new")
        run = subprocess.Popen(
            command("lanesum", "-C", "t", "--update", "sums", "d"),
            env={**os.environ, "FAULT": "stall", "LD_PRELOAD": str(FAULTY_IO)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.wait_until_open(run, "new")
        return run

    @with_faults
    def test_a_kill(self):
        with self.stalled_update() as run:
            run.send_signal(signal.SIGKILL)
        self.assertEqual(self.entries(), self.before)

    @with_faults
    def test_two_updates_at_once(self):
        with self.stalled_update() as run:
            self.write("t/e/other", "")
            self.assert_passes(self.update("e", "--quiet"), "")
            self.write("go", "")
            self.assertIn("another program changed it", run.communicate()[1])
        self.assertEqual((run.returncode, sorted(self.entries())), (1, [*self.before, "e/other"]))


class Model(ArchiveTest):
    """Random adds, edits, moves, deletions and rot, beside a model of what the manifest holds."""

    def change_something(self, rng, clock):
        files = sorted(str(path) for path in Path("t").rglob("*") if path.is_file())
        fresh = f"t/{rng.choice(['', 'd/', 'e/'])}{rng.randrange(12)}"
        content = f"{rng.randrange(25):02}"
        action = (
            rng.choice(["write", "write", "move", "delete", "rot", "touch"]) if files else "write"
        )
        if action == "write":
            self.write_old(fresh, content, clock)
        elif action == "move":
            os.renames(rng.choice(files), fresh)
        elif action == "delete":
            os.remove(rng.choice(files))
        elif action == "touch":
            os.utime(rng.choice(files), ns=(clock, clock))
        else:
            name = rng.choice(files)
            self.write_old(name, content, os.stat(name).st_mtime_ns)
        os.makedirs("t", exist_ok=True)

    def test_no_update_loses_or_replaces_a_digest_unless_it_accepts(self):
        rng = random.Random(7)
        self.update()
        clock = LONG_AGO
        seen = set()
        for _ in range(25 if QUICK else 150):
            for _ in range(rng.randrange(1, 4)):
                clock += DAY // 24
                self.change_something(rng, clock)
            before, accepts = self.entries(), rng.random() < 0.25
            result = self.update("--json", *(["--accept"] if accepts else []))
            *found, summary = map(json.loads, result.out.splitlines())
            actual = {
                str(path.relative_to("t")): sha256(path.read_bytes())
                for path in Path("t").rglob("*")
                if path.is_file()
            }
            expected = dict(before)
            for each in found:
                name, status = each["name"], each["status"]
                seen.add(status)
                self.assertEqual(name in before, status not in ("new", "moved"))
                if status == "moved":
                    self.assertEqual(before[each["from"]], actual[name])
                    self.assertNotIn(each["from"], actual)
                    expected[name] = expected.pop(each["from"])
                elif status == "new" or (accepts and status == "changed"):
                    expected[name] = actual[name]
                elif accepts and status == "missing":
                    self.assertNotIn(name, actual)
                    del expected[name]
            self.assertEqual(self.entries(), expected)
            self.assertEqual(result.status, 0 if summary["passed"] else 1)
            self.assertLessEqual(set(actual), set(expected))

            # Whatever an update could not see, an audit does.
            audited = {line.split(":")[0] for line in self.audit().out.splitlines()}
            self.assertEqual(
                audited, {n for n, digest in expected.items() if actual.get(n) != digest}
            )
        self.assertLessEqual({"new", "moved", "changed", "missing"}, seen)


class Diff(ArchiveTest):
    def test_trees_and_manifests_in_any_pairing(self):
        self.write_old("t/gone", "gone")
        shutil.copytree("t", "u")
        self.write("u/a", "changed")
        os.rename("u/b", "u/moved")
        os.remove("u/gone")
        self.write("u/new", "new")
        for tree in "tu":
            self.lanesum("-C", tree, "-r", "-o", f"{tree}.plain")
            self.lanesum("-C", tree, "--update", f"{tree}.sums")
        for old in ("t", "t.plain", "t.sums"):
            self.assert_passes(self.lanesum("--diff", old, "t/"), "", "4 unchanged")
            for new in ("u", "u.plain", "u.sums"):
                self.assert_fails(
                    self.lanesum("--diff", old, new),
                    "1 unchanged, 1 changed, 1 missing, 1 new, 1 moved",
                    "a: CHANGED\ngone: MISSING\nmoved: MOVED from b\nnew: NEW\n",
                )
                only_d = self.lanesum("--diff", old, new, "--exclude=[!dc]*", "--quiet")
                self.assert_passes(only_d, "")

    def test_an_exclude_that_matches_the_way_to_a_directory_hides_no_difference(self):
        os.rename("t", ".t")
        self.write_old(".t/.hidden", "")
        self.write_old("other", "")
        self.lanesum("--update", "plain", ".t", "other")
        self.lanesum("--update", "old", ".t", "other", "--exclude=.*")
        self.write(".t/a", "changed")
        os.remove(".t/d/c")
        self.lanesum("--update", "new", ".t", "other", "--exclude=.*")
        for old in ("old", "plain"):
            result = self.lanesum("--diff", old, "new")
            self.assert_fails(result, "2 unchanged", ".t/a: CHANGED\n.t/d/c: MISSING\n")

    def test_manifests_of_different_algorithms_are_not_called_equal(self):
        self.write("one", f"{md5(b'a')}  a\n")
        self.write("other", f"{sha256(b'a')}  a\n")
        self.assert_fails(self.lanesum("--diff", "one", "other"), "different", "a: UNCOMPARED\n")
        self.assert_fails(self.lanesum("--diff", "t", "gone"), "gone: No such file", "")


class Includes(ArchiveTest):
    """Operands that the recorded globs match."""

    def setUp(self):
        super().setUp()
        for name in (".c/x", ".c/y", ".c/.hidden", ".e/app/z", ".e/other", ".rc"):
            self.write_old(f"t/{name}", name)
        self.operands = ["./.c/", ".e/app", ".rc", "a", "b", "d", "--exclude=.*"]
        self.update(*self.operands)

    def first_line(self):
        return Path("sums").read_text().splitlines()[0]

    def later_commands(self):
        yield self.audit()
        yield self.audit("--exclude=.*")
        yield self.lanesum("--diff", "sums", "t")
        yield self.update("--exclude=.*", "--drop-excluded")

    def test_every_later_command_verifies_them(self):
        for result in self.later_commands():
            self.assert_passes(result, "", "7 unchanged")
        self.assertEqual(
            self.first_line(), f"{FIRST} exclude=.* include=.c include=.e/app include=.rc"
        )
        self.write("t/.c/x", "changed")
        self.write("t/.c/new", "new")
        shutil.rmtree("t/.e")
        os.remove("t/.rc")
        for result in self.later_commands():
            self.assert_fails(
                result, out=".c/new: NEW\n.c/x: CHANGED\n.e/app/z: MISSING\n.rc: MISSING\n"
            )

    def test_a_new_glob_withdraws_them_where_it_is_applied(self):
        self.assert_passes(self.audit("--exclude=.c"), "", "over 2 excluded files")
        self.update("d", "--exclude=.r?")
        self.assert_passes(self.update("--exclude=.[ce]"), "", "4 unchanged")
        self.assertEqual(self.first_line().partition(" include=")[2], ".rc")
        self.assert_passes(self.update("--drop-excluded"), "", "dropped 3")

    def test_they_survive_joining_and_a_stripped_prefix(self):
        self.lanesum("--update", "first", "t/.c", "--exclude=.*")
        self.lanesum("--update", "second", "t/.rc", "t/a", "t/b", "t/d", "--exclude=.*")
        self.write("sums", Path("first").read_text() + Path("second").read_text())
        self.write_old("t/.c/x", "rots")
        self.assert_fails(self.audit("--strip-prefix=t"), "5 unchanged", ".c/x: CORRUPT\n")

    def test_a_sealed_manifest_has_them_under_its_seal(self):
        self.write("key", "5a" * 32)
        self.lanesum("--key-file=key", "-Ct", "-r", "-o", "sums", *self.operands)
        self.assert_passes(self.audit("--key-file=key"), "", "7 unchanged")
        self.write("sums", Path("sums").read_text().replace(" include=.rc", ""))
        self.assert_fails(self.audit("--key-file=key"), "the seal does not match", "")

    def test_no_glob_is_recorded_that_could_hide_a_name_from_a_list(self):
        self.write("key", "5a" * 32)
        self.write("list", ".rc\n")
        self.lanesum(
            "--key-file=key", "-Ct", "-ro", "sums", "--files-from=list", "--exclude=.*", "a"
        )
        self.write_old("t/.rc", "rot")
        self.assert_fails(self.audit("--key-file=key", "--ignore-new"), out=".rc: CORRUPT\n")

    def test_one_outside_the_tree_is_not_walked(self):
        self.write(".outside/x", "")
        outside = " include=../.outside include=d/../../.outside include=.c"
        self.write("sums", Path("sums").read_text().replace(" include=.c", outside))
        self.assert_passes(self.audit(), "", "7 unchanged")


class Json(ArchiveTest):
    def test_a_check(self):
        odd, raw = 'q"\\\n\x1b\u202e😀', b"\xff"
        self.write(odd, "a")
        self.write(os.fsdecode(raw), "b")
        records = [f"{sha256(b'a')}  ".encode() + name for name in (odd.encode(), raw, b"gone")]
        result = self.lanesum("-cz", "--json", stdin=b"\0".join(records))
        self.assert_fails(result, "gone: No such file")
        self.assertEqual(
            [json.loads(line) for line in result.out.split("\n")[:-1]],
            [
                {"status": "ok", "name": odd},
                {"status": "failed", "name_base64": base64.b64encode(raw).decode()},
                {"status": "unreadable", "name": "gone"},
                {"status": "summary", "passed": False, "ok": 1, "failed": 1, "unreadable": 1},
            ],
        )

    def test_there_is_a_summary_even_without_a_manifest(self):
        for mode in ("--audit", "--update"):
            self.assertFalse(json.loads(self.lanesum(mode, "no/sums", "--json").out)["passed"])
