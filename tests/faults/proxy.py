"""One loopback address in front of servers, which take connections in turn."""

import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from itertools import cycle


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        address = ("127.0.0.1", next(self.server.ports))
        with suppress(OSError), socket.create_connection(address) as upstream:
            other_end = {self.request: upstream, upstream: self.request}
            while True:
                for end in select.select(other_end, [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other_end[end].sendall(data)


@contextmanager
def round_robin(servers):
    with _proxy(servers) as port:
        yield f"http://127.0.0.1:{port}"


def https_in_front(server, certificate):
    """Ends TLS and adds no header, which is the least that a real proxy does. Gives its port."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    return _proxy([server], tls)


@contextmanager
def _proxy(servers, tls=None):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as proxy:
        if tls:
            proxy.socket = tls.wrap_socket(
                proxy.socket, server_side=True, do_handshake_on_connect=False
            )
        proxy.daemon_threads = True  # a browser keeps its connections open
        proxy.ports = cycle([server.port for server in servers])
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
