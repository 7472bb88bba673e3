"""Fails if the docs link to a missing file, or show code that is not one of the built examples."""

import re
import sys
from pathlib import Path

examples = {path.read_text(): path for path in Path("docs/examples").iterdir()}
unshown = set(examples.values())
problems: list[str] = []
for page in [Path("README.md"), *Path("docs").glob("*.md")]:
    text = page.read_text()
    for code in re.findall(r"^```c(?:pp)?\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if code in examples:
            unshown.discard(examples[code])
        else:
            problems.append(f"{page}: a block of C or C++ differs from every file in docs/examples")
    problems += [
        f"{page}: there is no {link}"
        for link in re.findall(r"\]\(([^):#]+)[)#]", text)
        if not (page.parent / link).exists()
    ]
problems += [f"{path}: no page shows it" for path in unshown]
sys.exit("\n".join(problems) or 0)
