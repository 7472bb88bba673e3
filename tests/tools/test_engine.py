"""Whatever the threads and lanes, a tool behaves as if it read one file after another."""

import fcntl
import os
import random
import select
import socket
import subprocess
import sys
from pathlib import Path

from harness import (
    FAULTY_IO,
    KIB,
    MIB,
    SANITIZED,
    SANITIZER_STATUS,
    ToolTest,
    command,
    digest_of,
    linux_only,
    md5,
    native_only,
    noise,
    s3,
    sha256,
    with_faults,
)

SCHEDULES = (["-j1"], ["-j2"], ["-j16"], ["--sequential"])


def peak_memory(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * KIB


def mixed_sizes(count):
    rng = random.Random(count)
    return [min(int(rng.lognormvariate(8, 2.3)), 2 * MIB) for _ in range(count)]


class Order(ToolTest):
    def test_results_and_errors_keep_their_order(self):
        names, manifest = self.write_files([20 * MIB, *mixed_sizes(900)])
        lines = manifest.splitlines(True)
        for index, name, reason in (
            (700, "gone", "No such file or directory"),
            (3, "d", "Is a directory"),
        ):
            names.insert(index, name)
            lines.insert(index, f"lanesum: {name}: {reason}\n")
        for schedule in SCHEDULES:
            result = self.lanesum(*schedule, *names, stderr=subprocess.STDOUT)
            self.assert_fails(result, out="".join(lines))

    def test_checking_mixed_algorithms(self):
        names, _ = self.write_files(mixed_sizes(500) + [300 * KIB] * 60)
        digests = [
            (sha256, md5, md5)[i % 3](Path(name).read_bytes()) for i, name in enumerate(names)
        ]
        self.write("sums", "".join(f"{d}  {n}\n" for d, n in zip(digests, names, strict=True)))
        for schedule in SCHEDULES:
            self.assert_passes(self.lanesum(*schedule, "-c", "sums"), ": OK\n".join([*names, ""]))

    @with_faults
    def test_more_results_than_the_window_holds(self):
        self.write("victim", "v")
        self.write("f", "a")
        count = 100_000
        listed = b"victim\n" + b"f\n" * count
        stalled = {**os.environ, "FAULT": "stall", "LD_PRELOAD": str(FAULTY_IO)}
        with (
            Path("out").open("wb") as out,
            subprocess.Popen(
                command("lanesum", "-j3", "--files-from=-"),
                stdin=subprocess.PIPE,
                stdout=out,
                env=stalled,
                bufsize=0,
            ) as run,
        ):
            fcntl.fcntl(run.stdin, fcntl.F_SETPIPE_SZ, 4 * KIB)
            sent = run.stdin.write(listed[: 4 * KIB])
            while sent < len(listed) and select.select([], [run.stdin], [], 2)[1]:
                sent += run.stdin.write(listed[sent : sent + 4 * KIB])
            held_back = sent < len(listed) and Path("out").stat().st_size == 0
            self.write("go", "")
            run.communicate(listed[sent:])
        self.assertTrue(held_back)
        expected = f"{sha256(b'v')}  victim\n" + f"{sha256(b'a')}  f\n" * count
        self.assertEqual((run.returncode, Path("out").read_text()), (0, expected))

    def test_several_algorithms(self):
        names, _ = self.write_files([*mixed_sizes(200), 9 * MIB])
        algorithms = ("md5", "sha1", "sha512", "crc32")
        lines = [
            f"{each.upper()} ({name}) = {digest_of(each, Path(name).read_bytes()).hex()}\n"
            for name in names
            for each in algorithms
        ]
        for schedule in SCHEDULES:
            options = (*schedule, "-a", ",".join(algorithms))
            self.assert_passes(self.lanesum(*options, *names), "".join(lines))
            self.assert_passes(self.lanesum(*options, names[-1]), "".join(lines[-4:]))
            checked = self.lanesum(*schedule, "-c", stdin="".join(lines).encode())
            self.assert_passes(checked, "".join(f"{name}: OK\n" * 4 for name in names))


class Streams(ToolTest):
    def test_a_fifo_among_many_files_of_one_directory(self):
        names, manifest = self.write_files([10] * 100)
        os.mkfifo("d/p")
        os.symlink("p", "d/link")
        writer = "(printf 1 > d/p; sleep 0.2; printf 2 > d/p) &"
        result = self.shell(f"{writer} $L {' '.join(names)} d/link d/p")
        self.assert_passes(result, f"{manifest}{sha256(b'1')}  d/link\n{sha256(b'2')}  d/p\n")

    def test_a_small_result_does_not_wait_for_a_huge_file(self):
        self.write("small", "a")
        with Path("huge").open("wb") as file:
            file.truncate(200_000 * MIB)
        with subprocess.Popen(command("lanesum", "small", "huge"), stdout=subprocess.PIPE) as run:
            is_ready = select.select([run.stdout], [], [], 20)[0]
            run.kill()
            self.assertTrue(is_ready)
            self.assertEqual(run.stdout.read().decode(), f"{sha256(b'a')}  small\n")

    def test_fifos_fed_in_turn(self):
        names, manifest = self.write_files(mixed_sizes(300))
        os.mkfifo("p")
        os.mkfifo("q")
        expected = "".join(
            f"{sha256(data)}  {name}\n"
            for name, data in (("p", b"1"), ("q", b"2"), ("late", b"new"))
        )
        for schedule in SCHEDULES:
            self.write("late", "old")
            writer = "(printf 1 > p; (printf 2; printf new > late) > q) &"
            files = " ".join(names)
            result = self.shell(f"{writer} $L {schedule[0]} {files} p q late {files}")
            self.assert_passes(result, manifest + expected + manifest)

    def test_standard_input_goes_on_from_its_offset(self):
        names, manifest = self.write_files([10] * 300)
        os.mkfifo("p")
        for size in (5, 100 * KIB, 6 * MIB):
            data = noise(size)
            self.write("f", data)
            twice = f"{sha256(data[3:])}  -\n{sha256(b'')}  -\n"
            self.assert_passes(self.lanesum("-j4", "-", "-", stdin=data[3:]), twice)
            with Path("f").open("rb", buffering=0) as file:
                file.seek(3)
                result = self.shell(f": > p & $L -j4 p {' '.join(names)} - -", stdin=file)
                self.assert_passes(result, f"{sha256(b'')}  p\n{manifest}{twice}")
                self.assertEqual(file.tell(), size)

    def test_each_line_is_answered_as_it_arrives(self):
        names, manifest = self.write_files([10, 200 * KIB, 3 * MIB, 0])
        lines = manifest.splitlines(True)
        dialogues = {
            "-c": [(line, f"{name}: OK\n") for line, name in zip(lines, names, strict=True)],
            "--files-from=-": [
                (f"{name}\n", line) for line, name in zip(lines, names, strict=True)
            ],
        }
        for option, dialogue in dialogues.items():
            for schedule in SCHEDULES:
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
                with subprocess.Popen(command("lanesum", *schedule, option), **pipes) as run:
                    for question, answer in dialogue:
                        run.stdin.write(question.encode())
                        self.assertTrue(select.select([run.stdout], [], [], 30)[0])
                        self.assertEqual(run.stdout.read(1000).decode(), answer)
                self.assertEqual(run.returncode, 0)

    @linux_only
    def test_files_that_misstate_their_size(self):
        for name in ("/proc/version", "/sys/devices/system/cpu/online", "/dev/null"):
            if Path(name).exists():
                self.assert_passes(
                    self.lanesum(name), f"{sha256(Path(name).read_bytes())}  {name}\n"
                )

    @linux_only
    def test_every_write_is_whole_lines_that_a_pipe_keeps_together(self):
        names, manifest = self.write_files([10] * 400)
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)  # It shows each write.
        with ours, theirs, subprocess.Popen(command("lanesum", *names), stdout=theirs):
            theirs.close()
            writes = list(iter(lambda: ours.recv(MIB), b""))
        self.assertEqual(b"".join(writes).decode(), manifest)
        self.assertTrue(all(len(w) <= select.PIPE_BUF and w.endswith(b"\n") for w in writes))
        self.assertLess(len(writes), 100)

    @linux_only
    def test_closed_standard_input_is_not_an_empty_file(self):
        self.assert_fails(self.shell("$L /dev/stdin <&-"), out="")

    @linux_only
    def test_a_failed_write_is_an_error(self):
        self.write("f", "a")
        for arguments in ("f > /dev/full", "f >&-", "--help > /dev/full"):
            self.assert_fails(self.shell(f"$L {arguments}"), "write error")


