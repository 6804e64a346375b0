"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ModelServer(ThreadingHTTPServer):
    answer = "CONTENT"
    status = 200
    body = None  # sent in place of a completion
    location = None
    silent = False
    busy_for = 0  # requests that get a 429
    retry_after = "0"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append({"path": self.path, "headers": dict(self.headers), **sent})
        if server.silent:
            server.closing.wait()
            return
        completion = {"choices": [{"message": {"role": "assistant", "content": server.answer}}]}
        body = json.dumps(completion).encode() if server.body is None else server.body
        status = server.status
        if refused := {"max_tokens", "temperature"} & set(sent):  # as reasoning models do
            status, body = 400, json.dumps({"error": {"message": f"No {min(refused)}"}}).encode()
        if len(server.requests) <= server.busy_for:
            status, body = 429, b'{"error": {"message": "Rate limit reached"}}'
        self.send_response(status)
        self.send_header("Retry-After", server.retry_after)
        if server.location:
            self.send_header("Location", server.location)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
