"""progress.py COMMAND...: with a terminal for standard error, sends SIGTERM once progress shows."""
import os
import pty
import subprocess
import sys

ours, theirs = pty.openpty()
with subprocess.Popen(sys.argv[1:], stderr=theirs) as process:
    os.close(theirs)
    shown = b""
    while b"left" not in shown:
        shown += os.read(ours, 1000)
    print(shown.decode().removeprefix("\r\x1b[K"), flush=True)
    process.terminate()
sys.exit(process.returncode)
