"""What each of the server's processes does first. It imports this before Django is set up."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

import django

from kmeans_site.errors import exit_on_admins_errors


def start_worker() -> Callable[..., Any]:
    django.setup()
    from django.urls import get_resolver

    from kmeans_site.serving.chores import start_chores
    from kmeans_site.serving.gateway import Gateway
    from kmeans_site.serving.replying import handler

    # Loaded now, so that the first request is quick and the collector never has to look at it.
    handler()
    get_resolver().reverse_dict  # noqa: B018
    gc.freeze()
    # By default a page of a large class sets off a full collection, of 30 ms, every few times.
    gc.set_threshold(10_000)
    # A save gives up the interpreter at each query, and would wait 5 ms each time to get it back from a page.
    sys.setswitchinterval(0.001)
    start_chores()
    return Gateway()


def prepare(address: str, port: int, demo: bool) -> tuple[str, str]:
    django.setup()
    from kmeans_site.serving.opening import open_school

    # Here, since an error reaches the other process without its cause.
    with exit_on_admins_errors():
        return open_school(address, port, demo)


def start_heavy_process() -> None:
    # Ctrl+C reaches every process of a terminal, and this one should finish its request as the worker does.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_the_parent()
    # Not the lowest priority, since this process also takes the write lock.
    if hasattr(os, "nice"):
        os.nice(10)
    django.setup()


def end_with_the_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
