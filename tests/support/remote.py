"""Flask's test client, talking to a real server on loopback, so that the same helpers drive both."""

import http.client
import socket

from werkzeug import Client, Request, Response
from werkzeug.http import is_hop_by_hop_header


def remote_client(*ports, tls=None, name=None):
    """One device, whose requests go to the ports in turn. With `tls`, it uses HTTPS to the host `name`."""
    sent = []

    @Request.application
    def forward(request):
        port = ports[len(sent) % len(ports)]
        sent.append(port)
        connection = http.client.HTTPConnection(name or "127.0.0.1", port)
        connection.sock = socket.create_connection(("127.0.0.1", port), timeout=60)
        try:
            if tls:
                connection.sock = tls.wrap_socket(connection.sock, server_hostname=name)
            headers = {key: value for key, value in request.headers if key != "Host"}
            connection.request(request.method, request.full_path.rstrip("?"), request.get_data(), headers)
            reply = connection.getresponse()
            kept = [header for header in reply.getheaders() if not is_hop_by_hop_header(header[0])]
            return Response(reply.read(), reply.status, kept)
        finally:
            connection.close()

    return Client(forward)
