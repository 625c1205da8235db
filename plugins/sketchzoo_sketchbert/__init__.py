"""Sketch-BERT."""
