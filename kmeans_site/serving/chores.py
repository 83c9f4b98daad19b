"""What is done with no request, on a thread in each of the server's workers."""

import logging
import random
import threading
import time
from collections.abc import Callable

from django.db import connection

from kmeans_site.serving.memory import give_back_memory
from lessons.lti.apps import HAS_EXTRA
from lessons.lti.worker import one_round
from lessons.privacy.expiry import clear_expired_hourly, delete_idle_guests
from lessons.surveys.running import end_expired

PAUSE_SECONDS = 5, 25  # at random between these, so that the workers spread out

logger = logging.getLogger(__name__)


def start_chores() -> None:
    chores = [end_expired, clear_expired_hourly, delete_idle_guests, give_back_memory]
    if HAS_EXTRA:
        chores.append(one_round)
    threading.Thread(target=_keep_doing, args=[chores], name="chores", daemon=True).start()


def _keep_doing(chores: list[Callable[[], None]]) -> None:
    while True:
        time.sleep(random.uniform(*PAUSE_SECONDS))
        for chore in chores:
            try:
                chore()
            except Exception:
                logger.exception("%s failed, and will be tried again.", chore.__module__)
            finally:
                connection.close()
