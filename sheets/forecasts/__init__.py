"""How a fight is likely to go, worked out in a process of its own."""
