"""A Hugging Face Hub on the loopback interface, for the real `huggingface_hub` client.

    with LoopbackHub(tmp_path / "hf") as hub:
        subprocess.run(["sketchzoo", "push", "my-model", "alice/cats"], env=os.environ | hub.env)
        sketchzoo.load("alice/cats")
        assert "config.json" in hub.files("alice/cats")

Inside the block, the client in this process talks to this server alone, is logged in as `alice`,
keeps its cache under the folder given, and does not sleep between retries. `hub.env` does the same
for a subprocess, except for the sleeps. `TOKENS` says who may write under which owner.

It speaks create, model info, preupload, LFS, commit and resolve. It does not speak Xet.
"""

import base64
import hashlib
import json
import re
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest
import yaml

ALICE, BOB = "hf_alice", "hf_bob"
TOKENS = {ALICE: {"alice", "zoo"}, BOB: {"bob"}}
REPO = r"([^/]+/[^/]+)"


@dataclass
class Repo:
    private: bool = False
    commits: dict[str, dict[str, bytes]] = field(default_factory=dict)
    refs: dict[str, str] = field(default_factory=dict)


class LoopbackHub:
    def __init__(self, home):
        self.home = Path(home)
        self.repos = {}
        self.blobs = {}
        self.requests = []
        """`"METHOD /path"` for every request so far."""
        self.before = lambda request: None
        """Called before each answer. It may return "cut" to break the connection, or a status."""

    def __enter__(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.hub = self
        self.url = f"http://127.0.0.1:{server.server_port}"
        self.cache = self.home / "hub"
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        self._exits = ExitStack()
        self._exits.callback(server.server_close)
        self._exits.callback(server.shutdown)
        self._redirect_client(self._exits.enter_context(pytest.MonkeyPatch.context()))
        return self

    def __exit__(self, *error):
        self._exits.close()

    @property
    def env(self):
        return {
            "HF_ENDPOINT": self.url,
            "HF_HOME": str(self.home),
            "HF_HUB_CACHE": str(self.cache),
            "HF_TOKEN": ALICE,
            "HF_TOKEN_PATH": str(self.home / "token"),
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "0",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_HUB_DISABLE_XET": "1",
            "HUGGINGFACE_CO_STAGING": "0",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }

    def _redirect_client(self, patch):
        """The client reads its environment once, on import, so its constants are set as well."""
        from huggingface_hub import constants, file_download, hf_api
        from huggingface_hub.utils import _http

        for name, value in self.env.items():
            patch.setenv(name, value)
            if hasattr(constants, name):
                patch.setattr(constants, name, {"0": False, "1": True}.get(value, value))
        template = self.url + "/{repo_id}/resolve/{revision}/{filename}"
        patch.setattr(constants, "ENDPOINT", self.url)
        patch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        patch.setattr(hf_api.api, "endpoint", self.url)
        sleepless = SimpleNamespace(**{**vars(time), "sleep": lambda seconds: None})
        patch.setattr(_http, "time", sleepless)
        patch.setattr(file_download, "time", sleepless)

    def commit(self, name, files):
        """Change files as the owner would on the website, and return the revision. None deletes."""
        repo = self.repos.setdefault(name, Repo())
        tree = repo.commits.get(repo.refs.get("main"), {}) | files
        revision = hashlib.sha1(f"{name} {len(repo.commits)}".encode()).hexdigest()
        repo.commits[revision] = {path: data for path, data in tree.items() if data is not None}
        repo.refs["main"] = revision
        return revision

    def files(self, name):
        """The files at the head of a repository."""
        return self.repos[name].commits[self.repos[name].refs["main"]]


class Refusal(Exception):
    def __init__(self, status, message, code="", headers=None, **body):
        self.reply = (
            status,
            {"error": message, **body},
            {"X-Error-Message": message, "X-Error-Code": code, **(headers or {})},
        )


def is_large(path):
    return path.endswith((".safetensors", ".bin"))


def object_id(path, data):
    if is_large(path):
        return hashlib.sha256(data).hexdigest()
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


class Handler(BaseHTTPRequestHandler):
    ROUTES = (
        ("POST /api/repos/create", "create"),
        ("POST /api/validate-yaml", "validate"),
        (f"GET /api/models/{REPO}(?:/revision/(.+))?", "info"),
        (f"POST /api/models/{REPO}/preupload/(.+)", "preupload"),
        (f"POST /api/models/{REPO}/commit/main", "commit"),
        (rf"POST /{REPO}\.git/info/lfs/objects/batch", "batch"),
        (r"PUT /lfs/(\w+)", "store"),
        (r"GET /lfs/(\w+)", "fetch"),
        (f"(?:GET|HEAD) /{REPO}/resolve/([^/]+)/(.+)", "resolve"),
    )

    def handle_any(self):
        self.hub = self.server.hub
        request = f"{self.command} {urlsplit(self.path).path}"
        self.hub.requests.append(request)
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        fault = self.hub.before(request)
        if fault == "cut" and self.command != "GET":
            return
        try:
            if type(fault) is int:
                raise Refusal(fault, "Something went wrong")
            status, body, headers = self.route(request)
        except Refusal as refusal:
            status, body, headers = refusal.reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data[: len(data) // 2] if fault == "cut" else data)

    do_GET = do_HEAD = do_POST = do_PUT = handle_any

    def log_message(self, *arguments):
        pass

    def route(self, request):
        if self.token and self.token not in TOKENS:
            raise Refusal(401, "Invalid credentials in Authorization header")
        for pattern, method in self.ROUTES:
            if match := re.fullmatch(pattern, request):
                return getattr(self, method)(*map(unquote, filter(None, match.groups())))
        raise Refusal(404, f"No route for {request}")

    def owns(self, name):
        return name.split("/")[0] in TOKENS.get(self.token, ())

    def must_own(self, name):
        if not self.owns(name):
            raise Refusal(403 if self.token else 401, "You have no right to write here")

    def snapshot(self, name, revision="main"):
        repo = self.hub.repos.get(name)
        if repo is None or (repo.private and not self.owns(name)):
            raise Refusal(404 if self.token else 401, "Repository not found", "RepoNotFound")
        commit = repo.refs.get(revision, revision)
        if commit not in repo.commits:
            raise Refusal(404, "Invalid rev id", "RevisionNotFound")
        return commit, repo.commits[commit]

    def create(self):
        asked = json.loads(self.body)
        name = f"{asked['organization']}/{asked['name']}"
        self.must_own(name)
        url = f"{self.hub.url}/{name}"
        if name in self.hub.repos:
            raise Refusal(409, "You already created this model repo", url=url)
        private = bool(asked.get("private")) or asked.get("visibility") == "private"
        self.hub.repos[name] = Repo(private)
        self.hub.commit(name, {".gitattributes": b"*.safetensors filter=lfs\n"})
        return 200, {"url": url}, {}

    def validate(self):
        if header := re.match(r"---\n(.*?)\n---", json.loads(self.body)["content"], re.DOTALL):
            try:
                yaml.safe_load(header[1])
            except yaml.YAMLError:
                return 400, {"errors": [{"message": "The header is not YAML"}]}, {}
        return 200, {}, {}

    def info(self, name, revision="main"):
        commit, files = self.snapshot(name, revision)
        siblings = [{"rfilename": path} for path in files]
        private = self.hub.repos[name].private
        return 200, {"id": name, "sha": commit, "private": private, "siblings": siblings}, {}

    def preupload(self, name, revision):
        _, files = self.snapshot(name, revision)
        self.must_own(name)
        modes = [
            {
                "path": path,
                "uploadMode": "lfs" if is_large(path) else "regular",
                "shouldIgnore": False,
                "oid": object_id(path, files[path]) if path in files else None,
            }
            for path in (file["path"] for file in json.loads(self.body)["files"])
        ]
        return 200, {"files": modes}, {}

    def batch(self, name):
        self.must_own(name)
        objects = json.loads(self.body)["objects"]
        for each in objects:
            if each["oid"] not in self.hub.blobs:
                each["actions"] = {"upload": {"href": f"{self.hub.url}/lfs/{each['oid']}"}}
        return 200, {"transfer": "basic", "objects": objects}, {}

    def store(self, oid):
        if hashlib.sha256(self.body).hexdigest() != oid:
            raise Refusal(400, "The content does not match its hash")
        self.hub.blobs[oid] = self.body
        return 200, b"", {}

    def fetch(self, oid):
        data = self.hub.blobs[oid]
        if wanted := re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", "")):
            span = f"bytes {wanted[1]}-{len(data) - 1}/{len(data)}"
            return 206, data[int(wanted[1]) :], {"Content-Range": span}
        return 200, data, {}

    def commit(self, name):
        head, _ = self.snapshot(name)
        self.must_own(name)
        header, *changes = map(json.loads, self.body.splitlines())
        if header["value"].get("parentCommit", head) != head:
            raise Refusal(412, "A commit has happened since. Please refresh and try again.")
        files = {}
        for change in changes:
            value = change["value"]
            if change["key"] == "lfsFile":
                files[value["path"]] = self.hub.blobs[value["oid"]]
            else:
                files[value["path"]] = base64.b64decode(value["content"])
        revision = self.hub.commit(name, files)
        url = f"{self.hub.url}/{name}/commit/{revision}"
        return 200, {"commitUrl": url, "commitOid": revision}, {}

    def resolve(self, name, revision, path):
        commit, files = self.snapshot(name, revision)
        headers = {"X-Repo-Commit": commit}
        if path not in files:
            raise Refusal(404, "Entry not found", "EntryNotFound", headers)
        data = files[path]
        oid = object_id(path, data)
        if not is_large(path):
            return 200, data, headers | {"ETag": f'"{oid}"'}
        self.hub.blobs[oid] = data
        linked = {"X-Linked-Etag": f'"{oid}"', "X-Linked-Size": len(data)}
        return 302, b"", headers | linked | {"Location": f"{self.hub.url}/lfs/{oid}"}
