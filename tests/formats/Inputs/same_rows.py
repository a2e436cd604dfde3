"""same_rows.py CSV JSON"""
import csv
import json
import sys

document = json.load(open(sys.argv[2]))
types = {field["name"]: field["type"] for field in document["schema"]["fields"]}
rows = list(csv.DictReader(open(sys.argv[1])))
assert len(rows) == len(document["data"]) > 0
for text, row in zip(rows, document["data"]):
    assert list(text) == list(row) == list(types)
    for name, cell in text.items():
        if types[name] == "string":
            assert cell.removeprefix("'") == (row[name] or ""), (text, row)
        else:
            assert (float(cell) if cell else None) == row[name], (text, row)
