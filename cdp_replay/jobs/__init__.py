"""Many runs: batches, `check`, and the Temporal worker."""
