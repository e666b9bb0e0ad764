"""The real settings, on a throwaway data directory and deaf to the developer's environment."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("SITCH_") and not name.startswith("SITCH_TEST_"):
        del os.environ[name]
os.environ.pop("DATABASE_URL", None)
# No test can reach the real Discord. The `discord` fixture points this at a stand-in.
os.environ["SITCH_DISCORD_URL"] = "off"
# Each pytest-xdist worker imports this, and so gets a Postgres of its own.
os.environ["SITCH_DATA_DIR"] = tempfile.mkdtemp(prefix="sitch-test-")
atexit.register(shutil.rmtree, os.environ["SITCH_DATA_DIR"], ignore_errors=True)

from sitch.settings import *  # noqa: E402, F403
