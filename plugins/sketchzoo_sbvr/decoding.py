"""A video's frames at a steady rate and a small size, one at a time."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np

from sketchzoo import InputError
from sketchzoo.errors import require_extra
from sketchzoo.sketch.likeness import Bytes
from sketchzoo.sketch.opening import expanded, open_path
from sketchzoo.sketch.photos import name_of

SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".gif")
CONTAINERS = "mov,matroska,avi,gif"
"""FFmpeg has other formats, such as playlists, in which a file names others to be fetched."""
RATE, LONGEST_SIDE = 12.5, 256
MOST_HOURS, MOST_PIXELS = 24, 8192 * 8192


class Video(NamedTuple):
    """A video in memory."""

    frames: Iterable[Bytes]
    """Each is [height, width, 3] in RGB."""
    rate: float = 25.0


def frames_of(video: Any, start: float = 0) -> Iterator[Bytes]:
    """From a path, an array of frames, or anything with `frames` and a `rate`."""
    name = name_of(video)
    tick, held = round(start * RATE), None
    for time, frame in _decoded(name, start) if name else _listed(video):
        if time > 3600 * MOST_HOURS:
            raise InputError(f"the video lasts over {MOST_HOURS} hours; cut it into parts")
        shown = None
        while held is not None and tick < time * RATE - 1e-3:
            yield (shown := _small(held) if shown is None else shown)
            tick += 1
        held = frame
    if held is None:
        raise InputError("the video has no frames")
    yield _small(held)


def _listed(video: Any) -> Iterator[tuple[float, Any]]:
    video = Video(video) if isinstance(video, np.ndarray) else video
    if not (hasattr(video, "frames") and getattr(video, "rate", 0) > 0):
        raise InputError(f"got {type(video).__name__}; expected a video's path, or its frames")
    for number, frame in enumerate(map(np.asarray, video.frames)):
        if frame.dtype != np.uint8 or frame.shape[2:] != (3,) or not frame.size:
            expected = "RGB bytes, in one array or a Video(frames, rate)"
            raise InputError(f"a frame is {frame.dtype} {frame.shape}; expected {expected}")
        yield number / video.rate, frame


def _decoded(name: str, start: float) -> Iterator[tuple[float, Any]]:
    require_extra("video", "av")
    import av

    options = {"format_whitelist": CONTAINERS}
    with open_path(expanded(name), name) as file:
        try:
            with av.open(file, "r", container_options=options) as source:
                if not source.streams.video:
                    raise InputError("the file has no pictures; expected a video")
                yield from _timed(source, source.streams.video[0], start)
        except (av.FFmpegError, OSError) as error:
            problem = f"the video cannot be read ({error.strerror}); export it again as MP4"
            raise InputError(problem) from None


def _timed(source: Any, stream: Any, start: float) -> Iterator[tuple[float, Any]]:
    if stream.cctx.width * stream.cctx.height > MOST_PIXELS:
        raise InputError(f"a frame has over {MOST_PIXELS:,} pixels; export it smaller")
    first, time = float((stream.start_time or 0) * stream.time_base), 0.0
    if start:
        source.seek(int((first + start) / stream.time_base), stream=stream)
    wide, end = float(stream.sample_aspect_ratio or 1), 0.0
    for number, frame in enumerate(source.decode(stream)):
        time = (
            number / float(stream.guessed_rate or 25) if frame.time is None else frame.time - first
        )
        end = time + float(frame.duration * stream.time_base)
        yield time, (frame, wide)
    if end < _stated_seconds(stream) - 1 - first:
        raise InputError(f"the video breaks off after {end:.0f} s; copy or export it again")


def _stated_seconds(stream: Any) -> float:
    """Matroska has it only as a tag."""
    if tag := re.match(r"(\d+):(\d+):(\d+)", stream.metadata.get("DURATION", "")):
        return int(tag[1]) * 3600 + int(tag[2]) * 60 + int(tag[3])
    return float((stream.duration or 0) * stream.time_base)


def _small(frame: Any) -> Bytes:
    """Upright, with square pixels."""
    if isinstance(frame, np.ndarray):
        size = _fitting(*frame.shape[1::-1])
        return np.asarray(cv2.resize(frame, size, interpolation=cv2.INTER_AREA))
    frame, wide = frame
    width, height = _fitting(frame.width * wide, frame.height)
    pixels = frame.to_ndarray(width=width, height=height, format="rgb24", interpolation="AREA")
    return np.ascontiguousarray(np.rot90(pixels, round(frame.rotation / 90)))


def _fitting(width: float, height: float) -> tuple[int, int]:
    scale = min(LONGEST_SIDE / max(width, height), 1)
    return max(round(width * scale), 2), max(round(height * scale), 2)
