"""What users can do, by subject. Each action is one form."""
