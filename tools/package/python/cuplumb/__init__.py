"""Finds misaligned accesses and wrong copies in CUDA programs."""
