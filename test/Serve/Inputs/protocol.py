"""Talks to `cuplumb serve` as an editor does. The argument is a scratch folder."""

import contextlib
import os
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsp_client import PATIENCE_SECONDS, Client

SCRATCH = Path(sys.argv.pop(1)).resolve()

CLEAN = """\
__global__ void fill(int *out) {
  __shared__ char tile[64];
  out[0] = tile[0];
}
"""
BUGGY = CLEAN.replace("tile[0]", "*(int *)tile")
KERNEL = "__global__ void fill(char *bytes) { *(int *)bytes = 0; }\n"
CALLER = """\
__global__ void fill(char *bytes);
int main() {
  char *bytes;
  cudaMalloc(&bytes, 64);
  fill<<<1, 1>>>(bytes + 4);
}
"""
# Only the preprocessor sees which file this is.
ENDLESS = '#define PIPE "pipe.h"\n#include PIPE\n'


def checks(diagnostics):
    return [each.get("code", "").removeprefix("cuplumb-") for each in diagnostics]


def apply(text, edits):
    lines = [line.encode("utf-16-le") for line in text.split("\n")]
    for edit in sorted(edits, key=lambda e: -e["range"]["start"]["character"]):
        start, end = edit["range"]["start"], edit["range"]["end"]
        line = lines[start["line"]]
        lines[start["line"]] = (
            line[: 2 * start["character"]]
            + edit["newText"].encode("utf-16-le")
            + line[2 * end["character"] :]
        )
    return "\n".join(line.decode("utf-16-le") for line in lines)


def children(process):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            if f"\nPPid:\t{process}\n" in status.read_text():
                found.append(int(status.parent.name))
    return found


