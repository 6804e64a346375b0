"""From the workers' findings to verdicts and advice."""
