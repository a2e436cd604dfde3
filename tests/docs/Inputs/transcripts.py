"""transcripts.py BUILD PAGE [--update]

Runs the commands that a page of the manual shows, and compares their output with the page's. They
run in order, in a folder that holds the examples, with the gpssc of BUILD installed.

A fence such as ```gpss shop.gps writes that file. In ```console, a command follows "$ ", and a line
for the debugger follows "(gpssc) ". In ```console timed the numbers may differ, and ```console mpi
needs mpirun. With --update, the page gets the real output.
"""
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[3]
TIMING = re.compile(r"[\d.]+|rounds  .*")
FENCE = re.compile(r"^```(\w*) ?(.*)\n((?:.*\n)*?)```$", re.M)
INPUT = re.compile(r"^(\$|\(gpssc\)) ((?:.*\\\n)*.*)\n", re.M)
MARK = '"end of output"'


class Reader:
    def __init__(self, build, folder):
        self.folder = folder
        self.has_mpi = shutil.which("mpirun") and (build / "lib/gpssc/libgpssc_mpi.a").exists()
        self.session = []
        prefix = folder / "installed"
        subprocess.run(["cmake", "--install", build, "--prefix", prefix], check=True,
                       stdout=subprocess.DEVNULL)
        self.environment = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
        shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
        shutil.copytree(ROOT / "benchmarks", folder / "benchmarks")

    def output_of(self, prompt, line):
        # A debugging session starts afresh for each line, and takes those before it too.
        self.session = [line] if prompt == "$" else [*self.session, f"SHOW {MARK}", line]
        done = subprocess.run(["bash", "-c", self.session[0]], cwd=self.folder, encoding="utf-8",
                              input="".join(typed + "\n" for typed in self.session[1:]),
                              env=self.environment, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, timeout=300)
        lines = done.stdout.rpartition(MARK + "\n")[2].strip("\n").splitlines()
        if done.returncode != 0:
            lines.append(f"[exit status {done.returncode}]")
        return "".join(each.rstrip() + "\n" for each in lines)

    def rewritten(self, fence):
        language, note, body = fence.groups()
        if language == "console" and (note != "mpi" or self.has_mpi):
            real = "".join(typed[0] + self.output_of(*typed.groups())
                           for typed in INPUT.finditer(body))
            if note != "timed" or TIMING.sub("", real) != TIMING.sub("", body):
                return fence[0].replace(body, real)
        elif language != "console" and note:
            (self.folder / note).write_text(body, encoding="utf-8")
        return fence[0]


def main():
    build, page = (Path(argument).resolve() for argument in sys.argv[1:3])
    text = page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        real = FENCE.sub(Reader(build, Path(folder)).rewritten, text)
    if "--update" in sys.argv:
        page.write_text(real, encoding="utf-8")
        return 0
    sys.stdout.writelines(difflib.unified_diff(text.splitlines(True), real.splitlines(True)))
    return int(real != text)


if __name__ == "__main__":
    sys.exit(main())
