"""Videos for the tests and the benchmarks."""

import av
import cv2
import numpy as np
from PIL import Image


def write_video(path, frames, rate=25, rotation=0):
    """H.264, or a GIF at half the rate."""
    if path.suffix == ".gif":
        first, *rest = map(Image.fromarray, [*frames][::2])
        first.save(path, append_images=rest, duration=2000 // rate, loop=0)
        return path
    with av.open(path, "w") as file:
        stream = None
        for frame in frames:
            if stream is None:
                stream = file.add_stream("libx264", rate, {"preset": "veryfast"})
                stream.cctx.height, stream.cctx.width, _ = frame.shape
                if rotation:
                    stream.set_display_rotation(rotation)
            file.mux(stream.encode(av.VideoFrame.from_ndarray(np.ascontiguousarray(frame))))
        file.mux(stream.encode())
    return path


def puppet(action, count=50, size=(144, 192)):
    """[count, *size] masks of a jointed figure that walks "left" or "right", or does a "wave"."""
    masks = np.zeros((count, *size), np.uint8)
    for time, mask in enumerate(masks):
        way = {"left": -1, "right": 1, "wave": 0}[action]
        x, swing = size[1] / 2 + way * 1.8 * (time - count / 2), np.sin(time / 4.4)
        legs = (0.45 * swing, -0.45 * swing) if way else (0.08, -0.08)
        arms = (-0.3 * swing, 0.3 * swing) if way else (2.2 + 0.7 * swing, -2.2 - 0.7 * swing)
        for y, length, width, angles in ((56, 26, 12, (0,)), (84, 36, 7, legs), (56, 27, 4, arms)):
            for angle in angles:
                end = int(x + length * np.sin(angle)), int(y + length * np.cos(angle))
                cv2.line(mask, (int(x), y), end, 1, width)
        cv2.circle(mask, (int(x), 44), 6, 1, -1)
    return masks > 0
