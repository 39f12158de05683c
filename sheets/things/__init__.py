"""Packs and purses, the party’s stash, shops and the ledger."""
