"""Where the map and reduce steps run: in this process, in local processes or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from typing import Self, TypeVar

from tqdm import tqdm

from foreword.errors import ForewordError
from foreword_builder import interrupts

Task = TypeVar("Task")
Result = TypeVar("Result")

# A worker needs up to 300 MB, and all processes together are to stay under 2 GB.
MAX_DEFAULT_JOBS = 4
# Starting processes takes about this long, so they start only once this one has worked as long alone.
SECONDS_ALONE = 0.3
CONNECT_SECONDS = 10
_OBJECTS_PER_COLLECTION = 50_000


class Workers:
    """Runs tasks in order. A cluster's workers must see the work folder under the same path."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None, progress: bool = False) -> None:
        self.progress = progress
        self._jobs = jobs or min(os.cpu_count() or 1, MAX_DEFAULT_JOBS)
        self._scheduler = scheduler
        self._seconds_alone = 0.0
        self._executor: Executor | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Give back the workers and their memory; later tasks start new ones."""
        self._cleanup.close()
        self._executor = None

    def map(self, step: str, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """The results in the order of the tasks, under a progress bar named `step`."""
        total = len(tasks) if isinstance(tasks, Sized) else None
        results = self._run(function, tasks)
        if self.progress:
            results = iter(tqdm(results, step, total, leave=False, unit=" shards", disable=None))
        return results

    def _run(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        running: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                interrupts.check()
                if not self._scheduler and (self._jobs == 1 or self._seconds_alone < SECONDS_ALONE):
                    started = time.process_time()
                    result = function(task)
                    self._seconds_alone += time.process_time() - started
                    yield result
                    continue
                self._executor = self._executor or (self._connect() if self._scheduler else self._spawn())
                running.append(self._executor.submit(function, task))
                # Results that nobody has taken yet use memory.
                if len(running) > 2 * self._jobs:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor as error:
            raise ForewordError("a worker process died; if memory ran out, try a lower --jobs") from error

    def _spawn(self) -> Executor:
        executor = ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn"), _start_worker)
        self._cleanup.callback(executor.shutdown, cancel_futures=True)
        return executor

    def _connect(self) -> Executor:
        try:
            from distributed import Client
        except ImportError as error:
            raise ForewordError("--scheduler needs Dask: in a checkout, pip install '.[cluster]'") from error
        try:
            client = Client(self._scheduler, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise ForewordError(f"no Dask scheduler answers at {self._scheduler}: {error}") from error
        self._cleanup.enter_context(client)
        try:
            client.wait_for_workers(1, CONNECT_SECONDS)
        except TimeoutError as error:
            raise ForewordError(f"the Dask scheduler at {self._scheduler} has no workers") from error
        self._jobs = max(self._jobs, sum(client.nthreads().values()))  # type: ignore[no-untyped-call]
        executor: Executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        return executor


def collect_garbage_seldom() -> None:
    """Counting makes millions of small objects and hardly a cycle, and collecting slows it by a tenth."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def _start_worker() -> None:
    """Leave Ctrl-C to the main process, and never outlive it."""
    collect_garbage_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
