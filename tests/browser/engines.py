"""Firefox and WebKit, through Selenium. Naming each driver keeps Selenium Manager, which downloads, from running."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from urllib3.exceptions import ReadTimeoutError


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Some of its own services look a name up even when there is a proxy.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    service = webdriver.FirefoxService(_find("geckodriver"))
    with _dead_end() as options.proxy, webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    options, program = webdriver.WebKitGTKOptions(), _find("WebKitWebDriver")
    with _screen() as display, _dead_end() as options.proxy:
        for tries_left in (2, 1, 0):
            service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"})
            service.start()
            try:
                driver = _session(service.service_url, options)
                break
            except ReadTimeoutError:
                # On a busy machine, the browser now and then never answers its driver.
                service.process.kill()
                if not tries_left:
                    raise
        try:
            with driver:
                yield driver
        finally:
            service.stop()


def _session(url, options):
    return webdriver.Remote(url, options=options, client_config=ClientConfig(url, timeout=40))


def _find(*names):
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return next(filter(None, map(shutil.which, names)), None) or stop(f"This needs {names[0]}. See .ci/run.")


@contextmanager
def _dead_end():
    """A proxy that refuses every connection, for whatever is not addressed to this machine."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["localhost", "127.0.0.1"]})


@contextmanager
def _screen():
    """WebKitGTK cannot run without one."""
    command = [_find("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
