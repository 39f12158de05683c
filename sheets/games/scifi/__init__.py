"""Basic Sci-Fi on screen and paper."""
