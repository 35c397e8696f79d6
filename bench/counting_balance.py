"""How evenly the count of a board is dealt to the workers of a cluster. Their tasks run here in turn, and are timed.

usage: counting_balance.py BOARD WORKERS FOLDER

It prints the count, and the seconds of all tasks and of the longest of each round.
"""

import sys
import time
from pathlib import Path

from knighttour import Problem, _native
from knighttour._running import job

board, workers, folder = sys.argv[1:]
running = job(None, threads=1)
count = _native.FolderCount(Problem(board)._inner, (False, False, None, None), Path(folder), running)
total = longest = 0.0
while tasks := count.tasks(int(workers), None):
    seconds = []
    for task in tasks:
        began = time.process_time()
        _native.run_task(task, running)
        seconds.append(time.process_time() - began)
    total, longest = total + sum(seconds), longest + max(seconds)
print(int.from_bytes(count.finish(), "little"), total, longest)
