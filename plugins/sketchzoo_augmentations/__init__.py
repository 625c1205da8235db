"""Random changes to sketches, for training and for testing robustness."""
