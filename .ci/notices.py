#!/usr/bin/env python3
"""Writes THIRD-PARTY-NOTICES from the crates that a build includes. With --check, fails if that file is out of date."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HEADING = """The knighttour command, Python package and page include some or all of the works below, and the Rust
standard library (copyright The Rust Project Developers, MIT or Apache-2.0). Where a work offers a choice of
licences, the notice is that of MIT or else of Apache-2.0. Written by .ci/notices.py.
"""
# The files of a crate that are needless once it is taken under another of its licences.
ALTERNATIVES = "apache|zlib|0bsd|boost|unlicense"


def included() -> list[dict[str, Any]]:
    """What the packages link. Macros, build scripts and tests leave none of their dependencies in a build."""
    command = ["cargo", "metadata", "--format-version", "1", "--locked"]
    metadata = json.loads(subprocess.check_output(command, cwd=ROOT))
    packages = {package["id"]: package for package in metadata["packages"]}
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    reached = list(metadata["workspace_members"])
    for crate in reached:
        for need in needs[crate]:
            is_macro = any("proc-macro" in target["kind"] for target in packages[need["pkg"]]["targets"])
            if any(use["kind"] is None for use in need["dep_kinds"]) and not is_macro and need["pkg"] not in reached:
                reached.append(need["pkg"])
    return [packages[crate] for crate in reached if crate not in metadata["workspace_members"]]


def notices(package: dict[str, Any]) -> list[str]:
    """Its own notices and those of its assets, such as a font."""
    folder = Path(package["manifest_path"]).parent
    files = [*folder.iterdir(), *folder.glob("assets/*/*")]
    files = sorted(file for file in files if re.match("licen[cs]e|copy|notice|authors", file.name, re.IGNORECASE))
    if "MIT" in package["license"]:
        files = [file for file in files if not re.search(ALTERNATIVES, file.name, re.IGNORECASE)]
    elif package["license"].startswith("Apache-2.0 OR"):
        files = [file for file in files if "APACHE" in file.name]
    # Beside a licence, a list of authors adds nothing.
    files = [file for file in files if file.name != "AUTHORS"] or files
    if not files:
        sys.exit(f"found no licence in {folder}")
    return ["\n".join(map(str.rstrip, file.read_text("utf-8").splitlines())).strip("\n") for file in files]


def main() -> int:
    holders: dict[str, set[str]] = {}
    for package in sorted(included(), key=lambda package: (package["name"], package["version"])):
        for notice in notices(package):
            holders.setdefault(notice, set()).add(package["name"])
    rule = "=" * 80
    parts = [f"{rule}\n" + "\n".join(sorted(names)) + f"\n{rule}\n\n{notice}\n" for notice, names in holders.items()]
    text, path = "\n".join([HEADING, *parts]), ROOT / "THIRD-PARTY-NOTICES"
    if "--check" not in sys.argv:
        path.write_text(text, "utf-8")
    elif path.read_text("utf-8") != text:
        sys.exit(f"{path.name} is out of date; run .ci/notices.py")
    return 0


if __name__ == "__main__":
    sys.exit(main())
