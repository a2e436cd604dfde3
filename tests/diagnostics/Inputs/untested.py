"""untested.py DEFINITIONS FOLDER: prints each diagnostic that no test in the folder expects."""
import pathlib
import re
import sys

definitions, folder = map(pathlib.Path, sys.argv[1:])
names = re.findall(r'^[A-Z]+\(\w+, "([a-z-]+)"', definitions.read_text(), re.MULTILINE)
assert names, "the format of the definitions has changed"
tests = "".join(path.read_text() for path in folder.glob("*.*"))
for name in names:
    if not re.search(rf"[A-Z]+:.* (error|warning): .*\[{name}\]$", tests, re.MULTILINE):
        print(name)
