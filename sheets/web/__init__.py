"""What every page shares: carrying out an action, fields and templates."""
