"""The notebook without its pages: how taps become entries, and how findings become a sheet."""
