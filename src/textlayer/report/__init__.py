"""Output formats. They display reports and decide nothing."""