@native_only
class Limits(ToolTest):
    def test_few_descriptors_or_little_memory(self):
        names, manifest = self.write_files(mixed_sizes(300) + [200 * KIB] * 100 + [9 * MIB])
        self.write("sums", manifest)
        etags = "".join(f"{s3('s3-etag', Path(n).read_bytes(), 64 * KIB)}  {n}\n" for n in names)
        for limit in ("-n 5", "-n 9", "-n 20", "-n 64", "-v 65536"):
            with self.subTest(limit):
                start = f"ulimit {limit}; exec $L -j16"
                self.assert_passes(self.shell(f"{start} -r d"), manifest)
                self.assert_passes(self.shell(f"{start} -c --quiet sums"), "")
                self.assert_passes(self.shell(f"{start} -r d -as3-etag --part-size=64K"), etags)

    def test_memory_does_not_grow_with_the_job(self):
        self.write("f", "a")
        with Path("huge").open("wb") as file:
            file.truncate(1024 * MIB)
        self.write("list", "huge\n" + "f\n" * 300_000)
        # The tool waits for more names, so its peak can be read while it lives.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        arguments = command("lanesum", "-j2", "--no-names", "--files-from=-")
        with (
            subprocess.Popen(arguments, **pipes) as run,
            subprocess.Popen(["cat", "list"], stdout=run.stdin),
        ):
            self.assertEqual(len(run.stdout.read(65 * 300_001)), 65 * 300_001)
            peak = peak_memory(run)
        self.assertLess(peak, 32 * MIB)

    def test_names_with_backslashes_take_no_more_than_the_stated_memory(self):
        count = 300_000
        self.write("old", f"{'0' * 32}  a\n")
        self.write("new", "".join(f"{'1' * 32}  folder\\{i:06}\n" for i in range(count)))
        # It waits for us to take its output, so its peak can be read while it lives.
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command("lanesum", "--diff", "old", "new"), **pipes) as run:
            self.assertEqual(run.stdout.readline(), b"a: MISSING\n")
            self.assertEqual(run.stdout.readline(), b"folder/000000: NEW\n")
            peak = peak_memory(run)
        self.assertLess(peak, 4 * MIB + 140 * count)


