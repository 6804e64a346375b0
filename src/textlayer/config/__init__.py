"""Settings, and the thresholds that decide verdicts."""
