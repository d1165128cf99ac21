"""Daphne's server on a socket that is already listening."""

import asyncio
import logging
import socket
from typing import Any

from daphne.server import Server
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from games.sockets import SEND_NOW
from server.web.requests import BoundedFactory
from server.web.sockets import BoundedSocket
from server.web.tuning import keep_tuned

logger = logging.getLogger("server.requests")

KEEPALIVE = {"ping_interval": 10, "ping_timeout": 20}
# Sockets are closed one by one, so that the other processes are not met by all at once.
CLOSE_EVERY_S = 0.002
CLOSE_WITHIN_S = 3
FINISH_WITHIN_S = 3
POLL_S = 0.02


class WebServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, listener: socket.socket) -> None:
        super().__init__(application, ["adopted"], ready_callable=self._adopt, **KEEPALIVE)
        self.endpoints.clear()  # The constructor insists on one.
        self._listener = listener

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedSocket):
            scope["extensions"] = {SEND_NOW: {"send": protocol.send_text}}
        return super().create_application(protocol, scope)

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        if logger.isEnabledFor(logging.INFO):
            # Without the query, which is where a visitor's own text would be.
            path = details.get("path", "").partition("?")[0]
            fields = {name: details.get(name) for name in ("method", "status", "time_taken")}
            logger.info("%s %s %s", protocol, action, path, extra=fields)

    def kill_all_applications(self) -> Deferred[None]:
        """Stop gently. Daphne calls this when it is told to stop, and waits for the result."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    def _adopt(self) -> None:
        # Close with 1009 or 1007 on a frame that is too large or not UTF-8, not without a word.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        self.ws_factory.protocol = BoundedSocket
        self._listener.setblocking(False)
        # Daphne's own way to take over a socket assumes IPv4.
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, BoundedFactory(self)
        )
        self._listener.close()  # The reactor has its own copy.
        self._tuning = asyncio.get_event_loop().create_task(keep_tuned())

    async def _drain(self) -> None:
        """Take no more connections, send the sockets elsewhere, and let requests finish."""
        self._port.stopListening()
        self._tuning.cancel()
        sockets = [each for each in self.connections if isinstance(each, BoundedSocket)]
        for each in sockets:
            each.close_for_restart()
            await asyncio.sleep(min(CLOSE_EVERY_S, CLOSE_WITHIN_S / len(sockets)))
        running = (details.get("application_instance") for details in self.connections.values())
        if tasks := [task for task in running if task and not task.done()]:
            _, unfinished = await asyncio.wait(tasks, timeout=FINISH_WITHIN_S)
            for task in unfinished:
                task.cancel()
            await asyncio.sleep(POLL_S)  # For the last responses to be written.
