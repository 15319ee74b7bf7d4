"""What a sheet shows of a record at each level of help, for the notebook and the virtual game alike."""
