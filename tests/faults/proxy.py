"""One loopback address in front of several servers, which take connections in turn."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager
from itertools import cycle


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", next(self.server.ports))) as upstream:
            other_end = {self.request: upstream, upstream: self.request}
            while True:
                for end in select.select(other_end, [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other_end[end].sendall(data)


@contextmanager
def round_robin(servers):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as proxy:
        proxy.ports = cycle([server.port for server in servers])
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
