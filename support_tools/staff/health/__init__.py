"""The health checks, with one module for each service. `doctor` runs them all."""
