"""Making a sheet and editing it, step by step, and its history."""
