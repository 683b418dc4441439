"""Runs `lexdash`, forgetting departed visitors at once and logging how many inputs it holds."""

import gc
import os
import threading
import time

from lexdash.cli import main
from lexdash.files import Source


def watch():
    while True:
        print("Inputs held:", sum(type(thing) is Source for thing in gc.get_objects()), flush=True)
        time.sleep(0.5)


os.environ["STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL"] = "1"
threading.Thread(target=watch, daemon=True).start()
main()
