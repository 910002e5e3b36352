"""Signals as JSON on a ZeroMQ PUB socket, one to a message."""

import zmq

from ..errors import RadioError
from ..signals import Signal

LINGER_MS = 1000


class Publisher:
    def __init__(self, address: str) -> None:
        self.context = zmq.Context()
        self.socket = self.context.socket(zmq.PUB)
        try:
            self.socket.bind(address)
        except zmq.ZMQError as error:
            self.close()
            raise RadioError(f"cannot publish on '{address}': {error.strerror}") from error

    def write(self, signal: Signal) -> None:
        self.socket.send_json(signal.record())

    def close(self) -> None:
        self.context.destroy(LINGER_MS)