class Serve(unittest.TestCase):
    def setUp(self):
        self.folder = SCRATCH / f"{self._testMethodName} 50% é"
        (self.folder / ".git").mkdir(parents=True)
        self.client = Client(["cuplumb", "serve", "--stdio"], self.folder)

    def tearDown(self):
        self.assertEqual(self.client.leave(), 0)

    def save(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def show(self, file, text, wanted=None):
        self.client.set_text(file, text)
        return self.client.diagnostics(file, lambda d: wanted in (None, checks(d)))

    def actions(self, file, diagnostic):
        return self.client.request(
            "textDocument/codeAction",
            {
                "textDocument": {"uri": file.as_uri()},
                "range": diagnostic["range"],
                "context": {"diagnostics": []},
            },
        )

    def hover(self, file, text, marked):
        """The cursor is at the ^ of that part of the text."""
        before = text[: text.index(marked.replace("^", "")) + marked.index("^")]
        *lines, last = before.split("\n")
        answer = self.client.request(
            "textDocument/hover",
            {
                "textDocument": {"uri": file.as_uri()},
                "position": {"line": len(lines), "character": len(last)},
            },
        )
        return answer and answer["contents"]["value"]

    def change_on_disk(self):
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})

    def start_endless_check(self, file):
        """Gives the process of a check whose parser waits to read a pipe."""
        os.mkfifo(self.folder / "pipe.h")
        self.client.set_text(file, CLEAN + ENDLESS)
        for _ in range(PATIENCE_SECONDS * 10):
            with contextlib.suppress(OSError):
                pipe = os.open(self.folder / "pipe.h", os.O_WRONLY | os.O_NONBLOCK)
                self.addCleanup(os.close, pipe)
                [check] = children(self.client.server.pid)
                return check
            time.sleep(0.1)
        self.fail("nothing read the pipe")

    def test_unsaved_text_is_checked(self):
        file = self.save("a.cu", CLEAN)
        self.assertEqual(self.show(file, CLEAN), [])
        [found] = self.show(file, BUGGY)
        self.assertEqual(found["code"], "cuplumb-underaligned-object")
        self.assertEqual(found["range"]["start"], {"line": 2, "character": 12})
        [note] = found["relatedInformation"]
        self.assertEqual(note["location"]["uri"], file.as_uri())
        self.assertEqual(note["location"]["range"]["start"]["line"], 1)
        page = Path(unquote(urlparse(found["codeDescription"]["href"]).path))
        self.assertIn("underaligned-object", page.read_text())
        self.assertEqual(file.read_text(), CLEAN)
        # What it has cached does not pass for the file on the disk.
        check = subprocess.run(["cuplumb", "check", file], capture_output=True)
        self.assertEqual(check.returncode, 0)

        self.client.close(file)
        self.assertEqual(self.client.diagnostics(file), [])

    def test_a_file_need_not_exist(self):
        found = self.show(self.folder / "new.cu", BUGGY)
        self.assertEqual(checks(found), ["underaligned-object"])

    def test_a_file_keeps_the_name_that_it_was_opened_by(self):
        self.save("a.cu", CLEAN)
        (self.folder / "link").symlink_to(".")
        found = self.show(self.folder / "link" / "a.cu", BUGGY)
        self.assertEqual(checks(found), ["underaligned-object"])

    def test_each_action_removes_the_finding(self):
        text = BUGGY.replace("  ", "  /* é😀 */ ").replace("\n", "\r\n")
        file = self.save("a.cu", CLEAN)
        [found] = self.show(file, text)
        fix, suppression = self.actions(file, found)
        self.assertTrue(fix["isPreferred"])
        for action, shows in (fix, "alignas(4)"), (suppression, "; // NOLINT("):
            edited = apply(text, action["edit"]["changes"][file.as_uri()])
            self.assertIn(shows, edited)
            self.assertEqual(self.show(file, edited), [])

    def test_an_unsaved_header_counts_for_its_includer(self):
        text = '#include "offset.cuh"\n' + KERNEL + CALLER.replace("+ 4", "+ Offset")
        header = self.save("offset.cuh", "#pragma once\nconstexpr int Offset = 4;\n")
        file = self.save("a.cu", text)
        self.assertEqual(self.show(file, text), [])
        self.client.set_text(header, header.read_text().replace("4", "2"))
        self.client.diagnostics(file, lambda d: checks(d) == ["misaligned-access"])
        self.client.close(header)
        self.client.diagnostics(file, lambda d: not d)

    def test_a_header_shows_its_own_findings(self):
        header = self.save("fill.cuh", CLEAN)
        self.save("a.cu", '#include "fill.cuh"\n')
        self.assertEqual(checks(self.show(header, BUGGY)), ["underaligned-object"])

    def test_what_only_a_header_leads_to_comes_second_and_stays(self):
        header = self.save("fill.cuh", "inline " + BUGGY.replace("global", "device"))
        text = '#include "fill.cuh"\n'
        file = self.save("a.cu", text)
        self.client.set_text(file, text)
        found = self.client.diagnostics(header, lambda d: d)
        self.assertEqual(checks(found), ["underaligned-object"])
        seen = len(self.client.history)
        self.show(file, text + BUGGY.replace("fill", "own"), ["underaligned-object"])
        for each in self.client.history[seen:]:
            self.assertTrue(each["uri"] != header.as_uri() or each["diagnostics"])

    def test_other_files_explain_and_cause_findings(self):
        kernel, caller = self.save("k.cu", KERNEL), self.save("main.cu", CALLER)
        self.show(kernel, KERNEL, wanted=[])
        # What the project has explained does not come back with an edit.
        self.assertEqual(self.show(kernel, "\n" + KERNEL), [])

        self.save("main.cu", CALLER.replace("+ 4", "+ 2"))
        self.change_on_disk()
        [found] = self.client.diagnostics(kernel, lambda d: d)
        self.assertEqual(found["code"], "cuplumb-misaligned-access")
        places = [each["location"]["uri"] for each in found["relatedInformation"]]
        self.assertIn(caller.as_uri(), places)
        # Nor does what it has found go away.
        moved = self.show(kernel, "\n\n" + KERNEL)
        self.assertEqual(checks(moved), ["misaligned-access"])
        self.assertEqual(moved[0]["range"]["start"]["line"], 2)

    def test_the_configuration_and_the_baseline_apply(self):
        file = self.save("a.cu", BUGGY)
        self.show(file, BUGGY, wanted=["underaligned-object"])
        settings = self.save(".cuplumb.yaml", "checks: -cuplumb-underaligned-object\n")
        self.change_on_disk()
        self.client.diagnostics(file, lambda d: "underaligned-object" not in checks(d))

        settings.write_text("cheks: []\n")
        problem = self.show(file, BUGGY)[0]
        self.assertRegex(problem["message"], "not analysed: .*cheks")

        settings.unlink()
        write = ["cuplumb", "check", "--write-baseline=.cuplumb-baseline.json"]
        subprocess.run(write, cwd=self.folder, check=True, capture_output=True)
        self.show(file, "\n" + BUGGY, wanted=[])
        [new] = self.show(file, BUGGY + BUGGY.replace("fill", "other"))
        self.assertEqual(new["range"]["start"]["line"], 6)

    def test_errors_are_not_taken_for_a_clean_file(self):
        file = self.save("a.cu", CLEAN)
        [problem] = self.show(file, CLEAN + "int broken = ;\n")
        self.assertRegex(problem["message"], "analysed in part: a.cu:5:")

    def test_stale_work_is_dropped(self):
        file = self.save("a.cu", CLEAN)
        self.show(file, CLEAN)
        self.start_endless_check(file)
        self.assertEqual(checks(self.show(file, BUGGY)), ["underaligned-object"])
        self.assertNotIn(2, [each.get("version") for each in self.client.history])

    def test_it_survives_a_crash_of_the_parser(self):
        file = self.save("a.cu", CLEAN)
        [problem] = self.show(file, CLEAN + "#pragma clang __debug crash\n")
        self.assertRegex(problem["message"], "not analysed: its job crashed")
        self.assertEqual(checks(self.show(file, BUGGY)), ["underaligned-object"])

    def test_it_survives_the_death_of_a_check(self):
        file = self.save("a.cu", CLEAN)
        os.kill(self.start_endless_check(file), signal.SIGKILL)
        [problem] = self.client.diagnostics(file)
        self.assertRegex(problem["message"], "not analysed: the check crashed")
        self.assertEqual(checks(self.show(file, BUGGY)), ["underaligned-object"])

    def test_a_bad_request_gets_an_error(self):
        self.assertEqual(self.client.request("textDocument/hover", {})["code"], -32602)
        self.assertEqual(self.client.request("unknown", {})["code"], -32601)

    def test_hover_describes_a_pointer(self):
        text = """\
struct View { float *rows; };
static __global__ void scale(View view, int count) {
  __shared__ alignas(16) float tile[32];
  float *mine = view.rows + 4 * threadIdx.x;
  mine += 1;
  tile[0] = *mine;
}
void run(double *given, bool pinned) {
  float *device, *host = new float[4];
  cudaMalloc(&device, 1024);
  if (pinned)
    cudaMallocHost(&host, 16);
  scale<<<1, 32>>>({device + 8}, 2);
  host[0] = given[0];
}
"""
        file = self.save("a.cu", "")
        self.client.set_text(file, text)
        for marked, wanted in {
            "view.ro^ws": "aligned to 32 bytes, 32 bytes past a multiple of 256, in "
            r"device memory\n.*a.cu:13: .*\n(.*\n)*  a.cu:10: allocated here",
            "*^mine =": "aligned to 16 bytes, in device memory",
            "^mine += 1": "aligned to 4 bytes, 4 bytes past a multiple of 16",
            "^tile[0]": "aligned to 16 bytes, in shared memory",
            "float ^tile": "in shared memory",
            "^host[0]": "in pageable host memory or pinned host memory",
            "*giv^en,": "aligned to 8 bytes, in an unknown memory space\n"
            "  a.cu:8: 'given' comes from a caller that is not in view",
        }.items():
            self.assertRegex(self.hover(file, text, marked), wanted)
        self.assertIsNone(self.hover(file, text, "int ^count"))
        self.assertIsNone(self.hover(file, text, "^struct"))


unittest.main()
