"""Lists and reads the files inside ZIP archives and emails. Only workers load it."""
