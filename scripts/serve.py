"""Set up whatever is missing, and run the keyboard. Arguments go to `foreword serve`."""

import subprocess
import sys

from environment import PYTHON, install

if __name__ == "__main__":
    install()
    try:
        sys.exit(subprocess.call([PYTHON.with_name("foreword"), "serve", *sys.argv[1:]]))
    except KeyboardInterrupt:
        sys.exit(130)
