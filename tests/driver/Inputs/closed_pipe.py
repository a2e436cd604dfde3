"""closed_pipe.py COMMAND...: gives it a standard output that nobody reads, and gives its status."""
import os
import subprocess
import sys

reading, writing = os.pipe()
os.close(reading)
sys.exit(subprocess.call(sys.argv[1:], stdout=writing))
