"""The Basic RPG System on screen and paper."""
