"""Questions that one run cannot answer: many seeds, baselines, theory and ancestry."""
