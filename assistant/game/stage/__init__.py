"""What one device is shown of a virtual table, in its reader's words."""
