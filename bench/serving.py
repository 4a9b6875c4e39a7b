"""A server of the benchmark's own on loopback, and a lean client for it."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple

LOOPBACK = "127.0.0.1"
PATIENCE = 120  # seconds, for any one reply
CPU_TICKS = slice(11, 13)  # utime and stime, counted from the field after the name in proc(5)'s `stat`


class Checkout(NamedTuple):
    """A version of Raspad. Each is started by its own launcher, which patches names that differ between versions."""

    folder: Path
    python: Path


THIS_CHECKOUT = Checkout(Path(__file__).resolve().parents[1], Path(sys.executable))


class Answer(NamedTuple):
    status: int
    body: object
    seconds: float


class Connection:
    """One keep-alive connection. A full HTTP client would compete with the server for the cores."""

    def __init__(self, reader, writer):
        self.reader = reader
        self.writer = writer

    async def send(self, token, method, path, body=None):
        """Send a request. `body` is JSON, as text or as a value."""
        if body is not None and not isinstance(body, str):
            body = json.dumps(body)
        data = (body or "").encode()
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        start = time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            self.writer.write(head.encode() + data)
            headers = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
            length = re.search(r"content-length: (\d+)", headers)
            reply = await self.reader.readexactly(int(length[1])) if length else b""
        seconds = time.perf_counter() - start
        is_json = reply and "application/json" in headers
        return Answer(int(headers.split()[1]), json.loads(reply) if is_json else reply, seconds)

    async def call(self, token, method, path, body=None):
        """Send a request that has to succeed."""
        answer = await self.send(token, method, path, body)
        if answer.status >= 300:
            raise RuntimeError(f"{method} {path} was answered with {answer.status}: {answer.body}")
        return answer


class Server(NamedTuple):
    pid: int
    port: int
    admin_token: str | None  # only the first start in a folder gives one

    @asynccontextmanager
    async def connect(self):
        reader, writer = await asyncio.open_connection(LOOPBACK, self.port)
        try:
            yield Connection(reader, writer)
        finally:
            writer.close()

    def peak_megabytes(self):
        kibibytes = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        return int(kibibytes[1]) * 1024 / 1e6

    def cpu_seconds(self):
        return _cpu_seconds(self.pid)

    def workers_cpu_seconds(self):
        """Map each process that the server has started to the CPU time that it has used."""
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        return {pid: _cpu_seconds(pid) for children in lists for pid in children.read_text().split()}


def _cpu_seconds(pid):
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user_ticks, system_ticks = map(int, after_name[CPU_TICKS])
    return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")


@contextmanager
def serving(folder, services, checkout=THIS_CHECKOUT):
    """Run a server. `services` are the stand-ins that its notices go to."""
    command = [checkout.python, checkout.folder / "bench/launcher.py", folder, str(services.server_port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stdout:
                if link := re.search(r":(\d+)/(?:#(\S+))?", line):
                    break
            else:
                raise RuntimeError("the server did not start")
            yield Server(process.pid, int(link[1]), link[2])
        finally:
            process.kill()
