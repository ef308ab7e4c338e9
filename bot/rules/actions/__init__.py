"""The actions of chapter 12: declared by family, and all performed by `path`."""
