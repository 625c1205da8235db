"""The Multi-Graph Transformer."""
