"""searches.py SEEDS COMMAND...: prints how often 5 servers are chosen, and the share of runs."""
import csv
import subprocess
import sys

seeds = int(sys.argv[1])
right = runs = exhaustive = 0
for seed in range(1, seeds + 1):
    output = subprocess.run([*sys.argv[2:], f"--seed={seed}", "--format=csv", "--only=clock"],
                            capture_output=True, text=True, check=True).stdout
    rows = list(csv.DictReader(output.splitlines()))
    facts = {row["figure"]: row for row in rows if row["section"] == "study"}
    right += facts["best"]["text"] == "SERVERS=5"
    runs += float(facts["runs"]["mean"])
    points = sum(row["figure"] == "verdict" for row in rows)
    exhaustive += points * float(facts["replications"]["mean"])
print(f"right in {right} of {seeds}, with {runs / exhaustive:.2f} of the runs")
assert right >= 0.95 * seeds and runs <= exhaustive / 3
