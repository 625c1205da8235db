"""Cloud2Curve and BézierSketch."""
