"""The pages of a sheet, which the notebook and the virtual game share."""
