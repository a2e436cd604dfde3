"""The lit suite. CTest runs it; tests/CMakeLists.txt has the command."""
import os
import shlex
import sys

import lit.formats

suite = globals()["config"]
parameters = globals()["lit_config"].params
build = parameters["build"]
here = os.path.dirname(__file__)
gpssc = shlex.quote(os.path.join(build, "bin", "gpssc"))
python = shlex.quote(sys.executable) + " -B"

suite.name = "gpssc"
suite.test_format = lit.formats.ShTest(execute_external=True)
suite.suffixes = [".gps", ".test"]
suite.excludes = ["Inputs"]
suite.test_source_root = here
suite.test_exec_root = os.path.join(build, "tests", "lit")
suite.environment["PATH"] = parameters["llvm"] + os.pathsep + os.environ["PATH"]
suite.environment["XDG_CACHE_HOME"] = os.path.join(build, "tests", "cache")
if parameters.get("sanitize"):
    suite.available_features.add("sanitized")

suite.substitutions += [
    ("%both", f"{python} {shlex.quote(os.path.join(here, 'both.py'))} {gpssc}"),
    ("%status", shlex.quote(os.path.join(here, "status.sh"))),
    ("%gpssc", gpssc),
    ("%python", python),
    ("%examples", shlex.quote(os.path.join(here, "..", "examples"))),
    ("%root", shlex.quote(os.path.dirname(here))),
    ("%build", shlex.quote(build)),
]
