"""The thread that returns scores, in each of the server's workers.

It is not in their parent, which forks whenever a worker is replaced and must hold no lock or connection then.
"""

import logging
import random
import threading
import time

from django.db import connection
from django.utils import timezone

from lessons.lti.apps import HAS_EXTRA

PAUSE_SECONDS = 5, 25  # at random between these, so that the workers spread out

logger = logging.getLogger(__name__)


def start_sending() -> None:
    if HAS_EXTRA:
        threading.Thread(target=_keep_sending, name="lti-scores", daemon=True).start()


def one_round() -> None:
    from lessons.lti.models import LAUNCH_LIFETIME, Launch
    from lessons.lti.scores import send_due_scores

    # Their nonces can no longer be replayed, and one that was abandoned still holds a name.
    expired = Launch.objects.filter(at__lt=timezone.now() - 2 * LAUNCH_LIFETIME)
    if expired.exists():
        expired.delete()
    send_due_scores()


def _keep_sending() -> None:
    while True:
        time.sleep(random.uniform(*PAUSE_SECONDS))
        try:
            one_round()
        except Exception:
            logger.exception("Sending scores failed, and will be tried again.")
        finally:
            connection.close()
