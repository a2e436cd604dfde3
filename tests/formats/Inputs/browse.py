"""browse.py PAGE: opens it in Chromium, sorts a table, and prints what the page then holds."""
import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROBE = """<script>
const text = document.body.innerText.replace(/\\s+/g, " ");
const cards = [...document.querySelectorAll(".card")];
const table = cards.find((each) => /^Savevalues/.test(each.innerText));
const names = () =>
  [...table.querySelectorAll("td:first-child")].map((cell) => cell.innerText).join(" ");
const before = names();
table.querySelector("th button").click();
const output = document.createElement("output");
output.textContent = [
  `title: ${document.title}`, `charts: ${document.querySelectorAll("canvas[width]").length}`,
  `blocks: ${document.querySelectorAll("g.block").length}`, `images: ${document.images.length}`,
  `savevalues: ${before}, sorted: ${names()}`, text].join("\\n");
document.body.replaceChildren(output);
</script>"""

with tempfile.TemporaryDirectory() as folder:
    page = Path(folder, "page.html")
    page.write_bytes(Path(sys.argv[1]).read_bytes() + PROBE.encode())
    browser = subprocess.run(
        ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}/profile",
         "--enable-logging=stderr", *(["--no-sandbox"] if os.geteuid() == 0 else []),
         "--dump-dom", page.as_uri()],
        capture_output=True, encoding="utf-8", check=True, timeout=120,
        env={**os.environ, "HOME": folder})
assert "CONSOLE" not in browser.stderr, browser.stderr
[found] = re.findall(r"<output>(.*)</output>", browser.stdout, re.S)
sys.stdout.buffer.write(html.unescape(found).encode())
