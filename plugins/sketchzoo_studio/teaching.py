"""Fine-tuning beside serving.

It is `sketchzoo finetune` in a process of its own. Training seeds torch's global generator and
holds the interpreter's lock, and this way it can also be stopped, and gives its memory back.
"""

import asyncio
import json
import os
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from starlette.exceptions import HTTPException

from sketchzoo import InputError, ModelError, StrokeSeq
from sketchzoo_studio.shelf import Offer, Shelf

DRAFT = "just-taught"
"""The newest result is offered under this name, whether it is saved or not."""
FEW, EPOCHS_FOR_FEW = 40, 150
"""The command would repeat so few examples for longer than anyone needs to wait."""
BAR = {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm", "COLUMNS": "200"}
"""With these, the command draws its progress bar into a pipe."""
PROGRESS = re.compile(rb"sketches, loss [^\r\n%,]*?(\d+)%")
COMPLAINT = re.compile(rb"sketchzoo: (.*)\s*$")


@dataclass
class Status:
    state: Literal["idle", "running", "done", "failed"] = "idle"
    progress: float = 0.0
    labels: list[str] = field(default_factory=list)
    model: str | None = None
    accuracy: float | None = None
    held_out: int = 0
    saved: str | None = None
    error: str | None = None


class Teacher:
    """Only the event loop's thread may use it."""

    def __init__(self, shelf: Shelf, saved: Path) -> None:
        self.shelf, self.saved = shelf, saved
        self.status = self._before = Status()
        self._run: asyncio.Task[None] | None = None
        self._scratch = tempfile.TemporaryDirectory(prefix="sketchzoo-studio-")
        self._draft: Offer | None = None

    def start(self, name: str, examples: StrokeSeq, epochs: float | None) -> None:
        base = self.shelf[name]
        if self.status.state == "running":
            raise HTTPException(409, "a model is being taught; wait for it, or stop it")
        if "recognition" not in base.tasks:
            raise ModelError(f"{name} does no recognition, so it cannot be taught classes")
        if len(labels := {*(() if examples.label is None else examples.label)}) < 2:
            raise InputError(f"got examples of {len(labels)} classes; expected two or more")
        usual = EPOCHS_FOR_FEW if len(examples) < FEW else None
        self._before = replace(self.status, error=None) if self._draft else self.status
        self.status = Status("running", labels=sorted(labels))
        self._run = asyncio.create_task(self._teach(base, examples, epochs or usual))

    async def stop(self) -> None:
        """The earlier result stays."""
        if (run := self._run) and run.cancel():
            await asyncio.wait([run])
            if run.cancelled():  # before its first step
                self.status = self._before

    async def close(self) -> None:
        await self.stop()
        self._scratch.cleanup()

    def save(self, name: str) -> None:
        if self._draft is None or self.status.state != "done":
            raise HTTPException(409, "there is no taught model to save; teach one first")
        folder = self.saved / name
        if name in self.shelf.offers or os.path.lexists(folder):
            raise HTTPException(409, f"there is a model called {name} already; choose another name")
        self.saved.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=self.saved) as beside:
            # A folder is never renamed over one that holds anything.
            Path(shutil.copytree(self._draft.location, Path(beside, name))).rename(folder)
        self.shelf.put(name, replace(self._draft, location=folder))
        self.status.saved = str(folder)

    async def _teach(self, base: Offer, examples: StrokeSeq, epochs: float | None) -> None:
        folder = Path(tempfile.mkdtemp(dir=self._scratch.name))
        data, out = folder / "my-examples.ndjson", folder / "model"
        try:
            await asyncio.to_thread(examples.save, data)
            length = ("--epochs", epochs) if epochs else ()
            await self._finetune("--out", out, *length, "--", base.location, data)
            results = json.loads((out / "config.json").read_bytes()).get("results")
        except (Exception, asyncio.CancelledError) as error:
            shutil.rmtree(folder, ignore_errors=True)
            earlier = self._before if self._draft else Status("failed")  # It can still be saved.
            stopped = isinstance(error, asyncio.CancelledError)
            self.status = self._before if stopped else replace(earlier, error=str(error))
            return
        if self._draft:
            shutil.rmtree(Path(self._draft.location).parent, ignore_errors=True)
        self._draft = Offer(out, base.architecture)
        self.shelf.put(DRAFT, self._draft)
        self.status = replace(self.status, state="done", progress=1.0, model=DRAFT)
        if results:
            self.status.accuracy, self.status.held_out = results[0]["value"], results[0]["examples"]

    async def _finetune(self, *arguments: object) -> None:
        threads = {"OMP_NUM_THREADS": str(max((os.cpu_count() or 2) // 2, 1))}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "sketchzoo", "finetune", *map(str, arguments)),
            env=threads | dict(os.environ) | BAR,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        assert process.stdout is not None
        tail = b""
        try:
            while more := await process.stdout.read(2**16):
                tail = tail[-4096:] + more
                if percents := PROGRESS.findall(tail):
                    self.status.progress = int(percents[-1]) / 100
            await process.wait()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if process.returncode:
            said = COMPLAINT.search(tail)
            last = said[1] if said else tail.strip().rpartition(b"\n")[2]
            raise ModelError(f"fine-tuning failed: {last.decode(errors='replace').strip()}")
