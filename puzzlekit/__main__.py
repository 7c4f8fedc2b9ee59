import sys

from puzzlekit._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
