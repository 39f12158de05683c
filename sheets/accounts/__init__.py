"""Guests, sign-ins and recovery links."""
