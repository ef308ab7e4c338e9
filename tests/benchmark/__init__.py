"""`uv run python -m tests.benchmark`: each measure beside its baseline, in one run."""
