"""The rules pages, which are the same for everyone."""
