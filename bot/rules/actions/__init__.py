"""The actions of chapter 12: declared in `book`, checked by `planning`, run by `resolve`."""