@with_faults
class Faults(ToolTest):
    def test_short_reads_interruptions_and_no_threads(self):
        _, manifest = self.write_files([*mixed_sizes(300), 5 * MIB])
        for fault in ("short-reads", "no-threads"):
            self.assert_passes(self.lanesum("-j4", "-r", "d", fault=fault), manifest)
            data = noise(5 * MIB)
            self.assert_passes(self.lanesum(stdin=data, fault=fault), f"{sha256(data)}  -\n")

    def hash_victim(self, fault, size, *options):
        self.write("victim", noise(size))
        os.utime("victim", (0, 0))
        self.write("other", "a")
        return self.lanesum(*options, "victim", "other", fault=fault)

    def test_a_file_that_fails_or_changes_gets_an_error_for_a_digest(self):
        for fault in ("read-error", "truncate", "rewrite", "rewrite-longer", "rewrite-backdated"):
            for size, options in (
                (MIB, ["-j1"]),
                (9 * MIB, ["-j2"]),
                (9 * MIB, ["-j1", "-as3-etag", "--part-size=64K"]),
            ):
                with self.subTest(fault, options=options):
                    result = self.hash_victim(fault, size, *options)
                    reason = (
                        "Input/output error" if fault == "read-error" else "the file was cut short"
                    )
                    self.assert_fails(result, f"victim: {reason}")
                    self.assertEqual(result.out.split()[1:], ["other"])

    def test_a_file_that_only_grew_is_hashed_as_read(self):
        result = self.hash_victim("append", MIB)
        self.assert_passes(
            result, f"{sha256(noise(MIB) + b'more')}  victim\n{sha256(b'a')}  other\n"
        )

    def test_a_read_error_in_the_second_read_is_that_error(self):
        self.assert_fails(self.hash_victim("append-then-error", MIB), "victim: Input/output error")

    def test_a_small_file_that_is_rewritten_never_gets_the_digest_of_a_stale_read(self):
        new = sha256(b"new" + noise(60_000)[3:])
        self.write("other", "a")
        for arguments in (["victim"], ["-r", "."]):
            self.write("victim", noise(60_000))
            result = self.lanesum(*arguments, fault="rewrite-at-once")
            self.assertRegex(
                result.out + result.err, f"{new}  (./)?victim|victim: the file was cut"
            )

    def test_a_small_file_that_is_overwritten_again_and_again(self):
        self.write("f", b"A" * 60_000)
        writing = (
            "import itertools, os\nf = os.open('f', os.O_WRONLY)\n"
            "for c in itertools.cycle([b'B' * 60000, b'A' * 60000]): os.pwrite(f, c, 0)"
        )
        with subprocess.Popen([sys.executable, "-c", writing]) as writer:
            printed = {self.lanesum("f").out[:64] for _ in range(40)}
            writer.kill()
        self.assertLessEqual(printed, {"", sha256(b"A" * 60_000), sha256(b"B" * 60_000)})

    def test_attributes_from_a_cache_are_not_the_baseline(self):
        names, manifest = self.write_files([0, 100, MIB])
        self.assert_passes(self.lanesum(*names, fault="stale-attributes"), manifest)

    def test_a_file_is_read_once_for_all_its_digests(self):
        data = noise(20 * MIB)
        self.write("victim", data)
        self.write("sums", f"MD5 (victim) = {md5(data)}\n{sha256(data)}  victim\n")
        guessed = ["--expect", s3("s3-etag", data, 13 * MIB), "--quiet", "victim"]
        # Neighbouring ranges overlap where part sizes differ.
        for arguments, most in ((["-amd5,sha1", "victim"], 1), (["-c", "sums"], 1), (guessed, 1.5)):
            self.write("log", "")
            self.assert_passes(self.lanesum(*arguments, fault="count"))
            read = sum(map(int, Path("log").read_text().split()))
            self.assertTrue(len(data) <= read <= most * len(data), read)

    def test_output_that_fails_on_closing_is_an_error(self):
        self.assert_fails(self.lanesum(fault="close-error"), "write error: Input/output error")

    def test_a_crash_is_not_taken_for_a_failed_check(self):
        self.assertEqual(self.lanesum(fault="crash").status, SANITIZER_STATUS if SANITIZED else -11)

    def logged(self, *arguments):
        self.write("log", "")
        self.assert_passes(self.lanesum(*arguments, fault="log"))
        return Path("log").read_text().splitlines()

    def test_threads_start_only_when_there_is_work_for_them(self):
        names, _ = self.write_files([100] * 20 + [3 * MIB] * 3 + [20 * MIB])
        self.assertNotIn("thread", self.logged("-j8", *names[:20]))
        self.assertNotIn("thread", self.logged("--sequential", *names))
        # Three files fit into MD5's lanes, and are shared out all the same.
        self.assertIn("thread", self.logged("-j2", "-amd5", *names[20:23]))
        self.assertIn("thread", self.logged("-j2", names[23]))

    def test_cold_files_are_read_ahead_in_long_runs(self):
        names, _ = self.write_files([9 * MIB] * 2)
        first_run = [line.split()[1:] for line in self.logged("-j1", "-amd5", *names)][:64]
        self.assertEqual(
            [[int(n) for n in advice] for advice in first_run],
            [[at, 128 * KIB] for at in range(0, 8 * MIB, 128 * KIB)],
        )
