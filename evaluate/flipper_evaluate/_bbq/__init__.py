"""The Bias Benchmark for QA (Parrish et al. 2022), from a file that the user supplies."""
