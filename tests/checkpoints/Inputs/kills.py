"""kills.py COUNT COMMAND...

Runs the command straight through. Then runs it with a checkpoint, kills it COUNT times at random
moments and resumes it each time. The output and the data files must come out the same.
"""
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def data_files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.txt")}


count, command = int(sys.argv[1]), sys.argv[2:]
with tempfile.TemporaryDirectory() as straight, tempfile.TemporaryDirectory() as killed:
    began = time.monotonic()
    expected = subprocess.check_output(command, cwd=straight)
    seconds = time.monotonic() - began

    saved = Path(killed, "saved")
    command += ["--checkpoint-interval", "2ms"]
    kills = 0
    for attempt in range(count):
        option = "--resume" if saved.exists() else "--checkpoint"
        with subprocess.Popen([*command, option, saved], cwd=killed,
                              stdout=subprocess.DEVNULL) as process:
            while not saved.exists() and process.poll() is None:
                time.sleep(0.001)
            time.sleep(random.uniform(0, 2 * seconds / count))
            process.kill()
        assert process.returncode in (0, -9), process.returncode
        kills += process.returncode == -9
    assert subprocess.check_output([*command, "--resume", saved], cwd=killed) == expected
    assert data_files(killed) == data_files(straight) != {}
    print(f"the same after {kills} kills")
