"""The GM's inbox, and decisions on what players ask for."""
