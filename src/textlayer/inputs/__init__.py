"""From paths, folders, URLs and streams to the files to check."""
