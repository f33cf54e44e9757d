"""The editor's side of `cuplumb serve`, for the tests and the benchmark."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any

Json = Any
PATIENCE_SECONDS = 120


def read_message(stream: IO[bytes]) -> Json:
    """Gives None at the end of the stream."""
    length = 0
    while line := stream.readline().strip():
        name, value = line.split(b":")
        if name == b"Content-Length":
            length = int(value)
    return json.loads(stream.read(length)) if length else None


class Client:
    def __init__(self, command: Sequence[str | Path], folder: Path) -> None:
        self.server = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.versions: dict[Path, int] = {}
        # The last publication for each URI, and all of them in order.
        self.shown: dict[str, Json] = {}
        self.history: list[Json] = []
        self.requests = 0
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()
        self.request("initialize", {"capabilities": {}})
        self.notify("initialized", {})

    def listen(self) -> None:
        assert self.server.stdout
        while message := read_message(self.server.stdout):
            self.inbox.put(message)
        self.inbox.put(None)

    def send(self, message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Json:
        message = self.inbox.get(timeout=PATIENCE_SECONDS)
        if message is None:
            raise EOFError("the server has ended")
        if message.get("method") == "textDocument/publishDiagnostics":
            self.shown[message["params"]["uri"]] = message["params"]
            self.history.append(message["params"])
        return message

    def notify(self, method: str, params: Json) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: Json) -> Json:
        """Gives the result, or else the error."""
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": params})
        while (reply := self.receive()).get("id") != self.requests:
            pass
        return reply.get("result", reply.get("error"))

    def set_text(self, file: Path, text: str) -> None:
        """Opens the document, or changes it."""
        version = self.versions[file] = self.versions.get(file, 0) + 1
        document = {"uri": file.as_uri(), "version": version}
        if version == 1:
            opened = {**document, "languageId": "cuda", "text": text}
            self.notify("textDocument/didOpen", {"textDocument": opened})
        else:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.notify("textDocument/didChange", change)

    def close(self, file: Path) -> None:
        del self.versions[file]
        self.notify("textDocument/didClose", {"textDocument": {"uri": file.as_uri()}})

    def diagnostics(
        self, file: Path, until: Callable[[list[Json]], object] = lambda _: True
    ) -> list[Json]:
        """Waits for those of the current text."""
        while True:
            last = self.shown.get(file.as_uri())
            is_current = last and last.get("version") == self.versions.get(file)
            if last and is_current and until(last["diagnostics"]):
                return list(last["diagnostics"])
            self.receive()

    def leave(self) -> int:
        self.request("shutdown", None)
        self.notify("exit", None)
        status = self.server.wait()
        self.listener.join()
        self.server.communicate()
        return status
