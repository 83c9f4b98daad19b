import io
import threading
from concurrent.futures import ThreadPoolExecutor

from django.urls import reverse

from kmeans_site.turns import TakingTurns


def test_quick_requests_share_one_thread_and_go_round_one_that_is_stuck():
    is_stuck, release = threading.Event(), threading.Event()

    def application(environ, start_response):
        if environ:
            is_stuck.set()
            assert release.wait(30)
        return threading.get_ident()

    turns = TakingTurns(application)
    regular = turns({}, None)
    assert regular != threading.get_ident()
    with ThreadPoolExecutor(1) as client:
        slow = client.submit(turns, {"slow": True}, None)
        assert is_stuck.wait(30)
        assert turns({}, None) == threading.get_ident()
        release.set()
    assert slow.result() == regular == turns({}, None)


def test_work_for_the_lab_takes_no_turn():
    turns = TakingTurns(lambda environ, start_response: threading.get_ident())

    def thread_of(path):
        return turns({"PATH_INFO": path, "CONTENT_LENGTH": "1", "wsgi.input": io.BytesIO(b"x")}, None)

    for path in (reverse("lab-sweep", args=[1]), reverse("api:cluster"), reverse("api:cluster-table", args=[1])):
        assert thread_of(path) == threading.get_ident()
    assert thread_of(reverse("api:positions", args=[1])) != threading.get_ident()
