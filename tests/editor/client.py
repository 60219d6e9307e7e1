"""rust-analyzer over LSP, with one open file of ASCII whose places are offsets."""

import json
import subprocess

# The server asks to be asked again.
RETRY = (-32801, -32802)


class Editor:
    def __init__(self, package, file):
        self.server = subprocess.Popen(["rust-analyzer"], cwd=package, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document, self.text, self.count = {"uri": file.as_uri()}, file.read_text(), 0
        self.request("initialize", {
            "rootUri": package.as_uri(),
            "capabilities": {"experimental": {"serverStatusNotification": True}},
            "initializationOptions": {"checkOnSave": False, "cachePriming": {"enable": False}},
        })
        self.send(method="initialized", params={})
        while not (self.receive().get("params") or {}).get("quiescent"):
            pass
        opened = {**self.document, "languageId": "rust", "version": 0, "text": self.text}
        self.send(method="textDocument/didOpen", params={"textDocument": opened})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.kill()
        self.server.wait()

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = self.server.stdout.readline()
        if not header:
            raise SystemExit("rust-analyzer stopped")
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def request(self, method, params):
        """The result, or the message of a refusal."""
        self.count += 1
        self.send(id=self.count, method=method, params=params)
        while "method" in (reply := self.receive()) or reply["id"] != self.count:
            pass
        if "error" not in reply:
            return reply.get("result")
        return self.request(method, params) if reply["error"]["code"] in RETRY else reply["error"]["message"]

    def ask(self, method, at, **more):
        position = {"line": self.text.count("\n", 0, at), "character": at - self.text.rfind("\n", 0, at) - 1}
        return self.request(f"textDocument/{method}", {"textDocument": self.document, "position": position, **more})

    def offset(self, position):
        return sum(map(len, self.text.splitlines(True)[:position["line"]])) + position["character"]

    def places(self, found):
        """Their offsets, with -1 for a place in another file."""
        is_here = lambda place: place["uri"] == self.document["uri"]
        return sorted({self.offset(it["range"]["start"]) if is_here(it) else -1 for it in found or []})

    def change(self, text):
        self.text, self.count = text, self.count + 1
        changed = {"textDocument": {**self.document, "version": self.count}, "contentChanges": [{"text": text}]}
        self.send(method="textDocument/didChange", params=changed)

    def hover(self, at):
        found = self.ask("hover", at)
        return found["contents"]["value"] if found else ""

    def definitions(self, at):
        return self.places(self.ask("definition", at))

    def references(self, at):
        return self.places(self.ask("references", at, context={"includeDeclaration": True}))

    def completions(self, at):
        return [item["label"] for item in (self.ask("completion", at) or {"items": []})["items"]]

    def diagnostics(self):
        found = self.request("textDocument/diagnostic", {"textDocument": self.document})
        return [item["message"] for item in found["items"]]

    def rename(self, at, name):
        """Each edit as its offset, old text and new text, or the message of a refusal."""
        found = self.ask("rename", at, newName=name)
        if isinstance(found, str):
            return found
        changes = found.get("changes") or {it["textDocument"]["uri"]: it["edits"] for it in found["documentChanges"]}
        if list(changes) != [self.document["uri"]]:
            return [(-1, uri, name) for uri in changes]
        edits = []
        for edit in changes[self.document["uri"]]:
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            edits.append((start, self.text[start:end], edit["newText"]))
        return sorted(edits)
