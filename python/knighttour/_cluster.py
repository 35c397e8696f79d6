"""A count in a folder, with its tasks on a Dask cluster. Only this module needs `distributed`.

Each task is a pure function from files to a file. Dask places the tasks, and runs again those of a worker that dies.
"""

from __future__ import annotations

import asyncio
from contextlib import closing

from distributed import Client as Client
from distributed import wait

from . import _native
from ._errors import InputError
from ._running import job

_SECONDS_BETWEEN_CHECKS = 0.2
# Dask pauses a worker that uses 0.8 of its limit, and the interpreter needs some of that.
_SHARE_OF_MEMORY = 0.5


def _run(task: str) -> None:
    _native.run_task(task, job(None, threads=1))


def _capacity(client: Client) -> tuple[int, int | None]:
    """How many tasks can run at once, and the memory that the least of them may use, if there is a limit."""
    workers = client.scheduler_info(n_workers=-1)["workers"].values()
    shares = [worker["memory_limit"] / worker["nthreads"] for worker in workers if worker["memory_limit"]]
    return sum(worker["nthreads"] for worker in workers), int(min(shares) * _SHARE_OF_MEMORY) if shares else None


def _run_all(client: Client, tasks: list[str], running: _native.Job) -> None:
    futures = client.map(_run, tasks, pure=False, key="knighttour-sweep")
    try:
        while not all(future.done() for future in futures):
            running.check()
            try:
                wait(futures, timeout=_SECONDS_BETWEEN_CHECKS)
            except asyncio.TimeoutError:
                client.gather([future for future in futures if future.done()])
        client.gather(futures)
    finally:
        client.cancel(futures)


def count_on(client: Client, count: _native.FolderCount, running: _native.Job) -> bytes:
    with closing(count):
        done: list[str] = []
        while tasks := count.tasks(*_capacity(client)):
            if tasks == done:
                raise InputError("the workers' files do not show in `work_dir`, which must be one folder for all")
            _run_all(client, tasks, running)
            done = tasks
        return count.finish()
