"""Runs the app alone in a phone's browser, and builds the site for that. The other half is static/phone/."""
