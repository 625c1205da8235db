"""Time a guess over HTTP beside the bare `predict`, and serve 16 clients beside a fine-tune.

python benchmarks/studio.py
"""

import http.client
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

import sketchzoo
from sketchzoo import StrokeSeq

MODELS, ROUNDS = ("duet-base", "duet-tiny", "mgt-large"), 5
CLIENTS, SPELLS, SECONDS = 16, 4, 4

FILES = sorted((Path(__file__).parents[1] / "examples").glob("*.svg"))
examples = StrokeSeq.concat([*map(sketchzoo.read, FILES)])[[*range(len(FILES))] * 4]
bent = examples.augment("global-mls", 0, amount=0.1).normalize(400).resample(5)
drawings = [[np.round(stroke, 1).tolist() for stroke in each] for each in bent.to_lists()]
sketches = [StrokeSeq.from_lists([strokes]) for strokes in drawings]


def client(address):
    connection = http.client.HTTPConnection(address.removeprefix("http://"))

    def ask(method, path, **body):
        text = json.dumps(body).encode() if body else None
        connection.request(method, f"/api/{path}", text, {"content-type": "application/json"})
        return json.load(connection.getresponse())

    return ask


def seconds(call, *arguments, **options):
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start


def compare(address, name):
    """The two take turns, so that both meet the same state of the machine."""
    model, ask, path = sketchzoo.load(name), client(address), f"models/{name}/predict"
    times = [
        (seconds(model.predict, sketch), seconds(ask, "POST", path, strokes=strokes))
        for sketch, strokes in [*zip(sketches, drawings, strict=True)] * ROUNDS
    ]
    bare, served = 1000 * np.median(times, axis=0)
    print(f"{name}: predict {bare:.1f} ms, over HTTP {served:.1f} ms, {served / bare:.2f} times")


def crowd(address, expected):
    """For a few seconds: whether each answer to each client was that of `predict`."""
    end = time.monotonic() + SECONDS

    def keep_asking(number):
        ask, right = client(address), []
        while time.monotonic() < end:
            at = (number + len(right)) % len(drawings)
            guess = ask("POST", f"models/{MODELS[0]}/predict", strokes=drawings[at])
            same = guess.get("labels") == list(expected[at].labels[0])
            right.append(same and np.allclose(guess["scores"], expected[at].scores[0], atol=1e-4))
        return right

    with ThreadPoolExecutor(CLIENTS) as pool:
        return np.concatenate([*pool.map(keep_asking, range(CLIENTS))])


def serve_while_teaching(address, server):
    ask, expected = client(address), [*map(sketchzoo.load(MODELS[0]).predict, sketches)]
    for strokes, file in zip(drawings, FILES * 4, strict=True):
        ask("POST", "examples", strokes=strokes, label=file.stem)
    status = ask("POST", "teaching", model=MODELS[0], epochs=1000)
    while status["state"] == "running" and not status["progress"]:
        time.sleep(0.2)
        status = ask("GET", "teaching")
    memory = [server.memory_info().rss]
    for _ in range(SPELLS):
        right = crowd(address, expected)
        memory.append(server.memory_info().rss)
        status = client(address)("GET", "teaching")
        print(
            f"{CLIENTS} clients: {right.sum():,} of {len(right):,} answers right, "
            f"{len(right) / SECONDS:.0f} a second, {memory[-1] / 1e6:.0f} MB, "
            f"fine-tune {status['state']} at {status['progress']:.0%}"
        )
    print(f"the server's memory at the end is {memory[-1] / memory[0]:.3f} times that at the start")


with TemporaryDirectory() as home:
    command = [sys.executable, "-m", "sketchzoo", "studio", "--port", "0", "--home", home]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            print(f"{len(drawings)} drawings of {len(bent.points) // len(bent)} points on average")
            for name in MODELS:
                compare(address, name)
            serve_while_teaching(address, psutil.Process(process.pid))
        finally:
            process.terminate()
