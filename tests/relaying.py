"""Runs the real `secondwind table` on loopback, for tests and the benchmark."""

import re
import signal
import subprocess
import sys
import tempfile
from typing import Self

COMMAND = [sys.executable, "-c", "import sys; from secondwind.site.cli import main; sys.exit(main())"]


class TableCommand:
    """`url` is the address that players are given. The GM's is always on 127.0.0.1, at the same `port`."""

    def __init__(self, host: str = "127.0.0.1", port: int = 0) -> None:
        self.host = host
        self.port = port
        self.printed = ""  # Up to the line that says it is ready.
        self.errors = ""  # Its standard error, once it has stopped.
        self._process: subprocess.Popen[str] | None = None

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}/"

    @property
    def relay(self) -> str:
        return f"ws://{self.host}:{self.port}/relay"

    def start(self) -> None:
        """Returns when it is serving. After `stop`, it comes back on the same port."""
        assert self._process is None, "it is already running"
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115  A pipe could fill, and block it.
        self._process = subprocess.Popen(
            [*COMMAND, "table", "--host", self.host, "--port", str(self.port), "--no-open"],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            errors="replace",
        )
        self.printed = ""
        for line in self._process.stdout:
            self.printed += line
            if ready := re.match(r"Second Wind is at http://127\.0\.0\.1:(\d+)/", line):
                self.port = int(ready[1])
                return
        self.stop()
        raise RuntimeError(f"secondwind table did not start:\n{self.errors}")

    def stop(self, how: signal.Signals | None = None) -> int | None:
        """Kills it, or sends it that signal, and returns its exit code."""
        process, self._process = self._process, None
        if process is None:
            return None
        with self._errors, process:
            try:
                if how is not None:
                    process.send_signal(how)
                    process.wait(30)
            finally:
                process.kill()
                process.wait()
            self._errors.seek(0)
            self.errors = self._errors.read()
        return process.returncode

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
