"""Many puzzles: streaming, workers and output."""
