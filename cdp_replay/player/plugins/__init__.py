"""What a session can do without: healing, handing over to a person, evidence, learning, saved sign-in."""
