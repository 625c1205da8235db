"""Index all of QuickDraw's training sketches, and time a query beside faiss and the model alone.

python benchmarks/index.py QUICKDRAW_FOLDER [MODEL]
"""

import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import faiss
import numpy as np

import sketchzoo

QUERIES, TOP = 200, 10


def seconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


train, val = (sketchzoo.datasets.load("quickdraw", sys.argv[1], s) for s in ("train", "val"))
index = sketchzoo.Index(sys.argv[2] if len(sys.argv) > 2 else "duet-tiny")
print(f"{len(train):,} sketches indexed in {seconds(index.add, train):.0f} s")
with TemporaryDirectory() as folder:
    path = Path(folder, "index")
    print(f"saved in {seconds(index.save, path):.1f} s, {path.stat().st_size / 1e6:.0f} MB")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"at most {peak / 1e9:.2f} GB of memory, opened in {seconds(index.open, path):.1f} s")

queries, own, times = val[:: len(val) // QUERIES].sketches, index.codes.faiss, []
coded = index.model.hash(queries) if index.bits else index.model.embed(queries)
for at in np.tile(range(len(queries)), 3):
    # Each call looks into other cells than the last, so that none finds them in the cache.
    far = coded[[at - QUERIES // 2]]
    calls = (
        (index.search, queries[at], TOP),
        (index.model.embed, queries[at]),
        (own.search, far, TOP),
    )
    times.append([seconds(*call) for call in calls])
whole, embedding, search = 1000 * np.median(times, axis=0)
print(f"a query {whole:.2f} ms, embedding {embedding:.2f} ms, faiss {search:.2f} ms")
print(f"{whole / (embedding + search):.2f} times their sum")

near = own.search(coded, TOP)[0]
every = own.search(coded, TOP, params=faiss.SearchParametersIVF(nprobe=own.nlist))[0][:, -1:]
recall = np.mean(near <= every if index.bits else near >= every)
print(f"{recall:.1%} of the best {TOP} are found, against a search of all the cells")
