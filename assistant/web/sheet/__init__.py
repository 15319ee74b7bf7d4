"""The sheet, which the notebook and the virtual game share."""
