"""`uv run python -m tests.tools.benchmark`: each measure beside its baseline, in one run."""
