"""lining_up.py GPSSC MODEL..."""
import re
import subprocess
import sys
from pathlib import Path

from client import Client

gpssc, *models = sys.argv[1:]
client = Client([gpssc, "lsp"])
client.request("initialize", capabilities={})


def lined_up(text):
    client.open(text)
    return client.edited(client.ask("formatting"))


def report(text):
    Path("model.gps").write_text(text)
    return subprocess.check_output([gpssc, "run", "--engine=interpreted", "model.gps"])


assert lined_up("A1b test e 1,1 ;why\n") == f"{'A1b':10}{'test e':12}{'1,1':26};why\n"
for model in models:
    squeezed = re.sub(" +", " ", Path(model).read_text())
    tidy = lined_up(squeezed)
    assert tidy != squeezed and report(tidy) == report(squeezed) and lined_up(tidy) == tidy, model
