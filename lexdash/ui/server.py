"""What keeps users' text on this machine, beyond the options in `.streamlit/config.toml`."""

import asyncio
import gc
import logging
import socket
import sys
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import net_util, runtime

from lexdash.files import limits

_CONTENT_POLICY = (
    "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"
)
_THIS_MACHINE = ("127.0.0.1", "localhost")


def middleware() -> list[Middleware]:
    # Downloads escape Streamlit's own check of the Host header.
    hosts = st.get_option("server.allowedHosts") or _THIS_MACHINE
    return [Middleware(TrustedHostMiddleware, allowed_hosts=hosts), Middleware(_PrivateResponses)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # Starlette would put an upload of over a megabyte in a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    # Streamlit would ask an outside service for this machine's address when another site calls.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    logging.setLogRecordFactory(_RecordWithoutMessage)
    limits.megabytes = st.get_option("server.maxUploadSize")
    print(_welcome(st.get_option("server.address"), st.get_option("server.port")), flush=True)
    sweeping = asyncio.create_task(_forget_departed_visitors())
    yield
    sweeping.cancel()


async def _forget_departed_visitors() -> None:
    """Streamlit drops an expired session, with its texts, only when another visitor leaves."""
    while True:
        await asyncio.sleep(min(30, st.get_option("server.disconnectedSessionTTL")))
        sessions: Any = runtime.get_instance()._session_mgr
        departed = [info.session for _, info in sessions._session_storage._cache.expire()]
        for session in departed:  # its main loop keeps hold of the last one, so empty them
            session.shutdown()
            session.session_state.clear()
            session._fragment_storage.clear()
            session._client_state.Clear()
        if departed:
            gc.collect()  # results and their cache refer to each other


def _welcome(address: str, port: int) -> str:
    if address in _THIS_MACHINE:
        reach = "Only this computer can reach it."
    else:
        reach = (
            "Anyone on this network can reach it, with no password, and what they paste or upload "
            "travels to this computer unencrypted. Do not use it for patients' words. "
            f"Each input may be up to {limits.megabytes} MB."
        )
    host = socket.gethostname() if address == "0.0.0.0" else address
    return f"LexDash is at http://{host}:{port}\n{reach}\nPress Ctrl+C to stop it."


class _PrivateResponses:
    """Tells the browser to ask no other host for anything, and to keep no download in its cache."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _CONTENT_POLICY
                if scope["path"].startswith("/media/"):
                    headers["Cache-Control"] = "no-store"
            await send(message)

        await self._app(scope, receive, send_with_headers)


class _RecordWithoutMessage(logging.LogRecord):
    """Logs where an exception arose but not what it said, which may quote a user's text."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.exc_info and (error := self.exc_info[1]):
            self.exc_text = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
            self.msg, self.args, self.exc_info = "Unexpected error", (), None
