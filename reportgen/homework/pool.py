"""Spreads the students over the processor's cores."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Self, TypeVar

from reportgen.errors import InputError
from reportgen.progress import progress

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 8  # each takes about 200 MB
_FEW = 3  # so few students are done before a second process would be ready


class Pool:
    def __init__(self, students: int) -> None:
        mine = getattr(os, "sched_getaffinity", None)
        cores = len(mine(0)) if mine else os.cpu_count() or 1
        workers = min(cores, _MOST_WORKERS, -(-students // _FEW))
        self._executor = None
        if workers > 1:
            # Pango does not survive a fork.
            self._executor = ProcessPoolExecutor(workers, get_context("spawn"), _prepare)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            with _uninterrupted():
                self._executor.shutdown(cancel_futures=True)

    def map(self, job: Callable[[T], R], items: Sequence[T], label: str) -> Iterator[R]:
        """The results in order, with a progress bar."""
        with _uninterrupted():
            results = self._executor.map(job, items) if self._executor else map(job, items)
        try:
            yield from progress(results, label, len(items))
        except BrokenProcessPool as error:
            raise InputError(
                "A worker process was stopped, perhaps for lack of memory. Run the command again."
            ) from error


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000, 2, 2)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C is for the parent alone: a worker that starts meanwhile inherits this deafness."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
