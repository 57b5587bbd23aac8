"""Many runs: batches, the ship check, and the Temporal worker."""
