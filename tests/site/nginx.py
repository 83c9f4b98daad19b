"""Real nginx on loopback with the documented configuration, and a browser that goes through it."""

import http.client
import os
import shutil
import socket
import ssl
import subprocess
import time

import pytest

from tests.server import HOST, MANAGE, Browser, free_port, is_listening

NAME = "kmeans.example.edu"
BEHIND_A_PROXY = {"KMEANS_TRUSTED_PROXIES": HOST, "ALLOWED_HOSTS": NAME}
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def find(program):
    if found := shutil.which(program) or shutil.which(program, path="/usr/sbin"):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed.")


class Nginx:
    def __init__(self, folder, upstream_port):
        self.folder, self.upstream_port, self.port, self.plain_port = folder, upstream_port, free_port(), free_port()

    def configuration(self):
        site = MANAGE.with_name("docs").joinpath("nginx.conf").read_text()
        for documented, here in {
            "127.0.0.1:8000": f"{HOST}:{self.upstream_port}",
            "listen 80": f"listen {HOST}:{self.plain_port}",
            "listen 443": f"listen {HOST}:{self.port}",
            "/etc/ssl/kmeans": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert documented in site
            site = site.replace(documented, here)
        paths = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
        return f"daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; {paths}\n{site} }}"

    def __enter__(self):
        nginx, key = find("nginx"), ["-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem"]
        subject = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
        command = [find("openssl"), "req", "-x509", *key, *subject, "-out", "fullchain.pem"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        (self.folder / "nginx.conf").write_text(self.configuration())
        self.process = subprocess.Popen([nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"])
        while not is_listening(self.port):
            assert self.process.poll() is None, self.logs()
            time.sleep(0.02)
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))


class SecureBrowser(Browser):
    def __init__(self, nginx, address=HOST):
        super().__init__(nginx.port)
        self.address, self.origin = address, f"https://{NAME}:{nginx.port}"
        self.trust = ssl.create_default_context(cafile=nginx.folder / "fullchain.pem")

    def headers(self):
        return super().headers() | {"Host": f"{NAME}:{self.port}", "Origin": self.origin}

    def connect(self):
        connection = http.client.HTTPConnection(HOST, self.port)
        plain = socket.create_connection((HOST, self.port), 60, source_address=(self.address, 0))
        connection.sock = self.trust.wrap_socket(plain, server_hostname=NAME)
        return connection
