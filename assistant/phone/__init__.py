"""Runs the app inside a phone's browser, on Pyodide. The other half is in static/phone/."""
