"""The knighttour command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command with this process's arguments, and return its exit code."""
    # The command handles Ctrl-C itself, unless its caller has it ignored.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["knighttour", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
