"""The rules of the virtual game."""
