"""Runs the examples of Markdown pages.

    examples.py SCRATCH PAGE...

A comment on the line before a fenced block says what to do with it:

    <!-- file: NAME -->  write it to NAME in the page's scratch folder
    <!-- run -->         `sh`: run it there, and expect status 0
                         `console`: run each `$ ` line there, and expect the
                         lines under it; `...` stands for any text, and
                         alone on a line for any lines

On the page of a check, each `cuda` block under "Example" must draw that check,
and each under "Use instead" must draw nothing. Each link must lead to a page,
and to a heading if it names one.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
TORCH = SOURCE / "test/Models/Inputs/torch"
HEADINGS = [
    "What it does",
    "Why it is bad",
    "Example",
    "Use instead",
    "Known limits",
    "Fix",
]
PART = re.compile(
    r"^## (?P<heading>[^\n]*)$"
    r"|^(?:<!-- (?P<mark>run|file: [^\n]*) -->\n)?"
    r"```(?P<language>\S*)\n(?P<body>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
LINK = re.compile(r"\]\((?P<page>[\w./-]+\.md)?(?:#(?P<anchor>[\w-]+))?\)")


def shell(script, folder):
    return subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def matches(expected, output):
    pattern = "".join(
        r"(?:.*\n)*?"
        if line.strip() == "..."
        else ".*".join(map(re.escape, line.rstrip().split("..."))) + r" *\n"
        for line in expected.rstrip().splitlines()
    )
    return re.fullmatch(pattern + r"\s*", output)


def console_faults(transcript, folder):
    for step in re.split(r"^\$ ", transcript, flags=re.MULTILINE)[1:]:
        command, expected = re.split(r"(?<!\\)\n", step, maxsplit=1)
        run = shell(command, folder)
        if not matches(expected, run.stdout) or (run.returncode and not expected):
            yield f"$ {command}\nshould print\n{expected}but printed\n{run.stdout}"


def check_faults(check, heading, code, folder):
    (folder / "example.cu").write_text(code)
    command = f"cuplumb check --checks={check} example.cu"
    run = shell(f"{command} -- -isystem {shlex.quote(str(TORCH))}", folder)
    if heading == "Use instead" and run.returncode != 0:
        yield f"the mended code is not clean:\n{run.stdout}"
    drawn = run.returncode == 1 and f"[{check}]" in run.stdout
    if heading == "Example" and not drawn:
        yield f"the example does not draw {check}:\n{run.stdout}"


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def link_faults(page):
    text = page.read_text()
    for link in LINK.finditer(text):
        line = text.count("\n", 0, link.start()) + 1
        target = page.parent / (link["page"] or page.name)
        if not target.exists():
            yield line, f"no page {link['page']}"
        elif link["anchor"] and link["anchor"] not in anchors(target):
            yield line, f"no heading #{link['anchor']} in {target.stem}"


def page_faults(page, folder):
    """Yields a line number and a complaint for each example that is wrong."""
    text = page.read_text()
    check = f"cuplumb-{page.stem}" if page.parent.name == "checks" else None
    headings, tried = [], set()
    for part in PART.finditer(text):
        mark, body, faults = part["mark"] or "", part["body"], []
        if part["heading"]:
            headings.append(part["heading"])
        elif mark.startswith("file: "):
            file = folder / mark.removeprefix("file: ")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(body)
        elif mark and part["language"] == "console":
            faults = console_faults(body, folder)
        elif mark:
            run = shell(body, folder)
            faults = [f"it failed:\n{run.stdout}"] if run.returncode else []
        elif check and part["language"] == "cuda" and headings:
            tried.add(headings[-1])
            faults = check_faults(check, headings[-1], body, folder)
        for fault in faults:
            yield text.count("\n", 0, part.start()) + 1, fault

    if check and (headings != HEADINGS or not tried >= {"Example", "Use instead"}):
        yield 1, f"expected the headings {HEADINGS}, and code under the middle two"
    yield from link_faults(page)


def main():
    scratch, *pages = map(Path, sys.argv[1:])
    shutil.rmtree(scratch, ignore_errors=True)
    failed = not pages
    for page in pages:
        folder = scratch / page.stem
        shutil.copytree(SOURCE / "kernels", folder / "kernels")
        (folder / "build").mkdir()
        (folder / "build/bin").symlink_to(Path(shutil.which("cuplumb")).parent)
        for line, fault in page_faults(page, folder):
            print(f"{page}:{line}: {fault}")
            failed = True
    return failed


sys.exit(main())
