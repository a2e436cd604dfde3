"""coverage.py TRUTH COMMAND...: how many of 400 intervals of the mean wait hold it."""
import csv
import subprocess
import sys

truth, command = float(sys.argv[1]), sys.argv[2:]
covered = 0
for seed in range(1, 401):
    output = subprocess.check_output([*command, "--seed", str(seed), "--format", "csv"], text=True)
    [wait] = (row for row in csv.DictReader(output.splitlines())
              if (row["section"], row["figure"]) == ("queue", "average_time"))
    covered += float(wait["low"]) <= truth <= float(wait["high"])
print(f"{covered / 4}% covered")
sys.exit(not 92 <= covered / 4 <= 98)
