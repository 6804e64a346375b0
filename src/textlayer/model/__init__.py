"""Facts, findings and reports: plain data that every other layer shares."""
