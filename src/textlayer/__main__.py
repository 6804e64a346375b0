import sys

from textlayer.cli import main
from textlayer.workers.process import import_path

if __name__ == "__main__":
    sys.path[:] = import_path()  # -m adds the working directory, which may hold a stranger's files
    main()
