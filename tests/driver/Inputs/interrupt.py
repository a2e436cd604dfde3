"""interrupt.py COMMAND...: presses Ctrl-C once the command prints a line, and gives its status."""
import signal
import subprocess
import sys

with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE) as process:
    assert process.stdout is not None
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    try:
        # Only a command that dies of the signal ends a shell's loop.
        sys.exit(130 if process.wait(timeout=60) == -signal.SIGINT else 1)
    finally:
        process.kill()
