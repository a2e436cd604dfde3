"""both.py GPSSC ARGUMENT...

Runs a model on the interpreter, the compiled engine and the general path. If all three print the
same bytes and end with the same status, it passes those on. Otherwise it exits with 99.
"""
import difflib
import subprocess
import sys

WAYS = (["--engine", "interpreted"], ["--engine", "compiled"], ["--no-specialize"])


def described(run):
    text = (run.stdout + run.stderr).decode(errors="backslashreplace")
    return f"{text}exit status {run.returncode}\n".splitlines(keepends=True)


def main():
    gpssc, *arguments = sys.argv[1:]
    first, *others = (subprocess.run([gpssc, "run", *way, *arguments], capture_output=True)
                      for way in WAYS)
    for way, other in zip(WAYS[1:], others):
        if described(other) != described(first):
            sys.stderr.writelines(difflib.unified_diff(described(first), described(other),
                                                       "interpreted", " ".join(way)))
            return 99
    sys.stdout.buffer.write(first.stdout)
    sys.stdout.flush()
    sys.stderr.buffer.write(first.stderr)
    return first.returncode


if __name__ == "__main__":
    sys.exit(main())
