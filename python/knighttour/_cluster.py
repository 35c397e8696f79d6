"""A count in a folder, with its tasks on a Dask cluster. Only this module needs `distributed`.

Each task is a pure function from files to a file. Dask places the tasks, and runs again those of a worker that dies.
"""

from __future__ import annotations

import asyncio
import uuid
from contextlib import closing, suppress

from distributed import Client as Client
from distributed import KilledWorker

from . import _native
from ._errors import InputError, OutOfTime
from ._running import job

_SECONDS_BETWEEN_CHECKS = 0.2
# Dask pauses a worker that uses 0.8 of its limit, and the interpreter needs some of that.
_SHARE_OF_MEMORY = 0.5

# On a worker: the job of each task that is running, with the name of its batch; and the batches that have been stopped.
_at_work: dict[_native.Job, str] = {}
_stopped: set[str] = set()


def _run(task: str, batch: str) -> None:
    running = job(None, threads=1)
    _at_work[running] = batch
    try:
        if batch not in _stopped:
            with suppress(OutOfTime):
                _native.run_task(task, running)
    finally:
        del _at_work[running]


async def _stop(batch: str) -> None:
    """Ends a worker's tasks of one batch, and waits for that. Dask itself cancels only those that have not begun."""
    _stopped.add(batch)
    while jobs := [running for running, own in _at_work.copy().items() if own == batch]:
        for running in jobs:
            running.stop()
        await asyncio.sleep(0.01)


def _capacity(client: Client) -> tuple[int, int | None]:
    """How many tasks can run at once, and the memory that the least of them may use, if there is a limit."""
    workers = client.scheduler_info(n_workers=-1)["workers"].values()
    shares = [worker["memory_limit"] / worker["nthreads"] for worker in workers if worker["memory_limit"]]
    return sum(worker["nthreads"] for worker in workers), int(min(shares) * _SHARE_OF_MEMORY) if shares else None


def _run_all(client: Client, tasks: list[str], running: _native.Job) -> None:
    batch = uuid.uuid4().hex
    futures = client.map(_run, tasks, batch=batch, pure=False, key=f"knighttour-sweep-{batch}")
    try:
        # `distributed.wait` would need the client to be the default one.
        while pending := [future for future in futures if future.status != "finished"]:
            running.check()
            with suppress(asyncio.TimeoutError):
                next((future for future in pending if future.done()), pending[0]).result(_SECONDS_BETWEEN_CHECKS)
    except BaseException as cause:
        client.cancel(futures)
        client.run(_stop, batch, on_error="ignore")
        if isinstance(cause, KilledWorker):
            raise RuntimeError(
                "a task has ended each worker that ran it, most likely for lack of memory; the workers' logs say why\n"
                "help: give a smaller `memory`, or the workers more; the same call then goes on from `work_dir`"
            ) from cause
        raise


def count_on(client: Client, count: _native.FolderCount, running: _native.Job) -> bytes:
    with closing(count):
        done: list[str] = []
        while tasks := count.tasks(*_capacity(client)):
            if tasks == done:
                raise InputError("the workers' files do not show in `work_dir`, which must be one folder for all")
            _run_all(client, tasks, running)
            done = tasks
        return count.finish()
