"""Builds the static site with which the app runs on a phone alone."""
