"""Serves the app to many phones. The app itself needs none of this."""
