"""The studio on a port of this machine's loopback address."""

import signal
import socket
import threading
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Self

import uvicorn

from sketchzoo import InputError
from sketchzoo.files import PathLike
from sketchzoo_studio.app import create_app

LOOPBACK = "127.0.0.1"


class Server:
    """It serves at `address`, from a thread, for the length of a `with` block."""

    def __init__(
        self,
        port: int = 0,
        models: Iterable[PathLike] = (),
        indexes: Iterable[PathLike] = (),
        home: PathLike | None = None,
    ) -> None:
        with ExitStack() as stack:
            listener = stack.enter_context(_listening(port))
            app = create_app(models, indexes, home)
            stack.pop_all()
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            app,
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]])

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.should_exit = True
        self._thread.join()

    def wait(self) -> None:
        """Until the process is interrupted or told to end. Call it from the main thread."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                threading.Event().wait(0.5)


def _listening(port: int) -> socket.socket:
    try:
        plain = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(f"cannot use port {port} ({cause}); choose another with --port") from None
    # asyncio turns off Nagle's algorithm, which delays each answer by 40 ms, only if told of TCP.
    return socket.socket(plain.family, plain.type, socket.IPPROTO_TCP, plain.detach())
