"""The notebook without its pages: how taps become entries, and how a log is changed and read back."""
